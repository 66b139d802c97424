/* G1, G2 and GT of BN254, and their pairing. */
#include <string.h>

#include "format.h"
#include "group.h"
#include "support.h"

#define SHARED_BY_THE_GROUPS                                                                       \
    .curve = SC_CURVE_BN254, .order = &sc_bn254_order, .load = sc_bn254_load

/* ---- G1 ---- */

static sc_status g1_decode(void *out, const uint8_t *in) {
    return sc_bn254_g1_decode(out, in);
}

static bool g1_is_identity(const void *P) {
    return SC_IS_ZERO(*(const sc_bn254_g1 *)P);
}

static sc_status g1_add(void *out, const void *P, const void *Q) {
    return sc_bn254_g1_add(out, P, Q);
}

static sc_status g1_mul(void *out, const void *k, const void *P) {
    return sc_bn254_g1_mul(out, k, P);
}

static const sc_group g1 = {
    SHARED_BY_THE_GROUPS, .element_size = sizeof(sc_bn254_g1),
    .decode = g1_decode,  .is_identity = g1_is_identity,
    .add = g1_add,        .mul = g1_mul,
};

/* ---- G2 ---- */

static sc_status g2_decode(void *out, const uint8_t *in) {
    return sc_bn254_g2_decode(out, in);
}

static bool g2_is_identity(const void *P) {
    return SC_IS_ZERO(*(const sc_bn254_g2 *)P);
}

static sc_status g2_mul(void *out, const void *k, const void *P) {
    return sc_bn254_g2_mul(out, k, P);
}

static const sc_group g2 = {
    SHARED_BY_THE_GROUPS, .element_size = sizeof(sc_bn254_g2),
    .decode = g2_decode,  .is_identity = g2_is_identity,
    .mul = g2_mul,
};

/* ---- GT ---- */

static sc_status gt_decode(void *out, const uint8_t *in) {
    return sc_bn254_gt_decode(out, in);
}

/* An element of GT whose second half is 0 is its own conjugate, which is its inverse. */
static bool gt_is_one(const void *y) {
    const sc_bn254_gt *element = y;
    return sc_words_are_zero(element->words + COUNT(element->words) / 2, sizeof *element / 2);
}

static sc_status gt_mul(void *out, const void *x, const void *y) {
    return sc_bn254_gt_mul(out, x, y);
}

static sc_status gt_pow(void *out, const void *k, const void *y) {
    return sc_bn254_gt_pow(out, k, y);
}

static sc_status gt_pow_double(void *out, const void *a, const void *b, const void *y) {
    return sc_bn254_gt_pow_double(out, a, b, y);
}

const sc_group sc_bn254_gt_group = {
    SHARED_BY_THE_GROUPS,
    .element_size = sizeof(sc_bn254_gt),
    .decode = gt_decode,
    .is_identity = gt_is_one,
    .add = gt_mul,
    .mul = gt_pow,
    .mul_double = gt_pow_double,
};

/* ---- The pairing ---- */

static sc_status pair(void *out, const void *P, const void *Q) {
    sc_bn254_pair points;
    WIPE_ON_RETURN(points);
    memcpy(&points.p, P, sizeof points.p);
    memcpy(&points.q, Q, sizeof points.q);
    return sc_bn254_pairing(out, &points, 1);
}

const sc_pairing sc_bn254_groups = {&g1, &g2, &sc_bn254_gt_group, pair};
