/* Elliott's signatures and signcryption on E-521, to one receiver or to many. */
#include "keys.h"
#include "qdsa.h"
#include "seg_body.h"

static sc_status signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                           const sc_public_key to[], size_t receivers, sc_span message) {
    sc_name list = {0};
    sc_schnorr_proof signature;
    WIPE_ON_RETURN(list);
    WIPE_HELD_ON_RETURN(signature, to->scheme->group);
    for (size_t i = 0; i < receivers; i++) {
        TRY(sc_seg_list(&list, &to[i]));
    }
    TRY(sc_seg_seal(ciphertext, sizeof(sc_header), &signature, sender, &list, to, receivers,
                    message));
    return SC_WRAP(ciphertext, to->scheme, SC_KIND_CIPHERTEXT, sc_after_header(ciphertext));
}

/* The encoding of W = 4 x R. The cofactor clears whatever R has of small order, even on the twist.
 */
static sc_status agree(sc_e521_point *W, const sc_secret_key *key, const uint8_t *R) {
    const sc_group *group = key->public_key.scheme->group;
    const sc_e521_scalar *x = (const void *)&key->x;
    if (group == &sc_e521_line) {
        TRY(sc_e521_ladder_cofactor(&W->x, x, R));
    } else {
        TRY(sc_e521_decode_on_curve(W, R));
        TRY(sc_e521_mul_cofactor(W, x, W));
    }
    REQUIRE(!group->is_identity(W), SC_REJECTED);
    return sc_group_encode(W, group);
}

static sc_status open_from_anyone(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                                  const sc_secret_key *receiver, const sc_public_key *from,
                                  sc_span ciphertext) {
    sc_span rest = SC_REST;
    sc_seg_body body;
    sc_e521_point W;
    WIPE_ON_RETURN(W);
    TRY(SC_UNWRAP(ciphertext, receiver->public_key.scheme, SC_KIND_CIPHERTEXT, &rest));
    TRY(sc_seg_parse(&body, rest));
    TRY(agree(&W, receiver, body.R));
    return sc_seg_open(message, signature, sender, &receiver->public_key, from, &W, &body);
}

static sc_status unsigncrypt(sc_buffer *message, sc_buffer *signature,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext) {
    return open_from_anyone(message, signature, NULL, receiver, from, ciphertext);
}

sc_status sc_seg_unsigncrypt(sc_buffer *message, sc_buffer *signature, sc_buffer *sender,
                             const sc_secret_key *receiver, const sc_public_key *from,
                             sc_span ciphertext) {
    const sc_scheme *scheme = receiver->public_key.scheme;
    sc_empty(message), sc_empty(signature), sc_empty(sender);
    REQUIRE(scheme && scheme->unsigncrypt == unsigncrypt, SC_WRONG_KIND);
    REQUIRE(!from || from->scheme == scheme, SC_WRONG_KIND);
    const sc_status status =
        open_from_anyone(message, signature, sender, receiver, from, ciphertext);
    return sc_settle(message, sc_settle(signature, sc_settle(sender, status)));
}

const sc_scheme sc_schnorr_e521 = {
    .number = SC_SCHEME_SCHNORR_E521,
    .suite = SC_KMAC,
    .prefix = SC_PREFIX("schnorr_e521/kmac/"),
    .group = &sc_e521_group,
    .keys = &sc_plain_keys,
    .sign = sc_schnorr_sign_long,
    .verify = sc_schnorr_verify_long,
};

const sc_scheme sc_seg = {
    .number = SC_SCHEME_SEG,
    .suite = SC_KMAC,
    .prefix = SC_PREFIX("seg/kmac/"),
    .group = &sc_e521_group,
    .keys = &sc_plain_keys,
    .sign = sc_schnorr_sign_long,
    .verify = sc_schnorr_verify_long,
    .max_receivers = SC_SEG_MAX_RECEIVERS,
    .signcrypt = signcrypt,
    .unsigncrypt = unsigncrypt,
};

const sc_scheme sc_kummer_seg = {
    .number = SC_SCHEME_KUMMER_SEG,
    .suite = SC_KMAC,
    .prefix = SC_PREFIX("kummer_seg/kmac/"),
    .group = &sc_e521_line,
    .keys = &sc_plain_keys,
    .sign = sc_qdsa_sign,
    .verify = sc_qdsa_verify,
    .max_receivers = SC_SEG_MAX_RECEIVERS,
    .signcrypt = signcrypt,
    .unsigncrypt = unsigncrypt,
};
