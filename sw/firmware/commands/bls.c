#include "bls.h"

#include "commands.h"

static sc_status import(sc_bls_key *out, sc_span key) {
    return blame(key, IMPORTED(sc_bls_import_key(out, key.data)));
}

static sc_status import_all(sc_bls_key **out, span_list keys) {
    *out = scratch(keys.count * sizeof **out);
    for (size_t i = 0; i < keys.count; i++) {
        TRY(import(*out + i, keys.items[i]));
    }
    return SC_OK;
}

/* The keys have passed their import, so all that can still be wrong with them is their sum. */
static sc_status verdict(sc_span *out, sc_span signature, sc_status status) {
    output(out, 0);
    return status == SC_CANCELLING_KEYS ? status : blame(signature, status);
}

sc_status serve_bls_keygen(bls_keygen_reply *reply, const bls_keygen_request *request) {
    const sc_span seed = request->seed;
    TRY(IMPORTED(sc_bls_load()));
    uint8_t *sk = output(&reply->sk, SC_BLS_SECRET_SIZE);
    uint8_t *pk = output(&reply->pk, SC_BLS_PUBLIC_SIZE);
    return TIMED(seed.data ? sc_bls_derive_key(sk, pk, seed.data, seed.size)
                           : sc_bls_keygen(sk, pk));
}

sc_status serve_bls_public_key(bls_public_key_reply *reply, const bls_public_key_request *request) {
    TRY(IMPORTED(sc_bls_load()));
    uint8_t *pk = output(&reply->pk, SC_BLS_PUBLIC_SIZE);
    return blame(request->sk, TIMED(sc_bls_public_key(pk, request->sk.data)));
}

sc_status serve_bls_sign(bls_sign_reply *reply, const bls_sign_request *request) {
    const sc_span sk = request->sk, msg = request->msg;
    TRY(IMPORTED(sc_bls_load()));
    uint8_t *out = output(&reply->out, SC_BLS_SIGNATURE_SIZE);
    return blame(sk, TIMED(sc_bls_sign(out, sk.data, msg.data, msg.size)));
}

sc_status serve_bls_verify(bls_verify_reply *reply, const bls_verify_request *request) {
    const sc_span msg = request->msg, sig = request->sig;
    sc_bls_key key;
    TRY(import(&key, request->pk));
    return verdict(&reply->out, sig, TIMED(sc_bls_verify(&key, msg.data, msg.size, sig.data)));
}

sc_status serve_bls_pop_prove(bls_pop_prove_reply *reply, const bls_pop_prove_request *request) {
    TRY(IMPORTED(sc_bls_load()));
    uint8_t *out = output(&reply->out, SC_BLS_SIGNATURE_SIZE);
    return blame(request->sk, TIMED(sc_bls_pop_prove(out, request->sk.data)));
}

sc_status serve_bls_pop_verify(bls_pop_verify_reply *reply, const bls_pop_verify_request *request) {
    sc_bls_key key;
    TRY(import(&key, request->pk));
    return verdict(&reply->out, request->sig, TIMED(sc_bls_pop_verify(&key, request->sig.data)));
}

sc_status serve_bls_aggregate(bls_aggregate_reply *reply, const bls_aggregate_request *request) {
    const span_list sigs = request->sigs;
    TRY(IMPORTED(sc_bls_load()));
    sc_bls_signature *points = scratch(sigs.count * sizeof *points);
    for (size_t i = 0; i < sigs.count; i++) {
        TRY(blame(sigs.items[i], TIMED(sc_bls_g2_decompress(&points[i], sigs.items[i].data))));
    }
    uint8_t *out = output(&reply->out, SC_BLS_SIGNATURE_SIZE);
    return TIMED(sc_bls_aggregate(out, points, sigs.count));
}

sc_status serve_bls_aggregate_keys(bls_aggregate_keys_reply *reply,
                                   const bls_aggregate_keys_request *request) {
    sc_bls_key *keys = NULL, sum;
    TRY(import_all(&keys, request->pks));
    TRY(TIMED(sc_bls_aggregate_keys(&sum, keys, request->pks.count)));
    sc_bls_g1_compress(output(&reply->pk, SC_BLS_PUBLIC_SIZE), &sum);
    return SC_OK;
}

sc_status serve_bls_fast_aggregate_verify(bls_fast_aggregate_verify_reply *reply,
                                          const bls_fast_aggregate_verify_request *request) {
    const sc_span msg = request->msg, sig = request->sig;
    const size_t count = request->pks.count;
    sc_bls_key *keys = NULL;
    TRY(import_all(&keys, request->pks));
    return verdict(&reply->out, sig,
                   TIMED(sc_bls_fast_aggregate_verify(keys, count, msg.data, msg.size, sig.data)));
}

sc_status serve_bls_aggregate_verify(bls_aggregate_verify_reply *reply,
                                     const bls_aggregate_verify_request *request) {
    const span_list msgs = request->msgs;
    const sc_span sig = request->sig;
    REQUIRE(msgs.count == request->pks.count, SC_WRONG_COUNT);
    sc_bls_key *keys = NULL;
    TRY(import_all(&keys, request->pks));
    sc_bls_pair *work = scratch((msgs.count + 1) * sizeof *work);
    return verdict(&reply->out, sig,
                   TIMED(sc_bls_aggregate_verify(work, keys, msgs.items, msgs.count, sig.data)));
}

sc_status serve_bls_hash_to_g2(bls_hash_to_g2_reply *reply, const bls_hash_to_g2_request *request) {
    TRY(IMPORTED(sc_bls_load()));
    sc_g2 *out = output(&reply->out, sizeof *out);
    return TIMED(sc_bls_hash_to_g2(out, request->dst, request->msg));
}
