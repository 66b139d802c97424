/* The built-in group modulo a 2048-bit prime. */
#include "format.h"
#include "group.h"

static sc_status decode(void *out, const uint8_t *in) {
    return sc_dl_decode(out, in);
}

static bool is_one(const void *y) {
    static const sc_dl_element one = {{[sizeof one - 1] = 1}};
    return sc_equal(y, &one, sizeof one);
}

static sc_status power(void *out, const void *k, const void *y) {
    return sc_dl_pow(out, k, y);
}

static sc_status double_power(void *out, const void *a, const void *b, const void *y) {
    return sc_dl_pow_double(out, a, NULL, b, y);
}

const sc_group sc_dl_group = {
    .curve = SC_CURVE_DL,
    .order = &sc_dl_order,
    .element_size = sizeof(sc_dl_element),
    .held_size = sizeof(sc_dl_element),
    .load = sc_dl_load,
    .decode = decode,
    .is_identity = is_one,
    .mul = power,
    .mul_double = double_power,
};
