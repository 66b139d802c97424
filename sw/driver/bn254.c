/* BN254's calls. Each pushes its operands in the order in which its kernel reads them. */
#include <string.h>

#include "bn254_microcode.h"

#define KERNEL(name) (&sc_bn254_##name##_kernel)

const sc_order sc_bn254_order = SC_ORDER(bn254, 32, false);

sc_status sc_bn254_load(void) {
    return sc_engine_load(&sc_bn254_microcode);
}

/* ---- Scalars ---- */

sc_status sc_bn254_scalar_decode(sc_bn254_scalar *out, const uint8_t in[32]) {
    return sc_scalar_decode(out, &sc_bn254_order, in);
}

sc_status sc_bn254_scalar_from_hash(sc_bn254_scalar *out, const uint8_t in[48]) {
    return sc_scalar_from_hash(out, &sc_bn254_order, in);
}

sc_status sc_bn254_scalar_mul_add(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c) {
    return sc_scalar_mul_add(out, &sc_bn254_order, a, b, c);
}

sc_status sc_bn254_scalar_mul_sub(sc_bn254_scalar *out, const sc_bn254_scalar *a,
                                  const sc_bn254_scalar *b, const sc_bn254_scalar *c) {
    return sc_scalar_mul_sub(out, &sc_bn254_order, a, b, c);
}

sc_status sc_bn254_scalar_invert(sc_bn254_scalar *out, const sc_bn254_scalar *a) {
    return sc_scalar_invert(out, &sc_bn254_order, a);
}

/* ---- Groups ---- */

/* Miller's loop finds out on its way whether Q lies in G2. */
static sc_status check_g2(const uint8_t in[128]) {
    sc_bn254_g2 q;
    memcpy(&q, in, sizeof q);
    sc_status status = SC_OK;
    if (!SC_IS_ZERO(q)) {
        status = sc_engine_call_two(KERNEL(g2_check), NULL, &sc_bn254_g1_generator,
                                    sizeof(sc_bn254_g1), &q);
    }
    sc_wipe(&q, sizeof q);
    return status;
}

sc_status sc_bn254_g1_decode(sc_bn254_g1 *out, const uint8_t in[64]) {
    return sc_accept(sc_engine_call(KERNEL(g1_check), NULL, in), out, in, sizeof *out);
}

sc_status sc_bn254_g2_decode(sc_bn254_g2 *out, const uint8_t in[128]) {
    return sc_accept(check_g2(in), out, in, sizeof *out);
}

sc_status sc_bn254_gt_decode(sc_bn254_gt *out, const uint8_t in[384]) {
    return sc_accept(sc_engine_call(KERNEL(gt_check), NULL, in), out, in, sizeof *out);
}

sc_status sc_bn254_g1_add(sc_bn254_g1 *out, const sc_bn254_g1 *a, const sc_bn254_g1 *b) {
    return sc_engine_call_two(KERNEL(g1_add), out, a, sizeof *a, b);
}

sc_status sc_bn254_g1_negate(sc_bn254_g1 *out, const sc_bn254_g1 *a) {
    return sc_engine_call(KERNEL(g1_negate), out, a);
}

sc_status sc_bn254_g2_add(sc_bn254_g2 *out, const sc_bn254_g2 *a, const sc_bn254_g2 *b) {
    return sc_engine_call_two(KERNEL(g2_add), out, a, sizeof *a, b);
}

sc_status sc_bn254_g1_mul(sc_bn254_g1 *out, const sc_bn254_scalar *k, const sc_bn254_g1 *point) {
    return point ? sc_engine_call_two(KERNEL(g1_multiply), out, point, sizeof *point, k)
                 : sc_engine_call(KERNEL(g1_multiply_base), out, k);
}

sc_status sc_bn254_g2_mul(sc_bn254_g2 *out, const sc_bn254_scalar *k, const sc_bn254_g2 *point) {
    return point ? sc_engine_call_two(KERNEL(g2_multiply), out, point, sizeof *point, k)
                 : sc_engine_call(KERNEL(g2_multiply_base), out, k);
}

sc_status sc_bn254_gt_pow(sc_bn254_gt *out, const sc_bn254_scalar *k, const sc_bn254_gt *point) {
    return point ? sc_engine_call_two(KERNEL(gt_power), out, point, sizeof *point, k)
                 : sc_engine_call(KERNEL(gt_power_base), out, k);
}

sc_status sc_bn254_gt_mul(sc_bn254_gt *out, const sc_bn254_gt *x, const sc_bn254_gt *y) {
    return sc_engine_call_two(KERNEL(gt_multiply), out, x, sizeof *x, y);
}

sc_status sc_bn254_gt_pow_double(sc_bn254_gt *out, const sc_bn254_scalar *a,
                                 const sc_bn254_scalar *b, const sc_bn254_gt *y) {
    const sc_status status = sc_bn254_load();
    if (status != SC_OK) {
        return status;
    }
    sc_engine_push(a, sizeof *a);
    sc_engine_push(y, sizeof *y);
    sc_engine_push(b, sizeof *b);
    return sc_engine_run(KERNEL(gt_power_double), out);
}

/* ---- Several multiplications in G1 ---- */

enum { BASES = SC_BN254_BASES, LANES = SC_BN254_LANES, PRODUCTS = BASES + LANES };

/* Runs `bases` fixed-base jobs and the `lanes` other ones that follow them. */
static sc_status multiply_batch(const sc_bn254_g1_job jobs[], size_t bases, size_t lanes) {
    sc_status status = SC_OK;
    for (size_t i = 0; status == SC_OK && i < bases; i++) {
        status = sc_engine_call(KERNEL(g1_batch_base), NULL, jobs[i].k);
    }
    if (status != SC_OK) {
        return status;
    }

    const sc_bn254_g1_job *lane = jobs + bases; /* spare lanes repeat the first */
    for (size_t i = 0; i < LANES; i++) {
        sc_engine_push(lane[i < lanes ? i : 0].point, sizeof(sc_bn254_g1));
    }
    for (size_t i = 0; i < LANES; i++) {
        sc_engine_push(lane[i < lanes ? i : 0].k, sizeof(sc_bn254_scalar));
    }
    status = sc_engine_run(KERNEL(g1_batch_lanes), NULL);

    void *out[PRODUCTS] = {NULL};
    bool continues[PRODUCTS] = {false}, has_sums = false;
    for (size_t i = 0, place = BASES - bases; i < bases + lanes; i++, place++) {
        out[place] = jobs[i].out;
        if (i > 0 && jobs[i].out == jobs[i - 1].out) {
            continues[place] = has_sums = true;
            out[place - 1] = NULL;
        }
    }
    if (status == SC_OK && has_sums) {
        for (size_t place = 1; place < PRODUCTS; place++) {
            sc_engine_push_flag(continues[place], false);
        }
        status = sc_engine_run(KERNEL(g1_batch_sum), NULL);
    }
    return status == SC_OK
               ? sc_engine_run_scattered(KERNEL(g1_batch_write), out, sizeof(sc_bn254_g1))
               : status;
}

/* Runs as many of the jobs as suit one batch, and says how many that was. */
static sc_status multiply_some(size_t *done, const sc_bn254_g1_job jobs[], size_t count) {
    size_t bases = 0, lanes = 0;
    while (bases < count && bases < BASES && !jobs[bases].point) {
        bases++;
    }
    while (bases + lanes < count && lanes < LANES && jobs[bases + lanes].point) {
        lanes++;
    }
    *done = lanes > 1 ? bases + lanes : 1;
    return lanes > 1 ? multiply_batch(jobs, bases, lanes)
                     : sc_bn254_g1_mul(jobs->out, jobs->k, jobs->point);
}

sc_status sc_bn254_g1_mul_many(const sc_bn254_g1_job jobs[], size_t count) {
    sc_status status = sc_bn254_load();
    for (size_t at = 0, done = 0; status == SC_OK && at < count; at += done) {
        sc_bn254_g1 *const out = jobs[at].out;
        if (at == 0 || out != jobs[at - 1].out) {
            status = multiply_some(&done, jobs + at, count - at);
        } else { /* a sum that began in the last batch */
            sc_bn254_g1 earlier = *out;
            status = multiply_some(&done, jobs + at, count - at);
            if (status == SC_OK) {
                status = sc_bn254_g1_add(out, out, &earlier);
            }
            sc_wipe(&earlier, sizeof earlier);
        }
    }
    return status;
}

/* ---- Pairings ---- */

static bool is_trivial(const sc_bn254_pair *pair) {
    return SC_IS_ZERO(pair->p) || SC_IS_ZERO(pair->q);
}

/* A pair with infinity in it stays out of the product, but its other point must still be good. */
static sc_status count_nontrivial(size_t *out, const sc_bn254_pair pairs[], size_t count) {
    sc_status status = SC_OK;
    *out = 0;
    for (size_t i = 0; status == SC_OK && i < count; i++) {
        if (is_trivial(&pairs[i])) {
            status = sc_engine_call(KERNEL(g1_check), NULL, &pairs[i].p);
            status = status == SC_OK ? check_g2(pairs[i].q.bytes) : status;
        } else {
            ++*out;
        }
    }
    return status;
}

/* Two pairs at a time share their squarings, so an odd one goes first. */
static sc_status miller_loops(const sc_bn254_pair *pair, size_t left) {
    const sc_kernel *kernel = left % 2 ? KERNEL(pairing_one) : KERNEL(pairing_two);
    sc_status status = SC_OK;
    for (; status == SC_OK && left; pair++) {
        if (is_trivial(pair)) {
            continue;
        }
        sc_engine_push(pair, sizeof *pair);
        if (--left % 2 == 0) {
            status = sc_engine_run(kernel, NULL);
            kernel = KERNEL(pairing_two_more);
        }
    }
    return status;
}

/* Leaves the product in the engine, unless it is `empty` or a pair is refused. */
static sc_status miller_product(bool *empty, const sc_bn254_pair pairs[], size_t count) {
    size_t nontrivial = 0;
    sc_status status = sc_bn254_load();
    if (status == SC_OK) {
        status = count_nontrivial(&nontrivial, pairs, count);
    }
    *empty = nontrivial == 0;
    return status == SC_OK ? miller_loops(pairs, nontrivial) : status;
}

sc_status sc_bn254_pairing(sc_bn254_gt *out, const sc_bn254_pair pairs[], size_t count) {
    static const sc_bn254_gt one = {{[31] = 1}};
    bool empty = false;
    const sc_status status = miller_product(&empty, pairs, count);
    if (status != SC_OK || empty) {
        return sc_accept(status, out, one.bytes, sizeof *out);
    }
    return sc_engine_run(KERNEL(pairing_end), out);
}

sc_status sc_bn254_pairing_is_one(bool *out, const sc_bn254_pair pairs[], size_t count) {
    bool empty = false;
    const sc_status checked = miller_product(&empty, pairs, count);
    const sc_status compared =
        checked != SC_OK || empty ? checked : sc_engine_run(KERNEL(pairing_end_at_one), NULL);
    *out = compared == SC_OK;
    /* That kernel's one check fails if the product is not 1, which is an answer and no error. */
    return compared == SC_TIMEOUT ? SC_TIMEOUT : checked;
}
