/* P-256. */
#include "format.h"
#include "group.h"

static sc_status decode(void *out, const uint8_t *in) {
    return sc_p256_decode(out, in);
}

static bool is_infinity(const void *P) {
    return SC_IS_ZERO(*(const sc_p256_point *)P);
}

static sc_status mul(void *out, const void *k, const void *P) {
    return sc_p256_mul(out, k, P);
}

static sc_status mul_double(void *out, const void *a, const void *b, const void *Q) {
    return sc_p256_mul_double(out, a, NULL, b, Q);
}

const sc_group sc_p256_group = {
    .curve = SC_CURVE_P256,
    .order = &sc_p256_order,
    .element_size = sizeof(sc_p256_point),
    .held_size = sizeof(sc_p256_point),
    .load = sc_p256_load,
    .decode = decode,
    .is_identity = is_infinity,
    .mul = mul,
    .mul_double = mul_double,
};
