/* For the handlers of schemes. Each import counts its time, blames its argument, and puts its
 * result in scratch memory. */
#ifndef SCHEMES_H
#define SCHEMES_H

#include "key_cache.h"
#include "object.h"

/* The curve that a request's `curve` names, or else the one that `key` is on. */
const sc_pairing_curve *chosen_curve(uint32_t choice, sc_span key);
/* A pairing scheme on that curve, and any other as it is. */
const sc_scheme *on_curve(const sc_scheme *scheme, uint32_t choice, sc_span key);

#define NO_KEY ((sc_span){NULL, 0})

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
