/* From A to B:  sig = A's signature on A, B and m;  v a nonce;  E = v G;  key = X(v Y_B, E, A, B)
 *               send (E, m and sig sealed under key)
 * B opens it with x_B E in the place of v Y_B, and verifies sig. */
#include <string.h>

#include "envelope.h"
#include "keys.h"
#include "schnorr.h"
#include "suite.h"
#include "weierstrass.h"

typedef struct {
    const sc_scheme *scheme;
    const sc_public_key *A, *B;
    sc_scalar nonce;
    sc_digest digest, key;
    sc_digest sig[2]; /* two scalars, in each of the four schemes */
    sc_element K;
} session;

/* ---- The signatures ---- */

/* Null in the two schemes with Schnorr's. */
static const sc_dsa *dsa_of(const sc_scheme *scheme) {
    if (scheme == &sc_elgamal_ecdsa) {
        return &sc_p256.dsa;
    }
    return scheme == &sc_elgamal_dsa ? &sc_dl_dsa : NULL;
}

static sc_status sign_dsa(session *s, const sc_dsa *dsa, const sc_scalar *x, sc_span m) {
    const sc_span digest = SC_FIELD(s->digest);
    TRY(sc_envelope_digest(&s->digest, s->A, s->B, m));
    TRY(SC_NONCE(&s->nonce, s->scheme, "nonce", sc_scalar_bytes(s->scheme->group, x), digest));
    return sc_dsa_sign_with((uint8_t *)s->sig, dsa, x, digest, &s->nonce);
}

static sc_status verify_dsa(session *s, const sc_dsa *dsa, sc_span m) {
    TRY(sc_envelope_digest(&s->digest, s->A, s->B, m));
    return sc_dsa_verify(dsa, &s->A->Y, SC_FIELD(s->digest), (uint8_t *)s->sig);
}

static sc_status sign_schnorr(session *s, const sc_scalar *x, sc_span m) {
    sc_schnorr_proof proof;
    WIPE_HELD_ON_RETURN(proof, s->scheme->group);
    TRY(sc_schnorr_prove(&proof, &sc_schnorr_short, s->scheme, x,
                         SC_FIELDS(sc_name_of(s->A), sc_name_of(s->B), m)));
    memcpy(&s->sig[0], &proof.h, sizeof *s->sig);
    memcpy(&s->sig[1], &proof.z, sizeof *s->sig);
    return SC_OK;
}

static sc_status verify_schnorr(const session *s, sc_span m) {
    return sc_schnorr_check(&sc_schnorr_short, s->scheme, &s->A->Y, s->sig[0].bytes,
                            s->sig[1].bytes, SC_FIELDS(sc_name_of(s->A), sc_name_of(s->B), m));
}

/* ---- The key. On P-256, E travels in its short form. ---- */

static sc_span sent_form(const sc_group *group, const sc_element *E) {
    return (sc_span){E, group == &sc_p256_group ? SC_CURVE_COMPRESSED_SIZE : group->element_size};
}

static sc_status make_ephemeral(sc_element *E, const sc_group *group, const sc_scalar *v) {
    TRY(group->mul(E, v, NULL));
    return group == &sc_p256_group ? sc_curve_compress(E->bytes, E) : SC_OK;
}

static sc_status decode_ephemeral(sc_element *E, const sc_group *group, const uint8_t *in) {
    return group == &sc_p256_group ? sc_curve_decompress(E, &sc_p256, in)
                                   : sc_group_decode(E, group, in);
}

static sc_status derive_key(session *s, const sc_scalar *k, const sc_element *P, sc_span E) {
    const sc_group *group = s->scheme->group;
    TRY(sc_group_mul_encoded(&s->K, group, k, P));
    return SC_X(&s->key, s->scheme, "kem", sc_element_bytes(group, &s->K), E, sc_name_of(s->A),
                sc_name_of(s->B));
}

/* ---- The schemes ---- */

static sc_status signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                           const sc_public_key to[], size_t receivers, sc_span message) {
    (void)receivers;
    const sc_scheme *scheme = to->scheme;
    const sc_group *group = scheme->group;
    const sc_dsa *dsa = dsa_of(scheme);
    const sc_scalar *x = &sender->x;
    sc_element E;
    session s;
    WIPE_HELD_ON_RETURN(E, group);
    WIPE_HELD_ON_RETURN(s, group);
    s.scheme = scheme, s.A = &sender->public_key, s.B = to;

    TRY(dsa ? sign_dsa(&s, dsa, x, message) : sign_schnorr(&s, x, message));
    TRY(SC_NONCE(&s.nonce, scheme, "kem-nonce", sc_scalar_bytes(group, x), SC_FIELD(s.sig)));
    TRY(make_ephemeral(&E, group, &s.nonce));
    const sc_span head = sent_form(group, &E);
    TRY(derive_key(&s, &s.nonce, &to->Y, head));
    return sc_envelope_seal(ciphertext, scheme, head, &s.key, message, SC_FIELD(s.sig));
}

static sc_status open_envelope(sc_buffer *message, const sc_secret_key *receiver,
                               const sc_public_key *from, const sc_envelope *envelope,
                               const sc_element *E) {
    const sc_dsa *dsa = dsa_of(from->scheme);
    session s;
    WIPE_HELD_ON_RETURN(s, from->scheme->group);
    s.scheme = from->scheme, s.A = from, s.B = &receiver->public_key;

    TRY(derive_key(&s, &receiver->x, E, envelope->head));
    TRY(sc_envelope_open(message, (uint8_t *)s.sig, envelope, &s.key));
    return dsa ? verify_dsa(&s, dsa, sc_written(message)) : verify_schnorr(&s, sc_written(message));
}

static sc_status unsigncrypt(sc_buffer *message, sc_buffer *signature,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext) {
    (void)signature;
    const sc_group *group = from->scheme->group;
    sc_envelope envelope = {.signature_size = SC_DSA_SIGNATURE_SIZE,
                            .head = sent_form(group, NULL)};
    sc_element E;
    WIPE_HELD_ON_RETURN(E, group);
    TRY(sc_envelope_unwrap(&envelope, message, from->scheme, ciphertext));
    TRY(decode_ephemeral(&E, group, envelope.head.data));
    return open_envelope(message, receiver, from, &envelope, &E) == SC_OK ? SC_OK : SC_REJECTED;
}

#define ELGAMAL(name, scheme_number, its_group)                                                    \
    const sc_scheme sc_##name = {                                                                  \
        .number = (scheme_number),                                                                 \
        .suite = SC_SHA256_AES,                                                                    \
        .prefix = SC_PREFIX(#name "/sha256-aes/"),                                                 \
        .group = &(its_group),                                                                     \
        .keys = &sc_plain_keys,                                                                    \
        .max_receivers = 1,                                                                        \
        .signcrypt = signcrypt,                                                                    \
        .unsigncrypt = unsigncrypt,                                                                \
    }

ELGAMAL(elgamal_dsa, SC_SCHEME_ELGAMAL_DSA, sc_dl_group);
ELGAMAL(elgamal_schnorr, SC_SCHEME_ELGAMAL_SCHNORR, sc_dl_group);
ELGAMAL(elgamal_ecdsa, SC_SCHEME_ELGAMAL_ECDSA, sc_p256_group);
ELGAMAL(elgamal_ecschnorr, SC_SCHEME_ELGAMAL_ECSCHNORR, sc_p256_group);
