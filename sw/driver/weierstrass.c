/* Each call pushes its operands in the order in which its kernel reads them. */
#include "weierstrass.h"

#include <string.h>

#include "engine.h"
#include "support.h"

enum { SCALAR_SIZE = SC_CURVE_SCALAR_SIZE, POINT_SIZE = SC_CURVE_POINT_SIZE, EVEN = 2, ODD = 3 };

sc_status sc_curve_load(const sc_curve *curve) {
    return sc_engine_load(curve->check->microcode);
}

sc_status sc_curve_decode(void *out, const sc_curve *curve, const uint8_t in[64]) {
    return sc_accept(sc_engine_call(curve->check, NULL, in), out, in, POINT_SIZE);
}

sc_status sc_curve_compress(uint8_t out[33], const void *point) {
    REQUIRE(!sc_words_are_zero(point, POINT_SIZE), SC_IDENTITY);
    const uint8_t prefix = EVEN + ((const uint8_t *)point)[POINT_SIZE - 1] % 2;
    memmove(out + 1, point, POINT_SIZE / 2);
    out[0] = prefix;
    return SC_OK;
}

sc_status sc_curve_decompress(void *out, const sc_curve *curve, const uint8_t in[33]) {
    REQUIRE((in[0] | 1) == ODD, SC_NOT_CANONICAL);
    TRY(sc_curve_load(curve));
    sc_engine_push_flag(in[0] == ODD, false);
    sc_engine_push(in + 1, POINT_SIZE / 2);
    return sc_engine_run(curve->decompress, out);
}

sc_status sc_curve_add(void *out, const sc_curve *curve, const void *a, const void *b) {
    return sc_engine_call_two(curve->add, out, a, POINT_SIZE, b);
}

sc_status sc_curve_mul(void *out, const sc_curve *curve, const void *k, const void *p) {
    return p ? sc_engine_call_two(curve->multiply, out, p, POINT_SIZE, k)
             : sc_engine_call(curve->multiply_base, out, k);
}

static sc_status run_double(const sc_kernel *kernel, void *out, const void *a, const void *p,
                            const void *b, const void *q) {
    TRY(sc_engine_load(kernel->microcode));
    if (p) {
        sc_engine_push(p, POINT_SIZE);
    }
    sc_engine_push(a, SCALAR_SIZE);
    sc_engine_push(q, POINT_SIZE);
    sc_engine_push(b, SCALAR_SIZE);
    return sc_engine_run(kernel, out);
}

sc_status sc_curve_mul_double(void *out, const sc_curve *curve, const void *a, const void *p,
                              const void *b, const void *q) {
    return run_double(p ? curve->multiply_double : curve->multiply_double_base, out, a, p, b, q);
}

sc_status sc_curve_commit(void *r, const sc_dsa *dsa, const void *a, const void *b, const void *Y) {
    const sc_curve *curve = (const sc_curve *)dsa;
    if (!Y) {
        return sc_engine_call(curve->commit, r, a);
    }
    REQUIRE(!sc_words_are_zero(Y, POINT_SIZE), SC_IDENTITY);
    return run_double(curve->commit_double, r, a, NULL, b, Y);
}
