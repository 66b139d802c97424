/* For the handlers of schemes. Each import counts its time, blames its argument, and puts its
 * result in scratch memory. */
#ifndef SCHEMES_H
#define SCHEMES_H

#include "key_cache.h"
#include "object.h"

/* Loads the scheme's microcode, and imports the authority's key if the request has one. */
sc_status import_owner(key_owner *out, const sc_scheme *scheme, sc_span authority);

sc_status import_secret(const sc_secret_key **out, const key_owner *owner, sc_span sk);
sc_status import_public(const sc_public_key **out, const key_owner *owner, sc_span pk);
/* `*out` becomes an array. */
sc_status import_publics(const sc_public_key **out, const key_owner *owner, span_list pks);

/* Scratch memory for an output, which `sc_written` then gives to the reply. */
static inline sc_buffer buffer(size_t capacity) {
    return (sc_buffer){scratch(capacity), capacity, 0};
}

#endif
