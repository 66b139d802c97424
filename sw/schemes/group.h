/* Groups of prime order, as the schemes see them: written additively, with a generator G. */
#ifndef SEALCORE_GROUP_H
#define SEALCORE_GROUP_H

#include "sealcore.h"

/* Room for a scalar, and for an element, of any group. A scalar's first bytes are its encoding.
 * An element is held as the group's driver holds it, until it is encoded. */
typedef SC_ENCODED(SC_MAX_SCALAR_SIZE) sc_scalar;
typedef SC_ENCODED(sizeof(sc_gt)) sc_element;
/* Room for the hash that is reduced to a scalar. */
typedef SC_ENCODED(SC_HASH_SIZE(SC_MAX_SCALAR_SIZE)) sc_wide;

/* The calls take the driver's own types, or the two above. One that no scheme needs may be null. */
typedef struct {
    uint8_t curve; /* its number in a header */
    const sc_order *order;
    size_t element_size, held_size; /* once encoded, and before */

    sc_status (*load)(void);
    /* Refuses anything outside the group, but may accept the identity. */
    sc_status (*decode)(void *out, const uint8_t *in);
    /* `out` may be `P`. Null if elements are held in their encoding. */
    sc_status (*encode)(uint8_t *out, const void *P);
    /* Takes the same time for any element. */
    bool (*is_identity)(const void *P);
    sc_status (*add)(void *out, const void *P, const void *Q);
    /* k P, or k G if `P` is null. */
    sc_status (*mul)(void *out, const void *k, const void *P);
    /* a G + b Q. */
    sc_status (*mul_double)(void *out, const void *a, const void *b, const void *Q);
} sc_group;

extern const sc_group sc_bn254_gt_group, sc_bls12_381_gt_group;
extern const sc_group sc_p256_group, sc_dl_group, sc_e521_group, sc_fourq_group;
extern const sc_group sc_e521_line; /* its Kummer line, which has no `add` */

/* Decodes an element other than the identity. */
sc_status sc_group_decode(void *out, const sc_group *group, const uint8_t *in);
/* Replaces an element by its encoding. */
sc_status sc_group_encode(void *P, const sc_group *group);
/* The encoding of k P, or of k G if `P` is null. */
sc_status sc_group_mul_encoded(void *out, const sc_group *group, const void *k, const void *P);

/* A scalar from 1 to the order less 1. */
sc_status sc_group_draw(sc_scalar *out, const sc_group *group);
/* Takes the same time for any scalar. */
bool sc_group_is_zero(const sc_group *group, const sc_scalar *k);

/* The bytes of a scalar, and of an element that has been encoded. */
static inline sc_span sc_scalar_bytes(const sc_group *group, const void *k) {
    return (sc_span){k, group->order->size};
}

static inline sc_span sc_element_bytes(const sc_group *group, const void *P) {
    return (sc_span){P, group->element_size};
}

#endif
