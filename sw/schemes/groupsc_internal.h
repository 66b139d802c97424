/* What groupsc.c and groupsc_keys.c share. */
#ifndef SEALCORE_GROUPSC_INTERNAL_H
#define SEALCORE_GROUPSC_INTERNAL_H

#include "groupsc.h"
#include "support.h"

typedef sc_bn254_scalar scalar;
typedef SC_ENCODED(SC_HASH_SIZE(sizeof(scalar))) wide_scalar;
typedef sc_bn254_g1 point;

static inline sc_header header(sc_kind kind, sc_suite suite) {
    return sc_make_header(SC_SCHEME_GROUPSC, SC_CURVE_BN254, kind, suite);
}

/* Checks that `in` is a header and then `body_size` bytes. */
static inline sc_status check_object(sc_header expected, size_t body_size, const uint8_t *in,
                                     size_t size) {
    TRY(sc_check_header(expected, in, size));
    return size == sizeof expected + body_size ? SC_OK : SC_BAD_LENGTH;
}

/* A point of G1 other than the identity. */
static inline sc_status decode_point(point *out, const uint8_t *in) {
    TRY(sc_bn254_g1_decode(out, in));
    return SC_IS_ZERO(*out) ? SC_IDENTITY : SC_OK;
}

/* Checks e(P, G2) e(Q, W) = 1, which only the manager's work can bring about. */
sc_status sc_groupsc_check_pairing(const sc_groupsc_group *group, const point *P, const point *Q);

#endif
