#include "commands.h"

static sc_status load(void) {
    return IMPORTED(sc_modexp_load());
}

static sc_status check_modulus(sc_span modulus) {
    return blame(modulus, IMPORTED(sc_modulus_check(modulus)));
}

sc_status serve_modexp(modexp_reply *reply, const modexp_request *request) {
    TRY(check_modulus(request->modulus));
    TRY(load());
    uint8_t *out = output(&reply->out, request->modulus.size);
    return TIMED(sc_modexp(out, request->base, request->exponent, request->modulus));
}

sc_status serve_modexp_double(modexp_double_reply *reply, const modexp_double_request *request) {
    TRY(check_modulus(request->modulus));
    TRY(load());
    const sc_power powers[] = {{request->base, request->exponent},
                               {request->base2, request->exponent2}};
    uint8_t *out = output(&reply->out, request->modulus.size);
    return TIMED(sc_modexp_double(out, powers, request->modulus));
}

sc_status serve_modexp_crt(modexp_crt_reply *reply, const modexp_crt_request *request) {
    const sc_crt_key key = {request->modulus, request->e,  request->p,   request->q,
                            request->dp,      request->dq, request->qinv};
    TRY(check_modulus(key.n));
    TRY(check_modulus(key.p));
    TRY(check_modulus(key.q));
    TRY(load());
    uint8_t *out = output(&reply->out, key.n.size);
    return TIMED(sc_modexp_crt(out, request->base, &key));
}

sc_status serve_is_prime(is_prime_reply *reply, const is_prime_request *request) {
    TRY(load());
    bool *out = output(&reply->out, sizeof *out);
    return blame(request->n, TIMED(sc_is_prime(out, request->n, request->rounds)));
}

sc_status serve_dl_pow(dl_pow_reply *reply, const dl_pow_request *request) {
    TRY(load());
    TRY(IMPORT(sc_dl_decode, request->point));
    sc_dl_element *out = output(&reply->out, sizeof *out);
    return TIMED(sc_dl_pow(out, request->scalar.data, request->point.data));
}

sc_status serve_dl_pow_double(dl_pow_double_reply *reply, const dl_pow_double_request *request) {
    TRY(load());
    TRY(IMPORT(sc_dl_decode, request->point));
    TRY(IMPORT(sc_dl_decode, request->point2));
    sc_dl_element *out = output(&reply->out, sizeof *out);
    return TIMED(sc_dl_pow_double(out, request->scalar.data, request->point.data,
                                  request->scalar2.data, request->point2.data));
}
