/* E-521 and its Kummer line. */
#include "format.h"
#include "group.h"
#include "support.h"

#define SHARED_BY_THE_GROUPS                                                                       \
    .curve = SC_CURVE_E521, .order = &sc_e521_order, .element_size = SC_E521_SIZE,                 \
    .held_size = sizeof(sc_e521_point), .load = sc_e521_load

/* ---- The Edwards curve ---- */

static sc_status decode(void *out, const uint8_t *in) {
    return sc_e521_decode(out, in);
}

static sc_status encode(uint8_t *out, const void *P) {
    sc_e521_encode(out, P);
    return SC_OK;
}

static bool is_identity(const void *P) {
    return sc_e521_is_identity(P);
}

static sc_status add(void *out, const void *P, const void *Q) {
    return sc_e521_add(out, P, Q);
}

static sc_status mul(void *out, const void *k, const void *P) {
    return sc_e521_mul(out, k, P);
}

static sc_status mul_double(void *out, const void *a, const void *b, const void *Q) {
    return sc_e521_mul_double(out, a, b, Q);
}

const sc_group sc_e521_group = {
    SHARED_BY_THE_GROUPS, .decode = decode, .encode = encode,         .is_identity = is_identity,
    .add = add,           .mul = mul,       .mul_double = mul_double,
};

/* ---- The Kummer line, which can multiply but not add ---- */

static sc_status line_decode(void *out, const uint8_t *in) {
    return sc_e521_ladder_decode(out, in);
}

static bool line_is_identity(const void *u) {
    return SC_IS_ZERO(*(const sc_e521_number *)u);
}

static sc_status line_mul(void *out, const void *k, const void *u) {
    return sc_e521_ladder(out, k, u);
}

const sc_group sc_e521_line = {
    SHARED_BY_THE_GROUPS,
    .decode = line_decode,
    .is_identity = line_is_identity,
    .mul = line_mul,
};
