#include "schnorr.h"

#include "object.h"
#include "suite.h"

const sc_schnorr sc_schnorr_short = {.nonce = "nonce", .challenge = "sig"};
const sc_schnorr sc_schnorr_long = {.nonce = "nonce", .challenge = "h", .adds = true};

static sc_status challenge(sc_scalar *h, const sc_schnorr *kind, const sc_scheme *scheme,
                           const void *R, const sc_span fields[], size_t count) {
    sc_span all[SC_MAX_FIELDS];
    TRY(sc_prepend(all, sc_element_bytes(scheme->group, R), fields, count));
    return sc_suite_h(h, scheme, kind->challenge, all, count + 1);
}

sc_status sc_schnorr_prove(sc_schnorr_proof *out, const sc_schnorr *kind, const sc_scheme *scheme,
                           const sc_scalar *x, const sc_span fields[], size_t count) {
    const sc_group *group = scheme->group;
    sc_span all[SC_MAX_FIELDS];
    TRY(sc_prepend(all, sc_scalar_bytes(group, x), fields, count));
    TRY(sc_suite_nonce(&out->r, scheme, kind->nonce, all, count + 1));
    return sc_schnorr_respond(out, kind, scheme, x, fields, count);
}

sc_status sc_schnorr_respond(sc_schnorr_proof *out, const sc_schnorr *kind, const sc_scheme *scheme,
                             const sc_scalar *x, const sc_span fields[], size_t count) {
    const sc_group *group = scheme->group;
    TRY(sc_group_mul_encoded(&out->R, group, &out->r, NULL));
    TRY(challenge(&out->h, kind, scheme, &out->R, fields, count));
    return (kind->adds ? sc_scalar_mul_add : sc_scalar_mul_sub)(&out->z, group->order, x, &out->h,
                                                                &out->r);
}

/* Checking wipes too: a signature inside a ciphertext is secret. */
typedef struct {
    sc_scalar h, z, signed_h;
    sc_element R;
} check;

/* R = z G + h Y, or z G - h Y. */
static sc_status recommit(check *c, const sc_schnorr *kind, const sc_group *group,
                          const sc_element *Y, const uint8_t *z) {
    TRY(sc_scalar_decode(&c->z, group->order, z));
    if (kind->adds) {
        TRY(sc_scalar_mul_sub(&c->signed_h, group->order, &c->h, NULL, NULL));
    }
    return group->mul_double(&c->R, &c->z, kind->adds ? &c->signed_h : &c->h, Y);
}

sc_status sc_schnorr_check(const sc_schnorr *kind, const sc_scheme *scheme, const sc_element *Y,
                           const uint8_t *h, const uint8_t *z, const sc_span fields[],
                           size_t count) {
    const sc_group *group = scheme->group;
    check c;
    WIPE_HELD_ON_RETURN(c, group);
    TRY(sc_scalar_decode(&c.h, group->order, h));
    TRY(recommit(&c, kind, group, Y, z));
    TRY(sc_group_encode(&c.R, group));
    TRY(challenge(&c.h, kind, scheme, &c.R, fields, count));
    return sc_equal(&c.h, h, group->order->size) ? SC_OK : SC_REJECTED;
}

/* R needs no decoding: only the one encoding of an element of the group can be equal. */
sc_status sc_schnorr_check_long(const sc_schnorr *kind, const sc_scheme *scheme,
                                const sc_element *Y, const uint8_t *R, const uint8_t *z,
                                const sc_span fields[], size_t count) {
    const sc_group *group = scheme->group;
    check c;
    WIPE_HELD_ON_RETURN(c, group);
    TRY(challenge(&c.h, kind, scheme, R, fields, count));
    TRY(recommit(&c, kind, group, Y, z));
    REQUIRE(!group->is_identity(&c.R), SC_REJECTED);
    TRY(sc_group_encode(&c.R, group));
    return sc_equal(&c.R, R, group->element_size) ? SC_OK : SC_REJECTED;
}

/* ---- Signatures ---- */

static sc_status sign(sc_buffer *signature, const sc_schnorr *kind, const sc_secret_key *key,
                      sc_span message) {
    const sc_scheme *scheme = key->public_key.scheme;
    const sc_group *group = scheme->group;
    sc_schnorr_proof proof;
    WIPE_HELD_ON_RETURN(proof, group);
    TRY(sc_schnorr_prove(&proof, kind, scheme, &key->x,
                         SC_FIELDS(sc_name_of(&key->public_key), message)));
    const sc_span first = kind == &sc_schnorr_long ? sc_element_bytes(group, &proof.R)
                                                   : sc_scalar_bytes(group, &proof.h);
    return SC_WRAP(signature, scheme, SC_KIND_SIGNATURE, first, sc_scalar_bytes(group, &proof.z));
}

sc_status sc_schnorr_sign(sc_buffer *signature, const sc_secret_key *key, sc_span message) {
    return sign(signature, &sc_schnorr_short, key, message);
}

sc_status sc_schnorr_sign_long(sc_buffer *signature, const sc_secret_key *key, sc_span message) {
    return sign(signature, &sc_schnorr_long, key, message);
}

sc_status sc_schnorr_verify(const sc_public_key *key, sc_span message, sc_span signature) {
    sc_span h = SC_SCALAR_OF(key->scheme->group), z = h;
    TRY(SC_UNWRAP(signature, key->scheme, SC_KIND_SIGNATURE, &h, &z));
    return sc_schnorr_check(&sc_schnorr_short, key->scheme, &key->Y, h.data, z.data,
                            SC_FIELDS(sc_name_of(key), message));
}

sc_status sc_schnorr_verify_long(const sc_public_key *key, sc_span message, sc_span signature) {
    sc_span R = SC_ELEMENT_OF(key->scheme->group), z = SC_SCALAR_OF(key->scheme->group);
    TRY(SC_UNWRAP(signature, key->scheme, SC_KIND_SIGNATURE, &R, &z));
    return sc_schnorr_check_long(&sc_schnorr_long, key->scheme, &key->Y, R.data, z.data,
                                 SC_FIELDS(sc_name_of(key), message));
}
