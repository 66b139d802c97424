#include "enrolment.h"

#include <string.h>

#include "keys.h"

enum { MAX_FIELDS = 4, ADDED_FIELDS = 3 };

sc_status sc_wrap_under(sc_buffer *out, const sc_authority *authority, sc_kind kind,
                        const sc_span *id, const sc_span fields[], size_t count) {
    REQUIRE(count <= MAX_FIELDS, SC_TOO_LARGE);
    uint8_t length[4];
    sc_span all[MAX_FIELDS + ADDED_FIELDS] = {SC_FIELD(authority->digest)}, *next = all + 1;
    for (size_t i = 0; i < count; i++) {
        *next++ = fields[i];
    }
    if (id) {
        store_be32(length, (uint32_t)id->size);
        *next++ = SC_FIELD(length);
        *next++ = *id;
    }
    return sc_wrap(out, authority->scheme, kind, all, (size_t)(next - all));
}

sc_status sc_unwrap_under(sc_span object, const sc_authority *authority, sc_kind kind, sc_span *id,
                          sc_span *const fields[], size_t count) {
    REQUIRE(count <= MAX_FIELDS, SC_TOO_LARGE);
    sc_span digest = {NULL, sizeof(sc_digest)}, length = {NULL, 4};
    sc_span *all[MAX_FIELDS + ADDED_FIELDS] = {&digest}, **next = all + 1;
    for (size_t i = 0; i < count; i++) {
        *next++ = fields[i];
    }
    if (id) {
        *id = SC_REST;
        *next++ = &length;
        *next++ = id;
    }
    TRY(sc_unwrap(object, authority->scheme, kind, all, (size_t)(next - all)));
    REQUIRE(!id || (id->size == load_be32(length.data) && id->size <= SC_MAX_ID), SC_BAD_LENGTH);
    return memcmp(digest.data, &authority->digest, digest.size) == 0 ? SC_OK : SC_WRONG_GROUP;
}

sc_status sc_write_request(sc_buffer *state, sc_buffer *request, const sc_authority *authority,
                           sc_span id) {
    const sc_group *group = authority->scheme->group;
    sc_scalar x;
    sc_element Y;
    WIPE_ON_RETURN(x);
    TRY(sc_draw_pair(&x, &Y, group));
    TRY(SC_WRAP_UNDER(request, authority, SC_KIND_REQUEST, &id, sc_element_bytes(group, &Y)));
    return SC_WRAP(state, authority->scheme, SC_KIND_STATE, sc_scalar_bytes(group, &x),
                   sc_written(request));
}

sc_status sc_read_state(sc_applicant *out, sc_span state) {
    const sc_scheme *scheme = out->authority->scheme;
    sc_span x = SC_SCALAR_OF(scheme->group), request = SC_REST;
    sc_element Y;
    WIPE_HELD_ON_RETURN(Y, scheme->group);
    out->Y = SC_ELEMENT_OF(scheme->group);
    TRY(SC_UNWRAP(state, scheme, SC_KIND_STATE, &x, &request));
    TRY(SC_UNWRAP_UNDER(request, out->authority, SC_KIND_REQUEST, &out->id, &out->Y));
    return sc_decode_pair(&out->x, &Y, scheme->group, x, out->Y);
}
