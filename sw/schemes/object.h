/* Writing and reading a scheme's objects: a header, and then fields end to end. */
#ifndef SEALCORE_OBJECT_H
#define SEALCORE_OBJECT_H

#include "definition.h"
#include "support.h"

/* WIPE_ON_RETURN for a local that is or ends in an element, which `group` may not fill. */
#define WIPE_HELD_ON_RETURN(local, group)                                                          \
    __attribute__((cleanup(wipe_span), unused)) const sc_span local##_to_wipe = {                  \
        &(local), sizeof(local) - sizeof(sc_element) + (group)->held_size}

/* A buffer is emptied before its call, and wiped if that fails. It may be null. */
static inline void sc_empty(sc_buffer *buffer) {
    if (buffer) {
        buffer->size = 0;
    }
}

static inline sc_status sc_settle(sc_buffer *buffer, sc_status status) {
    if (buffer && status != SC_OK) {
        sc_wipe(buffer->data, buffer->size);
        buffer->size = 0;
    }
    return status;
}

static inline sc_span sc_after_header(const sc_buffer *buffer) {
    return (sc_span){buffer->data + sizeof(sc_header), buffer->size - sizeof(sc_header)};
}

/* Claims the first `size` bytes of `out`, which are then wiped if the scheme's call fails. */
sc_status sc_reserve(sc_buffer *out, size_t size);

/* Writes an object. A field may already be in its place, but not elsewhere in `out`. */
sc_status sc_wrap(sc_buffer *out, const sc_scheme *scheme, sc_kind kind, const sc_span fields[],
                  size_t count);
#define SC_WRAP(out, scheme, kind, ...) sc_wrap(out, scheme, kind, SC_FIELDS(__VA_ARGS__))

/* Checks an object's header and size, and points each of `fields` to as many bytes as its `size`
 * says. One field may have the size SC_REST, and gets whatever the others leave. */
sc_status sc_unwrap(sc_span object, const sc_scheme *scheme, sc_kind kind, sc_span *const fields[],
                    size_t count);
#define SC_PLACES(...)                                                                             \
    (sc_span *const[]){__VA_ARGS__}, sizeof((sc_span *const[]){__VA_ARGS__}) / sizeof(sc_span *)
#define SC_UNWRAP(object, scheme, kind, ...) sc_unwrap(object, scheme, kind, SC_PLACES(__VA_ARGS__))

/* Fields that are yet to be found. */
#define SC_REST ((sc_span){NULL, SIZE_MAX})
#define SC_SCALAR_OF(group) sc_scalar_bytes(group, NULL)
#define SC_ELEMENT_OF(group) sc_element_bytes(group, NULL)

#endif
