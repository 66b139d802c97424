/* FourQ's calls. Each pushes its operands in the order in which its kernel reads them. */
#include <string.h>

#include "fourq_microcode.h"

#define KERNEL(name) (&sc_fourq_##name##_kernel)

/* The words in half of a coordinate, and where a point's parts start. */
enum { HALF = 4, X_RE = 0, X_IM = HALF, Y_RE = 2 * HALF };

const sc_order sc_fourq_order = SC_ORDER(fourq, 32, true);

sc_status sc_fourq_load(void) {
    return sc_engine_load(&sc_fourq_microcode);
}

sc_status sc_fourq_decode(sc_fourq_point *out, const uint8_t in[32]) {
    return sc_engine_call(KERNEL(decode), out, in);
}

sc_status sc_fourq_decode_on_curve(sc_fourq_point *out, const uint8_t in[32]) {
    return sc_engine_call(KERNEL(decompress), out, in);
}

/* Out of line, or a word of the point could stay in a register that a later call saves. */
__attribute__((noinline)) void sc_fourq_encode(uint8_t out[32], const sc_fourq_point *point) {
    const uint32_t *in = point->words;
    const uint32_t is_imaginary = sc_words_are_zero(in + X_RE, HALF * sizeof *in);
    const uint32_t sign =
        (in[X_RE + HALF - 1] >> 30) | ((in[X_IM + HALF - 1] >> 30) & is_imaginary);
    uint32_t y[2 * HALF];
#pragma GCC unroll 8
    for (size_t i = 0; i < 2 * HALF; i++) {
        y[i] = in[Y_RE + i];
    }
    y[2 * HALF - 1] |= sign << 31;
#pragma GCC unroll 8
    for (size_t i = 0; i < 2 * HALF; i++) {
        memcpy(out + i * sizeof *y, &y[i], sizeof *y);
    }
}

bool sc_fourq_is_identity(const sc_fourq_point *point) {
    const uint32_t *y = point->words + Y_RE;
    return (y[0] == 1) & sc_words_are_zero(y + 1, (2 * HALF - 1) * sizeof *y);
}

sc_status sc_fourq_clear_cofactor(sc_fourq_point *out, const sc_fourq_point *point) {
    return sc_engine_call(KERNEL(clear_cofactor), out, point);
}

sc_status sc_fourq_mul(sc_fourq_point *out, const sc_fourq_scalar *k, const sc_fourq_point *point) {
    return point ? sc_engine_call_two(KERNEL(multiply), out, point, sizeof *point, k)
                 : sc_engine_call(KERNEL(multiply_base), out, k);
}

sc_status sc_fourq_decode_and_mul(sc_fourq_point *point, sc_fourq_point *product,
                                  const sc_fourq_scalar *k, const uint8_t in[32]) {
    const sc_status status = sc_fourq_load();
    if (status != SC_OK) {
        return status;
    }
    sc_engine_push(in, 32);
    sc_engine_push(k, sizeof *k);
    return sc_engine_run_scattered(KERNEL(decompress_multiply), (void *[]){point, product},
                                   sizeof *point);
}

sc_status sc_fourq_check_log(const sc_fourq_scalar *k, const sc_fourq_point *point) {
    return sc_engine_call_two(KERNEL(check_log), NULL, point, sizeof *point, k);
}

sc_status sc_fourq_mul_double(sc_fourq_point *out, const sc_fourq_scalar *a,
                              const sc_fourq_point *p, const sc_fourq_scalar *b,
                              const sc_fourq_point *q) {
    const sc_status status = sc_fourq_load();
    if (status != SC_OK) {
        return status;
    }
    if (p) {
        sc_engine_push(p, sizeof *p);
    }
    sc_engine_push(a, sizeof *a);
    sc_engine_push(q, sizeof *q);
    sc_engine_push(b, sizeof *b);
    return sc_engine_run(p ? KERNEL(multiply_double) : KERNEL(multiply_double_base), out);
}

sc_status sc_fourq_sum(sc_fourq_point *out, const sc_fourq_point *const points[], size_t count) {
    sc_status status = sc_fourq_load();
    if (status == SC_OK) {
        status = sc_engine_run(KERNEL(sum_begin), NULL);
    }
    for (size_t i = 0; status == SC_OK && i < count; i++) {
        status = sc_engine_call(KERNEL(sum_next), NULL, points[i]);
    }
    return status == SC_OK ? sc_engine_run(KERNEL(sum_end), out) : status;
}

sc_status sc_fourq_add(sc_fourq_point *out, const sc_fourq_point *p, const sc_fourq_point *q) {
    return sc_fourq_sum(out, (const sc_fourq_point *[]){p, q}, 2);
}
