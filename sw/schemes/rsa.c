/* From A to B:  salt, key and seed are nonces;  sig = A's PSS signature on the digest of A, B and m
 *               send (B's OAEP encryption of key, m and sig sealed under key) */
#include "rsa.h"

#include "envelope.h"
#include "suite.h"

typedef struct {
    struct {
        sc_digest salt, key, seed;
    } nonces;
    sc_digest digest;
    SC_ENCODED(SC_RSA_SIZE) signature;
} session;

static sc_status signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                           const sc_public_key to[], size_t receivers, sc_span message) {
    (void)receivers;
    uint8_t head[SC_RSA_SIZE];
    session s;
    WIPE_ON_RETURN(s);
    TRY(sc_envelope_digest(&s.digest, &sender->public_key, to, message));
    TRY(sc_suite_nonces(&s.nonces, sizeof s.nonces, &sc_rsa, "nonce",
                        SC_FIELDS(SC_FIELD(sender->rsa.p), SC_FIELD(s.digest))));
    TRY(sc_pss_sign(s.signature.bytes, sender, &s.digest, &s.nonces.salt));
    TRY(sc_oaep_encrypt(head, to, &s.nonces.key, &s.nonces.seed));
    return sc_envelope_seal(ciphertext, &sc_rsa, SC_FIELD(head), &s.nonces.key, message,
                            SC_FIELD(s.signature));
}

static sc_status open_envelope(sc_buffer *message, const sc_secret_key *receiver,
                               const sc_public_key *from, const sc_envelope *envelope) {
    session s;
    WIPE_ON_RETURN(s);
    TRY(sc_oaep_decrypt(&s.nonces.key, receiver, envelope->head.data));
    TRY(sc_envelope_open(message, s.signature.bytes, envelope, &s.nonces.key));
    TRY(sc_envelope_digest(&s.digest, from, &receiver->public_key, sc_written(message)));
    return sc_pss_verify(from, &s.digest, s.signature.bytes);
}

static sc_status unsigncrypt(sc_buffer *message, sc_buffer *signature,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext) {
    (void)signature;
    sc_envelope envelope = {.signature_size = SC_RSA_SIZE, .head.size = SC_RSA_SIZE};
    TRY(sc_envelope_unwrap(&envelope, message, &sc_rsa, ciphertext));
    REQUIRE(sc_rsa_is_below(envelope.head.data, &receiver->public_key), SC_NOT_CANONICAL);
    return open_envelope(message, receiver, from, &envelope) == SC_OK ? SC_OK : SC_REJECTED;
}

static const sc_group no_group = {.curve = SC_NO_CURVE, .load = sc_modexp_load};

const sc_scheme sc_rsa = {
    .number = SC_SCHEME_RSA,
    .suite = SC_SHA256_AES,
    .prefix = SC_PREFIX("rsa/sha256-aes/"),
    .group = &no_group,
    .keys = &sc_rsa_keys,
    .max_receivers = 1,
    .signcrypt = signcrypt,
    .unsigncrypt = unsigncrypt,
};
