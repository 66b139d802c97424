#include "object.h"

#include <string.h>

static sc_header header(const sc_scheme *scheme, sc_kind kind) {
    const bool is_hashed = kind == SC_KIND_SIGNATURE || kind == SC_KIND_CIPHERTEXT;
    return sc_make_header(scheme->number, scheme->group->curve, kind,
                          is_hashed ? scheme->suite : SC_NO_SUITE);
}

sc_status sc_reserve(sc_buffer *out, size_t size) {
    REQUIRE(size <= out->capacity, SC_BAD_LENGTH);
    out->size = size;
    return SC_OK;
}

sc_status sc_wrap(sc_buffer *out, const sc_scheme *scheme, sc_kind kind, const sc_span fields[],
                  size_t count) {
    const sc_header start = header(scheme, kind);
    size_t size = sizeof start;
    for (size_t i = 0; i < count; i++) {
        size += fields[i].size;
    }
    TRY(sc_reserve(out, size));

    uint8_t *next = (uint8_t *)memcpy(out->data, &start, sizeof start) + sizeof start;
    for (size_t i = 0; i < count; next += fields[i++].size) {
        if (fields[i].size && fields[i].data != next) {
            memcpy(next, fields[i].data, fields[i].size);
        }
    }
    return SC_OK;
}

sc_status sc_unwrap(sc_span object, const sc_scheme *scheme, sc_kind kind, sc_span *const fields[],
                    size_t count) {
    TRY(sc_check_header(header(scheme, kind), object.data, object.size));
    size_t rest = object.size - sizeof(sc_header);
    sc_span *open = NULL;
    for (size_t i = 0; i < count; i++) {
        if (fields[i]->size == SC_REST.size) {
            open = fields[i];
        } else {
            REQUIRE(fields[i]->size <= rest, SC_BAD_LENGTH);
            rest -= fields[i]->size;
        }
    }
    REQUIRE(open || rest == 0, SC_BAD_LENGTH);
    if (open) {
        open->size = rest;
    }

    const uint8_t *next = (const uint8_t *)object.data + sizeof(sc_header);
    for (size_t i = 0; i < count; next += fields[i++]->size) {
        fields[i]->data = next;
    }
    return SC_OK;
}
