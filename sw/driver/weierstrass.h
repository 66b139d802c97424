/* The calls of any curve that sw/ucode/kernels/weierstrass.py compiles. sealcore.h describes each
 * under its name for P-256, and docs/adding-a-curve.md shows how to add another. */
#ifndef SEALCORE_WEIERSTRASS_H
#define SEALCORE_WEIERSTRASS_H

#include "dsa.h"

enum { SC_CURVE_SCALAR_SIZE = 32, SC_CURVE_POINT_SIZE = 64, SC_CURVE_COMPRESSED_SIZE = 33 };

typedef struct {
    sc_dsa dsa;
    const struct sc_kernel *check, *decompress, *add, *multiply, *multiply_base, *multiply_double,
        *multiply_double_base, *commit, *commit_double;
} sc_curve;

extern const sc_curve sc_p256;

/* Defines `sc_<image>` and `sc_<image>_order`, after "<image>_microcode.h". */
#define SC_DEFINE_CURVE(image)                                                                     \
    const sc_order sc_##image##_order = SC_ORDER(image, SC_CURVE_SCALAR_SIZE, false);              \
    const sc_curve sc_##image = {                                                                  \
        .dsa = {&sc_##image##_order, &sc_##image##_dsa_factors_kernel, sc_curve_commit},           \
        .check = &sc_##image##_check_kernel,                                                       \
        .decompress = &sc_##image##_decompress_kernel,                                             \
        .add = &sc_##image##_add_kernel,                                                           \
        .multiply = &sc_##image##_multiply_kernel,                                                 \
        .multiply_base = &sc_##image##_multiply_base_kernel,                                       \
        .multiply_double = &sc_##image##_multiply_double_kernel,                                   \
        .multiply_double_base = &sc_##image##_multiply_double_base_kernel,                         \
        .commit = &sc_##image##_commit_kernel,                                                     \
        .commit_double = &sc_##image##_commit_double_kernel,                                       \
    }

/* Scalars and points are their encodings, aligned to a word. */
sc_status sc_curve_load(const sc_curve *curve);
sc_status sc_curve_decode(void *out, const sc_curve *curve, const uint8_t in[64]);
sc_status sc_curve_compress(uint8_t out[33], const void *point);
sc_status sc_curve_decompress(void *out, const sc_curve *curve, const uint8_t in[33]);
sc_status sc_curve_add(void *out, const sc_curve *curve, const void *a, const void *b);
sc_status sc_curve_mul(void *out, const sc_curve *curve, const void *k, const void *p);
sc_status sc_curve_mul_double(void *out, const sc_curve *curve, const void *a, const void *p,
                              const void *b, const void *q);

/* ECDSA is dsa.h's calls on `&curve->dsa`. This is its `commit`, where f takes x. */
sc_status sc_curve_commit(void *r, const sc_dsa *dsa, const void *a, const void *b, const void *Y);

#endif
