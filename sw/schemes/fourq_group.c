#include "format.h"
#include "group.h"

static sc_status decode(void *out, const uint8_t *in) {
    return sc_fourq_decode(out, in);
}

static sc_status encode(uint8_t *out, const void *P) {
    sc_fourq_encode(out, P);
    return SC_OK;
}

static bool is_identity(const void *P) {
    return sc_fourq_is_identity(P);
}

static sc_status mul(void *out, const void *k, const void *P) {
    return sc_fourq_mul(out, k, P);
}

static sc_status mul_double(void *out, const void *a, const void *b, const void *Q) {
    return sc_fourq_mul_double(out, a, NULL, b, Q);
}

const sc_group sc_fourq_group = {
    .curve = SC_CURVE_FOURQ,
    .order = &sc_fourq_order,
    .element_size = 32,
    .held_size = sizeof(sc_fourq_point),
    .load = sc_fourq_load,
    .decode = decode,
    .encode = encode,
    .is_identity = is_identity,
    .mul = mul,
    .mul_double = mul_double,
};
