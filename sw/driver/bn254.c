/* mcl's BN254 (Fp254BNb), and the forms of its calls whose types are checked. */
#include "bn254_microcode.h"
#include "pairing.h"

#if SC_BN254_BASES != SC_BATCH_BASES || SC_BN254_LANES != SC_BATCH_LANES
#error "the driver and the microcode disagree on the size of a batch"
#endif

SC_DEFINE_PAIRING_CURVE(bn254, 32, 1, SC_PAIRING_KERNELS(bn254), SC_BATCH_KERNELS(bn254));

sc_status sc_bn254_load(void) {
    return sc_pairing_load(&sc_bn254);
}

/* ---- Scalars ---- */

sc_status sc_bn254_scalar_decode(sc_bn254_scalar *out, const uint8_t in[32]) {
    return sc_scalar_decode(out, &sc_bn254_order, in);
}

sc_status sc_bn254_scalar_from_hash(sc_bn254_scalar *out, const uint8_t in[48]) {
    return sc_scalar_from_hash(out, &sc_bn254_order, in);
}

sc_status sc_bn254_scalar_mul_add(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c) {
    return sc_scalar_mul_add(out, &sc_bn254_order, a, b, c);
}

sc_status sc_bn254_scalar_mul_sub(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c) {
    return sc_scalar_mul_sub(out, &sc_bn254_order, a, b, c);
}

sc_status sc_bn254_scalar_invert(sc_bn254_scalar *out, const sc_bn254_scalar *a) {
    return sc_scalar_invert(out, &sc_bn254_order, a);
}

/* ---- Groups and pairings ---- */

sc_status sc_bn254_g1_decode(sc_bn254_g1 *out, const uint8_t in[64]) {
    return sc_g1_decode(out, &sc_bn254, in);
}

sc_status sc_bn254_g2_decode(sc_bn254_g2 *out, const uint8_t in[128]) {
    return sc_g2_decode(out, &sc_bn254, in);
}

sc_status sc_bn254_gt_decode(sc_bn254_gt *out, const uint8_t in[384]) {
    return sc_gt_decode(out, &sc_bn254, in);
}

sc_status sc_bn254_g1_add(sc_bn254_g1 *out, const sc_bn254_g1 *a, const sc_bn254_g1 *b) {
    return sc_g1_add(out, &sc_bn254, a, b);
}

sc_status sc_bn254_g1_negate(sc_bn254_g1 *out, const sc_bn254_g1 *a) {
    return sc_g1_negate(out, &sc_bn254, a);
}

sc_status sc_bn254_g2_add(sc_bn254_g2 *out, const sc_bn254_g2 *a, const sc_bn254_g2 *b) {
    return sc_g2_add(out, &sc_bn254, a, b);
}

sc_status sc_bn254_g1_mul(sc_bn254_g1 *out, const sc_bn254_scalar *k, const sc_bn254_g1 *point) {
    return sc_g1_mul(out, &sc_bn254, k, point);
}

sc_status sc_bn254_g2_mul(sc_bn254_g2 *out, const sc_bn254_scalar *k, const sc_bn254_g2 *point) {
    return sc_g2_mul(out, &sc_bn254, k, point);
}

sc_status sc_bn254_gt_pow(sc_bn254_gt *out, const sc_bn254_scalar *k, const sc_bn254_gt *point) {
    return sc_gt_pow(out, &sc_bn254, k, point);
}

sc_status sc_bn254_gt_mul(sc_bn254_gt *out, const sc_bn254_gt *x, const sc_bn254_gt *y) {
    return sc_gt_mul(out, &sc_bn254, x, y);
}

sc_status sc_bn254_gt_pow_double(sc_bn254_gt *out, const sc_bn254_scalar *a,
                                 const sc_bn254_scalar *b, const sc_bn254_gt *y) {
    return sc_gt_pow_double(out, &sc_bn254, a, b, y);
}

sc_status sc_bn254_g1_mul_many(const sc_bn254_g1_job jobs[], size_t count) {
    return sc_g1_mul_many(&sc_bn254, (const sc_g1_job *)jobs, count);
}

sc_status sc_bn254_pairing(sc_bn254_gt *out, const sc_bn254_pair pairs[], size_t count) {
    return sc_pairing_product(out, &sc_bn254, pairs, count);
}

sc_status sc_bn254_pairing_is_one(bool *out, const sc_bn254_pair pairs[], size_t count) {
    return sc_pairing_is_one(out, &sc_bn254, pairs, count);
}
