/* What groupsc.c and groupsc_keys.c share. */
#ifndef SEALCORE_GROUPSC_INTERNAL_H
#define SEALCORE_GROUPSC_INTERNAL_H

#include "groupsc.h"
#include "support.h"

typedef sc_pairing_scalar scalar;
typedef SC_ENCODED(SC_HASH_SIZE(sizeof(scalar))) wide_scalar;
typedef sc_g1 point;

/* A key that was wiped, or never imported, has no curve. */
#define REQUIRE_CURVE(curve) REQUIRE((curve) && (curve)->number != SC_NO_CURVE, SC_WRONG_CURVE)

static inline sc_header header(const sc_pairing_curve *curve, sc_kind kind, sc_suite suite) {
    return sc_make_header(SC_SCHEME_GROUPSC, curve->number, kind, suite);
}

/* Checks that `in` is a header and then `body_size` bytes. */
static inline sc_status check_object(sc_header expected, size_t body_size, const uint8_t *in,
                                     size_t size) {
    TRY(sc_check_header(expected, in, size));
    return size == sizeof expected + body_size ? SC_OK : SC_BAD_LENGTH;
}

static inline bool is_identity(const sc_pairing_curve *curve, const point *P) {
    return sc_words_are_zero(P->words, curve->g1_size);
}

/* A point of G1 other than the identity. */
static inline sc_status decode_point(point *out, const sc_pairing_curve *curve, const uint8_t *in) {
    TRY(sc_g1_decode(out, curve, in));
    return is_identity(curve, out) ? SC_IDENTITY : SC_OK;
}

/* Checks e(B + R, G2) e(-A', W) = 1, which only the manager's work can bring about. R must be in
 * G1. The pairing refuses B + R and -A' unless they are, so B and A' need no check of their own. */
sc_status sc_groupsc_check_credential(const sc_groupsc_group *group, const void *R,
                                      const point *minus_A1, const point *B);

#endif
