#include "commands.h"

static sc_status load(void) {
    return IMPORTED(sc_bn254_load());
}

sc_status serve_bn254_g1_mul(bn254_g1_mul_reply *reply, const bn254_g1_mul_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_g1_decode, request->point));
    sc_bn254_g1 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_g1_mul(out, request->scalar.data, request->point.data));
}

sc_status serve_bn254_g2_mul(bn254_g2_mul_reply *reply, const bn254_g2_mul_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_g2_decode, request->point));
    sc_bn254_g2 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_g2_mul(out, request->scalar.data, request->point.data));
}

sc_status serve_bn254_gt_pow(bn254_gt_pow_reply *reply, const bn254_gt_pow_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_gt_decode, request->point));
    sc_bn254_gt *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_gt_pow(out, request->scalar.data, request->point.data));
}

sc_status serve_bn254_pairing(bn254_pairing_reply *reply, const bn254_pairing_request *request) {
    TRY(load());
    const size_t count = request->pairs.size / sizeof(sc_bn254_pair);
    sc_bn254_gt *out = output(&reply->out, sizeof *out);
    return blame(request->pairs, TIMED(sc_bn254_pairing(out, request->pairs.data, count)));
}

sc_status serve_bn254_pairing_is_one(bn254_pairing_is_one_reply *reply,
                                     const bn254_pairing_is_one_request *request) {
    TRY(load());
    const size_t count = request->pairs.size / sizeof(sc_bn254_pair);
    bool *out = output(&reply->out, sizeof *out);
    return blame(request->pairs, TIMED(sc_bn254_pairing_is_one(out, request->pairs.data, count)));
}

sc_status serve_bn254_g1_mul_many(bn254_g1_mul_many_reply *reply,
                                  const bn254_g1_mul_many_request *request) {
    TRY(load());
    const size_t count = request->jobs.count;
    sc_bn254_g1 *out = output(&reply->out, count * sizeof *out);
    sc_bn254_g1_job *jobs = scratch(count * sizeof *jobs);
    for (size_t i = 0; i < count; i++) {
        const sc_span job = request->jobs.items[i];
        const sc_bn254_scalar *k = job.data;
        const sc_span point = {job.size > sizeof *k ? k + 1 : NULL, job.size - sizeof *k};
        TRY(blame(job, IMPORT(sc_bn254_g1_decode, point)));
        jobs[i] = (sc_bn254_g1_job){&out[i], k, point.data};
    }
    return TIMED(sc_bn254_g1_mul_many(jobs, count));
}

sc_status serve_bn254_g1_add(bn254_g1_add_reply *reply, const bn254_g1_add_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_g1_decode, request->a));
    TRY(IMPORT(sc_bn254_g1_decode, request->b));
    sc_bn254_g1 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_g1_add(out, request->a.data, request->b.data));
}

sc_status serve_bn254_g1_negate(bn254_g1_negate_reply *reply,
                                const bn254_g1_negate_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_g1_decode, request->a));
    sc_bn254_g1 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_g1_negate(out, request->a.data));
}

sc_status serve_bn254_g2_add(bn254_g2_add_reply *reply, const bn254_g2_add_request *request) {
    TRY(load());
    TRY(IMPORT(sc_bn254_g2_decode, request->a));
    TRY(IMPORT(sc_bn254_g2_decode, request->b));
    sc_bn254_g2 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bn254_g2_add(out, request->a.data, request->b.data));
}
