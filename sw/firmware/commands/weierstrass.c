/* The commands of P-256, and of any other curve like it. */
#include "commands.h"

/* Checks a point in place. One that was left out stays null, which means the generator. */
static sc_status import(const sc_curve *curve, sc_span point) {
    TRY(IMPORTED(sc_curve_load(curve)));
    if (!point.data) {
        return SC_OK;
    }
    return blame(point, IMPORTED(sc_curve_decode((void *)point.data, curve, point.data)));
}

sc_status serve_curve_mul(curve_mul_reply *reply, const curve_mul_request *request) {
    const sc_curve *curve = request->subject;
    TRY(import(curve, request->point));
    void *out = output(&reply->out, SC_CURVE_POINT_SIZE);
    return TIMED(sc_curve_mul(out, curve, request->scalar.data, request->point.data));
}

sc_status serve_curve_mul_double(curve_mul_double_reply *reply,
                                 const curve_mul_double_request *request) {
    const sc_curve *curve = request->subject;
    TRY(import(curve, request->p));
    TRY(import(curve, request->q));
    void *out = output(&reply->out, SC_CURVE_POINT_SIZE);
    return TIMED(sc_curve_mul_double(out, curve, request->a.data, request->p.data, request->b.data,
                                     request->q.data));
}

sc_status serve_curve_add(curve_add_reply *reply, const curve_add_request *request) {
    const sc_curve *curve = request->subject;
    TRY(import(curve, request->a));
    TRY(import(curve, request->b));
    void *out = output(&reply->out, SC_CURVE_POINT_SIZE);
    return TIMED(sc_curve_add(out, curve, request->a.data, request->b.data));
}

sc_status serve_curve_compress(curve_compress_reply *reply, const curve_compress_request *request) {
    const sc_span point = request->point;
    TRY(import(request->subject, point));
    uint8_t *out = output(&reply->out, SC_CURVE_COMPRESSED_SIZE);
    return blame(point, TIMED(sc_curve_compress(out, point.data)));
}

sc_status serve_curve_decompress(curve_decompress_reply *reply,
                                 const curve_decompress_request *request) {
    const sc_curve *curve = request->subject;
    TRY(IMPORTED(sc_curve_load(curve)));
    void *out = output(&reply->out, SC_CURVE_POINT_SIZE);
    return blame(request->point, TIMED(sc_curve_decompress(out, curve, request->point.data)));
}

sc_status serve_curve_ecdsa_sign(curve_ecdsa_sign_reply *reply,
                                 const curve_ecdsa_sign_request *request) {
    const sc_curve *curve = request->subject;
    TRY(IMPORTED(sc_curve_load(curve)));
    uint8_t *out = output(&reply->out, SC_DSA_SIGNATURE_SIZE);
    const sc_status status =
        TIMED(sc_dsa_sign(out, &curve->dsa, request->sk.data, request->digest));
    return status == SC_NOT_CANONICAL || status == SC_IDENTITY ? blame(request->sk, status)
                                                               : status;
}

sc_status serve_curve_ecdsa_verify(curve_ecdsa_verify_reply *reply,
                                   const curve_ecdsa_verify_request *request) {
    const sc_curve *curve = request->subject;
    const sc_span key = request->pk, signature = request->sig;
    TRY(import(curve, key));
    output(&reply->out, 0);
    const sc_status status =
        TIMED(sc_dsa_verify(&curve->dsa, key.data, request->digest, signature.data));
    return blame(status == SC_IDENTITY ? key : signature, status);
}
