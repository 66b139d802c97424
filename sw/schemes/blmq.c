/* BLMQ identity-based signatures, in the terms of bureau.h with t = H(ID).
 *
 *     sign:    h = H(g^u, A, m);  S = (u - h) Q_A
 *     verify:  h = H(e(P_A, S) g^h, A, m) */
#include <string.h>

#include "bureau.h"
#include "enrolment.h"
#include "keys.h"
#include "suite.h"

sc_status sc_blmq_public_key(sc_buffer *pk, const sc_authority *authority, sc_span id) {
    pk->size = 0;
    REQUIRE(authority->scheme && authority->scheme->number == SC_SCHEME_BLMQ, SC_WRONG_KIND);
    REQUIRE(id.size <= SC_MAX_ID, SC_TOO_LARGE);
    return sc_wrap_under(pk, authority, SC_KIND_PUBLIC, &id, NULL, 0);
}

static sc_status extract(sc_buffer *sk, sc_buffer *pk, const sc_master *master, sc_span id) {
    const sc_scheme *scheme = master->authority->scheme;
    sc_scalar t;
    sc_g2 Q_A;
    WIPE_ON_RETURN(t);
    WIPE_ON_RETURN(Q_A);
    TRY(SC_H(&t, scheme, "id", id));
    TRY(sc_bureau_secret_point(&Q_A, master, &t));
    TRY(sc_blmq_public_key(pk, master->authority, id));
    return SC_WRAP(sk, scheme, SC_KIND_SECRET, sc_g2_bytes(scheme, &Q_A), sc_written(pk));
}

/* The key's Y is P_A. */
static sc_status import_public(sc_public_key *out, const sc_authority *bureau, sc_span pk) {
    sc_span id;
    sc_scalar t;
    WIPE_ON_RETURN(t);
    TRY(sc_unwrap_under(pk, bureau, SC_KIND_PUBLIC, &id, NULL, 0));
    TRY(SC_H(&t, out->scheme, "id", id));
    TRY(sc_bureau_public_point(&out->Y, bureau, &t));
    out->id_size = id.size;
    return sc_name_by_digest(out, pk);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *bureau, sc_span sk) {
    sc_span Q_A = sc_g2_bytes(bureau->scheme, NULL), pk = SC_REST;
    bool is_genuine = false;
    TRY(SC_UNWRAP(sk, bureau->scheme, SC_KIND_SECRET, &Q_A, &pk));
    TRY(import_public(&out->public_key, bureau, pk));
    TRY(sc_bureau_check(&is_genuine, bureau->scheme, &out->public_key.Y, Q_A));
    memcpy(&out->Q, Q_A.data, Q_A.size);
    return is_genuine ? SC_OK : SC_DAMAGED_KEY;
}

static sc_status challenge(sc_scalar *h, const sc_element *r, const sc_public_key *key, sc_span m) {
    const sc_scheme *scheme = key->scheme;
    return SC_H(h, scheme, "ibs", sc_element_bytes(scheme->group, r), sc_name_of(key), m);
}

static sc_status sign(sc_buffer *signature, const sc_secret_key *key, sc_span message) {
    const sc_public_key *A = &key->public_key;
    const sc_group *gt = A->scheme->group;
    sc_scalar u, h;
    sc_element r;
    sc_g2 S;
    WIPE_ON_RETURN(u);
    WIPE_HELD_ON_RETURN(r, gt);
    TRY(SC_NONCE(&u, A->scheme, "nonce", sc_g2_bytes(A->scheme, &key->Q), sc_name_of(A), message));
    TRY(gt->mul(&r, &u, NULL));
    TRY(challenge(&h, &r, A, message));
    TRY(sc_scalar_mul_sub(&u, gt->order, &h, NULL, &u));
    TRY(sc_g2_mul(&S, A->scheme->pairing, &u, &key->Q));
    return SC_WRAP(signature, A->scheme, SC_KIND_SIGNATURE, sc_scalar_bytes(gt, &h),
                   sc_g2_bytes(A->scheme, &S));
}

static sc_status verify(const sc_public_key *key, sc_span message, sc_span signature) {
    const sc_scheme *scheme = key->scheme;
    sc_span h_in = SC_SCALAR_OF(scheme->group), S = sc_g2_bytes(scheme, NULL);
    sc_scalar h;
    sc_element r;
    WIPE_HELD_ON_RETURN(r, scheme->group);
    TRY(SC_UNWRAP(signature, scheme, SC_KIND_SIGNATURE, &h_in, &S));
    TRY(sc_scalar_decode(&h, scheme->group->order, h_in.data));
    TRY(sc_bureau_recommit(&r, scheme, &key->Y, S, NULL, &h));
    TRY(challenge(&h, &r, key, message));
    return sc_equal(&h, h_in.data, h_in.size) ? SC_OK : SC_REJECTED;
}

static const sc_key_calls keys = {
    .setup = sc_bureau_setup,
    .import_authority = sc_bureau_import_authority,
    .import_master = sc_bureau_import_master,
    .extract = extract,
    .import_public = import_public,
    .import_secret = import_secret,
};

#define BLMQ                                                                                       \
    .number = SC_SCHEME_BLMQ, .suite = SC_SHA256_AES, .prefix = SC_PREFIX("blmq/sha256-aes/"),     \
    .keys = &keys, .sign = sign, .verify = verify

const sc_scheme sc_blmq = {BLMQ, SC_IN_GT(bn254)};
const sc_scheme sc_blmq_bls12_381 = {BLMQ, SC_IN_GT(bls12_381)};
