/* P-256's calls: those of any Weierstrass curve, with their types checked. */
#include "p256_microcode.h"
#include "weierstrass.h"

SC_DEFINE_CURVE(p256);

sc_status sc_p256_load(void) {
    return sc_curve_load(&sc_p256);
}

sc_status sc_p256_decode(sc_p256_point *out, const uint8_t in[64]) {
    return sc_curve_decode(out, &sc_p256, in);
}

sc_status sc_p256_compress(uint8_t out[33], const sc_p256_point *point) {
    return sc_curve_compress(out, point);
}

sc_status sc_p256_decompress(sc_p256_point *out, const uint8_t in[33]) {
    return sc_curve_decompress(out, &sc_p256, in);
}

sc_status sc_p256_add(sc_p256_point *out, const sc_p256_point *a, const sc_p256_point *b) {
    return sc_curve_add(out, &sc_p256, a, b);
}

sc_status sc_p256_mul(sc_p256_point *out, const sc_p256_scalar *k, const sc_p256_point *p) {
    return sc_curve_mul(out, &sc_p256, k, p);
}

sc_status sc_p256_mul_double(sc_p256_point *out, const sc_p256_scalar *a, const sc_p256_point *p,
                             const sc_p256_scalar *b, const sc_p256_point *q) {
    return sc_curve_mul_double(out, &sc_p256, a, p, b, q);
}

sc_status sc_p256_ecdsa_sign(uint8_t signature[64], const sc_p256_scalar *key, const void *digest,
                             size_t digest_size) {
    return sc_dsa_sign(signature, &sc_p256.dsa, key, (sc_span){digest, digest_size});
}

sc_status sc_p256_ecdsa_verify(const sc_p256_point *key, const void *digest, size_t digest_size,
                               const uint8_t signature[64]) {
    return sc_dsa_verify(&sc_p256.dsa, key, (sc_span){digest, digest_size}, signature);
}
