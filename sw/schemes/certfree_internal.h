/* What the parts of Behnia et al.'s system share. */
#ifndef SEALCORE_CERTFREE_INTERNAL_H
#define SEALCORE_CERTFREE_INTERNAL_H

#include "object.h"

extern const sc_key_calls sc_certfree_keys;

/* A point's encoding, a scalar, a seed, a key and a tag all have this size. */
enum { ITEM_SIZE = 32 };

/* The first item at `data`, such as a point that was encoded in place. */
static inline sc_span item(const void *data) {
    return (sc_span){data, ITEM_SIZE};
}

/* The encoding of k P, or of k G if `P` is null. */
static inline sc_status mul_encoded(sc_fourq_point *out, const void *k, const void *P) {
    return sc_group_mul_encoded(out, &sc_fourq_group, k, P);
}

#endif
