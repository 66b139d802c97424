#include "commands.h"

sc_status serve_sha1(sha1_reply *reply, const sha1_request *request) {
    uint8_t *out = output(&reply->out, 20);
    return TIMED(sc_sha1(out, request->msg.data, request->msg.size));
}

sc_status serve_sha256(sha256_reply *reply, const sha256_request *request) {
    uint8_t *out = output(&reply->out, 32);
    return TIMED(sc_sha256(out, request->msg.data, request->msg.size));
}

sc_status serve_hmac_sha256(hmac_sha256_reply *reply, const hmac_sha256_request *request) {
    const sc_span key = request->key;
    uint8_t *out = output(&reply->out, 32);
    return TIMED(sc_hmac_sha256(out, key.data, key.size, request->msg.data, request->msg.size));
}

sc_status serve_keccak(keccak_reply *reply, const keccak_request *request) {
    const sc_keccak function = {*request->subject, request->key, request->custom};
    const size_t size = request->len ? request->len : sc_keccak_digest_size(function.kind);
    uint8_t *out = output(&reply->out, size);
    return TIMED(sc_keccak_gather(out, NULL, size, &function, &request->msg, 1));
}

/* Ciphers work in place, which halves the memory to wipe. */
static void *in_place(sc_span *slot, sc_span msg) {
    *slot = msg;
    return (void *)msg.data;
}

static sc_status run_aes(__typeof__(&sc_aes_ctr) mode, sc_span *out, sc_span key, sc_span iv,
                         sc_span msg) {
    void *text = in_place(out, msg);
    return TIMED(mode(text, key.data, key.size, iv.data, text, msg.size));
}

static sc_status run_tdes(__typeof__(&sc_tdes_cbc_encrypt) mode, sc_span *out, sc_span key,
                          sc_span iv, sc_span msg) {
    void *text = in_place(out, msg);
    return TIMED(mode(text, key.data, iv.data, text, msg.size));
}

sc_status serve_aes_ctr(aes_ctr_reply *reply, const aes_ctr_request *request) {
    return run_aes(sc_aes_ctr, &reply->out, request->key, request->iv, request->msg);
}

sc_status serve_aes_cbc_encrypt(aes_cbc_encrypt_reply *reply,
                                const aes_cbc_encrypt_request *request) {
    return run_aes(sc_aes_cbc_encrypt, &reply->out, request->key, request->iv, request->msg);
}

sc_status serve_aes_cbc_decrypt(aes_cbc_decrypt_reply *reply,
                                const aes_cbc_decrypt_request *request) {
    return run_aes(sc_aes_cbc_decrypt, &reply->out, request->key, request->iv, request->msg);
}

sc_status serve_aes_gcm_encrypt(aes_gcm_encrypt_reply *reply,
                                const aes_gcm_encrypt_request *request) {
    const sc_span key = request->key, msg = request->msg;
    void *out = output(&reply->out, msg.size + SC_GCM_TAG_SIZE);
    return TIMED(sc_aes_gcm_encrypt(out, key.data, key.size, request->iv.data, request->aad,
                                    msg.data, msg.size));
}

sc_status serve_aes_gcm_decrypt(aes_gcm_decrypt_reply *reply,
                                const aes_gcm_decrypt_request *request) {
    const sc_span key = request->key, msg = request->msg;
    void *text = in_place(&reply->out, (sc_span){msg.data, msg.size - SC_GCM_TAG_SIZE});
    return TIMED(sc_aes_gcm_decrypt(text, key.data, key.size, request->iv.data, request->aad, text,
                                    msg.size));
}

sc_status serve_tdes_cbc_encrypt(tdes_cbc_encrypt_reply *reply,
                                 const tdes_cbc_encrypt_request *request) {
    return run_tdes(sc_tdes_cbc_encrypt, &reply->out, request->key, request->iv, request->msg);
}

sc_status serve_tdes_cbc_decrypt(tdes_cbc_decrypt_reply *reply,
                                 const tdes_cbc_decrypt_request *request) {
    return run_tdes(sc_tdes_cbc_decrypt, &reply->out, request->key, request->iv, request->msg);
}
