/* GT, on each pairing curve. */
#include "format.h"
#include "group.h"

/* An element of GT whose second half is 0 is its own conjugate, which is its inverse. */
static bool is_one(const uint8_t *y, size_t size) {
    return sc_words_are_zero((const void *)(y + size / 2), size / 2);
}

/* Binds the driver's calls to a curve, as `sc_<name>_gt_group`. */
#define GT_GROUP(name, number, size)                                                               \
    static sc_status name##_load(void) {                                                           \
        return sc_pairing_load(&sc_##name);                                                        \
    }                                                                                              \
    static sc_status name##_decode(void *out, const uint8_t *in) {                                 \
        return sc_gt_decode(out, &sc_##name, in);                                                  \
    }                                                                                              \
    static bool name##_is_one(const void *y) {                                                     \
        return is_one(y, size);                                                                    \
    }                                                                                              \
    static sc_status name##_pow(void *out, const void *k, const void *y) {                         \
        return sc_gt_pow(out, &sc_##name, k, y);                                                   \
    }                                                                                              \
    static sc_status name##_pow_double(void *out, const void *a, const void *b, const void *y) {   \
        return sc_gt_pow_double(out, &sc_##name, a, b, y);                                         \
    }                                                                                              \
    const sc_group sc_##name##_gt_group = {                                                        \
        .curve = (number),                                                                         \
        .order = &sc_##name##_order,                                                               \
        .element_size = (size),                                                                    \
        .held_size = (size),                                                                       \
        .load = name##_load,                                                                       \
        .decode = name##_decode,                                                                   \
        .is_identity = name##_is_one,                                                              \
        .mul = name##_pow,                                                                         \
        .mul_double = name##_pow_double,                                                           \
    }

GT_GROUP(bn254, SC_CURVE_BN254, sizeof(sc_bn254_gt));
GT_GROUP(bls12_381, SC_CURVE_BLS12_381, sizeof(sc_gt));
