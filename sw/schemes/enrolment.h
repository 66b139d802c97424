/* The objects of a scheme with an authority. After its header each has the digest of the
 * authority's public key, then its fields, and last its user's identity, after that one's length.
 * A secret key or a state is instead a secret, and then the whole public key or request. */
#ifndef SEALCORE_ENROLMENT_H
#define SEALCORE_ENROLMENT_H

#include "object.h"

/* `sc_wrap` and `sc_unwrap` for these objects. `id` is null in one that has no identity. */
sc_status sc_wrap_under(sc_buffer *out, const sc_authority *authority, sc_kind kind,
                        const sc_span *id, const sc_span fields[], size_t count);
sc_status sc_unwrap_under(sc_span object, const sc_authority *authority, sc_kind kind, sc_span *id,
                          sc_span *const fields[], size_t count);

#define SC_WRAP_UNDER(out, authority, kind, id, ...)                                               \
    sc_wrap_under(out, authority, kind, id, SC_FIELDS(__VA_ARGS__))
#define SC_UNWRAP_UNDER(object, authority, kind, id, ...)                                          \
    sc_unwrap_under(object, authority, kind, id, SC_PLACES(__VA_ARGS__))

/* A request is Y = x G for a random x, and an identity. The state keeps x. */
sc_status sc_write_request(sc_buffer *state, sc_buffer *request, const sc_authority *authority,
                           sc_span id);
sc_status sc_read_state(sc_applicant *out, sc_span state);

#endif
