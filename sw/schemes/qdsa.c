/* r a nonce;  R = r G;  h = even(H(R, A, m));  z = even(r + x h);  R must be z G + h V or z G - h V
 *
 * The line cannot tell a scalar from its negative, so only the even one of the two counts. */
#include "qdsa.h"

#include "keys.h"
#include "suite.h"

static sc_status make_even(sc_scalar *a) {
    sc_scalar negative;
    WIPE_ON_RETURN(negative);
    TRY(sc_scalar_mul_sub(&negative, &sc_e521_order, a, NULL, NULL));
    copy_if(a->bytes[0] & 1, a->bytes, negative.bytes, SC_E521_SIZE);
    return SC_OK;
}

static sc_status challenge(sc_scalar *h, const sc_public_key *key, const void *R, sc_span message) {
    TRY(SC_H(h, key->scheme, "h", {R, SC_E521_SIZE}, sc_name_of(key), message));
    return make_even(h);
}

sc_status sc_qdsa_respond(sc_schnorr_proof *proof, const sc_secret_key *key, sc_span message) {
    TRY(sc_e521_line.mul(&proof->R, &proof->r, NULL));
    TRY(challenge(&proof->h, &key->public_key, &proof->R, message));
    TRY(sc_scalar_mul_add(&proof->z, &sc_e521_order, &key->x, &proof->h, &proof->r));
    return make_even(&proof->z);
}

/* R needs no check of its order: with z G and h V in the group, so is any R that passes. */
sc_status sc_qdsa_check(const sc_public_key *key, sc_span message, const uint8_t *R,
                        const uint8_t *z) {
    struct {
        sc_scalar h, z;
    } c;
    WIPE_ON_RETURN(c);
    TRY(sc_scalar_decode(&c.z, &sc_e521_order, z));
    REQUIRE(!(c.z.bytes[0] & 1) && !sc_group_is_zero(&sc_e521_line, &c.z), SC_REJECTED);
    TRY(challenge(&c.h, key, R, message));
    return sc_e521_ladder_verify(R, (void *)&c.z, (void *)&c.h, (const void *)&key->Y);
}

sc_status sc_qdsa_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message) {
    const sc_public_key *signer = &key->public_key;
    sc_schnorr_proof proof;
    WIPE_HELD_ON_RETURN(proof, signer->scheme->group);
    TRY(SC_NONCE(&proof.r, signer->scheme, "nonce", {&key->x, SC_E521_SIZE}, sc_name_of(signer),
                 message));
    TRY(sc_qdsa_respond(&proof, key, message));
    return SC_WRAP(signature, signer->scheme, SC_KIND_SIGNATURE, {&proof.R, SC_E521_SIZE},
                   {&proof.z, SC_E521_SIZE});
}

sc_status sc_qdsa_verify(const sc_public_key *key, sc_span message, sc_span signature) {
    sc_span R = {NULL, SC_E521_SIZE}, z = R;
    TRY(SC_UNWRAP(signature, key->scheme, SC_KIND_SIGNATURE, &R, &z));
    return sc_qdsa_check(key, message, R.data, z.data);
}

const sc_scheme sc_qdsa = {
    .number = SC_SCHEME_QDSA,
    .suite = SC_KMAC,
    .prefix = SC_PREFIX("qdsa/kmac/"),
    .group = &sc_e521_line,
    .keys = &sc_plain_keys,
    .sign = sc_qdsa_sign,
    .verify = sc_qdsa_verify,
};
