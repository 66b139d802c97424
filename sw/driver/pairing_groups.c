/* G1, G2 and GT of any pairing curve. Operands are pushed in the order that the kernel reads. */
#include <string.h>

#include "pairing.h"
#include "support.h"

sc_status sc_pairing_load(const sc_pairing_curve *curve) {
    return sc_engine_load(curve->kernels->pairing_one->microcode);
}

sc_status sc_g1_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in) {
    return sc_accept(sc_engine_call(curve->kernels->g1_check, NULL, in), out, in, curve->g1_size);
}

/* The check may be Miller's loop, which cannot take infinity. */
sc_status sc_g2_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in) {
    sc_g2 q;
    memcpy(&q, in, curve->g2_size);
    const bool is_infinity = sc_is_infinity(&q, curve->g2_size);
    sc_wipe(&q, curve->g2_size);
    const sc_status status =
        is_infinity ? SC_OK : sc_engine_call(curve->kernels->g2_check, NULL, in);
    return sc_accept(status, out, in, curve->g2_size);
}

sc_status sc_gt_decode(void *out, const sc_pairing_curve *curve, const uint8_t *in) {
    return sc_accept(sc_engine_call(curve->kernels->gt_check, NULL, in), out, in, curve->gt_size);
}

sc_status sc_g1_add(void *out, const sc_pairing_curve *curve, const void *a, const void *b) {
    return sc_engine_call_two(curve->kernels->g1_add, out, a, curve->g1_size, b);
}

sc_status sc_g1_negate(void *out, const sc_pairing_curve *curve, const void *a) {
    return sc_engine_call(curve->kernels->g1_negate, out, a);
}

sc_status sc_g2_add(void *out, const sc_pairing_curve *curve, const void *a, const void *b) {
    return sc_engine_call_two(curve->kernels->g2_add, out, a, curve->g2_size, b);
}

sc_status sc_gt_mul(void *out, const sc_pairing_curve *curve, const void *x, const void *y) {
    return sc_engine_call_two(curve->kernels->gt_multiply, out, x, curve->gt_size, y);
}

sc_status sc_g1_mul(void *out, const sc_pairing_curve *curve, const void *k, const void *point) {
    return point ? sc_engine_call_two(curve->kernels->g1_multiply, out, point, curve->g1_size, k)
                 : sc_engine_call(curve->kernels->g1_multiply_base, out, k);
}

sc_status sc_g2_mul(void *out, const sc_pairing_curve *curve, const void *k, const void *point) {
    return point ? sc_engine_call_two(curve->kernels->g2_multiply, out, point, curve->g2_size, k)
                 : sc_engine_call(curve->kernels->g2_multiply_base, out, k);
}

sc_status sc_gt_pow(void *out, const sc_pairing_curve *curve, const void *k, const void *point) {
    return point ? sc_engine_call_two(curve->kernels->gt_power, out, point, curve->gt_size, k)
                 : sc_engine_call(curve->kernels->gt_power_base, out, k);
}

sc_status sc_gt_pow_double(void *out, const sc_pairing_curve *curve, const void *a, const void *b,
                           const void *y) {
    TRY(sc_pairing_load(curve));
    sc_engine_push(a, sizeof(sc_pairing_scalar));
    sc_engine_push(y, curve->gt_size);
    sc_engine_push(b, sizeof(sc_pairing_scalar));
    return sc_engine_run(curve->kernels->gt_power_double, out);
}

/* ---- Several multiplications in G1 ---- */

enum { BASES = SC_BATCH_BASES, LANES = SC_BATCH_LANES, PRODUCTS = BASES + LANES };

/* Runs `bases` fixed-base jobs and the `lanes` other ones that follow them. */
static sc_status multiply_batch(const sc_pairing_curve *curve, const sc_g1_job jobs[], size_t bases,
                                size_t lanes) {
    const sc_pairing_kernels *kernels = curve->kernels;
    for (size_t i = 0; i < bases; i++) {
        TRY(sc_engine_call(kernels->g1_batch_base, NULL, jobs[i].k));
    }

    const sc_g1_job *lane = jobs + bases; /* spare lanes repeat the first */
    for (size_t i = 0; i < LANES; i++) {
        sc_engine_push(lane[i < lanes ? i : 0].point, curve->g1_size);
    }
    for (size_t i = 0; i < LANES; i++) {
        sc_engine_push(lane[i < lanes ? i : 0].k, sizeof(sc_pairing_scalar));
    }
    TRY(sc_engine_run(kernels->g1_batch_lanes, NULL));

    void *out[PRODUCTS] = {NULL};
    bool continues[PRODUCTS] = {false}, has_sums = false;
    for (size_t i = 0, place = BASES - bases; i < bases + lanes; i++, place++) {
        out[place] = jobs[i].out;
        if (i > 0 && jobs[i].out == jobs[i - 1].out) {
            continues[place] = has_sums = true;
            out[place - 1] = NULL;
        }
    }
    if (has_sums) {
        for (size_t place = 1; place < PRODUCTS; place++) {
            sc_engine_push_flag(continues[place], false);
        }
        TRY(sc_engine_run(kernels->g1_batch_sum, NULL));
    }
    return sc_engine_run_scattered(kernels->g1_batch_write, out, curve->g1_size);
}

/* Runs as many of the jobs as suit one batch, and says how many that was. */
static sc_status multiply_some(size_t *done, const sc_pairing_curve *curve, const sc_g1_job jobs[],
                               size_t count) {
    size_t bases = 0, lanes = 0;
    while (bases < count && bases < BASES && !jobs[bases].point) {
        bases++;
    }
    while (bases + lanes < count && lanes < LANES && jobs[bases + lanes].point) {
        lanes++;
    }
    const bool is_batch = lanes > 1 && curve->kernels->g1_batch_lanes;
    *done = is_batch ? bases + lanes : 1;
    return is_batch ? multiply_batch(curve, jobs, bases, lanes)
                    : sc_g1_mul(jobs->out, curve, jobs->k, jobs->point);
}

sc_status sc_g1_mul_many(const sc_pairing_curve *curve, const sc_g1_job jobs[], size_t count) {
    TRY(sc_pairing_load(curve));
    for (size_t at = 0, done = 0; at < count; at += done) {
        void *const out = jobs[at].out;
        if (at == 0 || out != jobs[at - 1].out) {
            TRY(multiply_some(&done, curve, jobs + at, count - at));
        } else { /* a sum that began in the last batch */
            sc_g1 earlier;
            WIPE_ON_RETURN(earlier);
            memcpy(&earlier, out, curve->g1_size);
            TRY(multiply_some(&done, curve, jobs + at, count - at));
            TRY(sc_g1_add(out, curve, out, &earlier));
        }
    }
    return SC_OK;
}
