/* The commands of every pairing curve. */
#include "commands.h"

typedef __typeof__(&sc_g1_decode) decoder;
typedef __typeof__(&sc_g1_mul) operation;

/* Checks a point in place. One that was left out stays null, which means the generator. */
static sc_status import(decoder decode, const sc_pairing_curve *curve, sc_span point) {
    TRY(IMPORTED(sc_pairing_load(curve)));
    if (!point.data) {
        return SC_OK;
    }
    return blame(point, IMPORTED(decode((void *)point.data, curve, point.data)));
}

sc_status serve_g1_mul(g1_mul_reply *reply, const g1_mul_request *request) {
    const sc_pairing_curve *curve = request->subject;
    TRY(import(sc_g1_decode, curve, request->point));
    void *out = output(&reply->out, curve->g1_size);
    return TIMED(sc_g1_mul(out, curve, request->scalar.data, request->point.data));
}

sc_status serve_g2_mul(g2_mul_reply *reply, const g2_mul_request *request) {
    const sc_pairing_curve *curve = request->subject;
    TRY(import(sc_g2_decode, curve, request->point));
    void *out = output(&reply->out, curve->g2_size);
    return TIMED(sc_g2_mul(out, curve, request->scalar.data, request->point.data));
}

sc_status serve_gt_pow(gt_pow_reply *reply, const gt_pow_request *request) {
    const sc_pairing_curve *curve = request->subject;
    TRY(import(sc_gt_decode, curve, request->point));
    void *out = output(&reply->out, curve->gt_size);
    return TIMED(sc_gt_pow(out, curve, request->scalar.data, request->point.data));
}

static size_t pair_size(const sc_pairing_curve *curve) {
    return curve->g1_size + curve->g2_size;
}

/* Passes on a product's `status`. If it refused a pair, this finds and blames the first bad one. */
static sc_status blame_pair(const sc_pairing_curve *curve, sc_span pairs, sc_status status) {
    if (status == SC_OK || status == SC_TIMEOUT) {
        return status;
    }
    const size_t size = pair_size(curve);
    size_t bad = 0;
    const sc_status cause = sc_pairing_check(&bad, curve, pairs.data, pairs.size / size);
    const sc_span pair = {(const uint8_t *)pairs.data + bad * size, size};
    return cause == SC_OK ? status : blame(pair, cause);
}

sc_status serve_pairing(pairing_reply *reply, const pairing_request *request) {
    const sc_pairing_curve *curve = request->subject;
    const sc_span pairs = request->pairs;
    const size_t count = pairs.size / pair_size(curve);
    TRY(IMPORTED(sc_pairing_load(curve)));
    void *out = output(&reply->out, curve->gt_size);
    return blame_pair(curve, pairs, TIMED(sc_pairing_product(out, curve, pairs.data, count)));
}

sc_status serve_pairing_is_one(pairing_is_one_reply *reply, const pairing_is_one_request *request) {
    const sc_pairing_curve *curve = request->subject;
    const sc_span pairs = request->pairs;
    const size_t count = pairs.size / pair_size(curve);
    TRY(IMPORTED(sc_pairing_load(curve)));
    bool *out = output(&reply->out, sizeof *out);
    return blame_pair(curve, pairs, TIMED(sc_pairing_is_one(out, curve, pairs.data, count)));
}

sc_status serve_g1_mul_many(g1_mul_many_reply *reply, const g1_mul_many_request *request) {
    const sc_pairing_curve *curve = request->subject;
    const size_t count = request->jobs.count;
    TRY(IMPORTED(sc_pairing_load(curve)));
    uint8_t *out = output(&reply->out, count * curve->g1_size);
    sc_g1_job *jobs = scratch(count * sizeof *jobs);
    for (size_t i = 0; i < count; i++) {
        const sc_span job = request->jobs.items[i];
        const sc_pairing_scalar *k = job.data;
        const sc_span point = {job.size > sizeof *k ? k + 1 : NULL, job.size - sizeof *k};
        TRY(blame(job, import(sc_g1_decode, curve, point)));
        jobs[i] = (sc_g1_job){out + i * curve->g1_size, k, point.data};
    }
    return TIMED(sc_g1_mul_many(curve, jobs, count));
}

static sc_status sum(sc_span *slot, decoder decode, operation add, const sc_pairing_curve *curve,
                     sc_span a, sc_span b) {
    TRY(import(decode, curve, a));
    TRY(import(decode, curve, b));
    void *out = output(slot, a.size);
    return TIMED(add(out, curve, a.data, b.data));
}

sc_status serve_g1_add(g1_add_reply *reply, const g1_add_request *request) {
    return sum(&reply->out, sc_g1_decode, sc_g1_add, request->subject, request->a, request->b);
}

sc_status serve_g2_add(g2_add_reply *reply, const g2_add_request *request) {
    return sum(&reply->out, sc_g2_decode, sc_g2_add, request->subject, request->a, request->b);
}

sc_status serve_g1_negate(g1_negate_reply *reply, const g1_negate_request *request) {
    const sc_pairing_curve *curve = request->subject;
    TRY(import(sc_g1_decode, curve, request->a));
    void *out = output(&reply->out, curve->g1_size);
    return TIMED(sc_g1_negate(out, curve, request->a.data));
}
