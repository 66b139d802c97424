/* E-521's calls. Each pushes its operands in the order in which its kernel reads them. */
#include <string.h>

#include "e521_microcode.h"
#include "support.h"

#define KERNEL(name) (&sc_e521_##name##_kernel)

enum { LAST = SC_E521_SIZE - 1, PARITY_SHIFT = 7 };

const sc_order sc_e521_order = SC_ORDER(e521, SC_E521_SIZE, true);

static void hold(sc_e521_number *out, const uint8_t in[SC_E521_SIZE]) {
    out->words[COUNT(out->words) - 1] = 0;
    memcpy(out, in, SC_E521_SIZE);
}

/* Loads the microcode, and pushes the operands that come before a kernel's last. */
static sc_status begin(const void *first, size_t first_size, const sc_e521_scalar *second) {
    TRY(sc_e521_load());
    sc_engine_push(first, first_size);
    sc_engine_push(second, sizeof *second);
    return SC_OK;
}

sc_status sc_e521_load(void) {
    return sc_engine_load(&sc_e521_microcode);
}

/* ---- Edwards points ---- */

sc_status sc_e521_decode_on_curve(sc_e521_point *out, const uint8_t in[SC_E521_SIZE]) {
    sc_e521_number x;
    WIPE_ON_RETURN(x);
    hold(&x, in);
    uint32_t is_odd = x.bytes[LAST] >> PARITY_SHIFT;
    WIPE_ON_RETURN(is_odd);
    x.bytes[LAST] &= (1U << PARITY_SHIFT) - 1;
    return sc_engine_call_two(KERNEL(decompress), out, &x, sizeof x, &is_odd);
}

sc_status sc_e521_decode(sc_e521_point *out, const uint8_t in[SC_E521_SIZE]) {
    sc_e521_point point;
    WIPE_ON_RETURN(point);
    TRY(sc_e521_decode_on_curve(&point, in));
    TRY(sc_engine_call(KERNEL(check), NULL, &point));
    *out = point;
    return SC_OK;
}

void sc_e521_encode(uint8_t out[SC_E521_SIZE], const sc_e521_point *point) {
    /* It waits in memory, where it can be wiped, and not in a register that `memmove` saves. */
    volatile uint8_t parity = (uint8_t)(point->y.bytes[0] << PARITY_SHIFT);
    memmove(out, &point->x, SC_E521_SIZE);
    out[LAST] |= parity;
    parity = 0;
}

bool sc_e521_is_identity(const sc_e521_point *point) {
    /* The other point with x = 0 has y = -1, which is even. */
    return SC_IS_ZERO(point->x) & point->y.bytes[0] & 1;
}

sc_status sc_e521_add(sc_e521_point *out, const sc_e521_point *a, const sc_e521_point *b) {
    return sc_engine_call_two(KERNEL(add), out, a, sizeof *a, b);
}

sc_status sc_e521_mul(sc_e521_point *out, const sc_e521_scalar *k, const sc_e521_point *point) {
    return point ? sc_engine_call_two(KERNEL(multiply), out, point, sizeof *point, k)
                 : sc_engine_call(KERNEL(multiply_base), out, k);
}

sc_status sc_e521_mul_cofactor(sc_e521_point *out, const sc_e521_scalar *k,
                               const sc_e521_point *point) {
    return sc_engine_call_two(KERNEL(multiply_cofactor), out, point, sizeof *point, k);
}

sc_status sc_e521_mul_double(sc_e521_point *out, const sc_e521_scalar *a, const sc_e521_scalar *b,
                             const sc_e521_point *point) {
    TRY(begin(point, sizeof *point, b));
    sc_engine_push(a, sizeof *a);
    return sc_engine_run(KERNEL(multiply_double), out);
}

/* ---- The Kummer line ---- */

sc_status sc_e521_ladder_decode(sc_e521_number *out, const uint8_t in[SC_E521_SIZE]) {
    sc_e521_number u;
    WIPE_ON_RETURN(u);
    hold(&u, in);
    return sc_accept(sc_engine_call(KERNEL(ladder_check), NULL, &u), out, u.bytes, sizeof u);
}

sc_status sc_e521_ladder(sc_e521_number *out, const sc_e521_scalar *k, const sc_e521_number *u) {
    return u ? sc_engine_call_two(KERNEL(ladder), out, u, sizeof *u, k)
             : sc_engine_call(KERNEL(ladder_base), out, k);
}

sc_status sc_e521_ladder_cofactor(sc_e521_number *out, const sc_e521_scalar *k,
                                  const uint8_t in[SC_E521_SIZE]) {
    sc_e521_number u;
    WIPE_ON_RETURN(u);
    hold(&u, in);
    return sc_engine_call_two(KERNEL(ladder_cofactor), out, &u, sizeof u, k);
}

sc_status sc_e521_ladder_verify(const uint8_t sum[SC_E521_SIZE], const sc_e521_scalar *a,
                                const sc_e521_scalar *b, const sc_e521_number *u) {
    sc_e521_number expected;
    WIPE_ON_RETURN(expected);
    hold(&expected, sum);
    TRY(begin(u, sizeof *u, b));
    sc_engine_push(a, sizeof *a);
    sc_engine_push(&expected, sizeof expected);
    return sc_engine_run(KERNEL(ladder_verify), NULL);
}
