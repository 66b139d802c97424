/* Certificateless signcryption (Barreto et al.): Zheng's in GT, on keys that show that the bureau
 * enrolled them. In the terms of bureau.h, with y = g^x and t = H(y, ID):
 *
 *     the public key is (y, h, T):  h = H(g^u, y, ID);  T = (u - x h) Q_A
 *     it is valid if                h = H(e(P_A, T) y^h, y, ID) */
#include <string.h>

#include "bureau.h"
#include "enrolment.h"
#include "keys.h"
#include "suite.h"
#include "zheng.h"

static sc_status public_point(sc_g1 *P_A, const sc_authority *bureau, sc_span y, sc_span id) {
    sc_scalar t;
    WIPE_ON_RETURN(t);
    TRY(SC_H(&t, bureau->scheme, "cl-id", y, id));
    return sc_bureau_public_point(P_A, bureau, &t);
}

static sc_status issue(sc_buffer *issued, const sc_master *master, sc_span request) {
    const sc_authority *bureau = master->authority;
    const sc_scheme *scheme = bureau->scheme;
    sc_span y = SC_ELEMENT_OF(scheme->group), id;
    sc_scalar t;
    sc_element checked;
    sc_g2 Q_A;
    WIPE_ON_RETURN(t);
    WIPE_ON_RETURN(Q_A);
    TRY(SC_UNWRAP_UNDER(request, bureau, SC_KIND_REQUEST, &id, &y));
    TRY(sc_group_decode(&checked, scheme->group, y.data));
    TRY(SC_H(&t, scheme, "cl-id", y, id));
    TRY(sc_bureau_secret_point(&Q_A, master, &t));
    return SC_WRAP_UNDER(issued, bureau, SC_KIND_ISSUED, NULL, sc_g2_bytes(scheme, &Q_A));
}

static sc_status write_public(sc_buffer *pk, const sc_applicant *user, sc_span Q_A) {
    const sc_scheme *scheme = user->authority->scheme;
    const sc_group *gt = scheme->group;
    sc_scalar u, h;
    sc_element r;
    sc_g2 T;
    WIPE_ON_RETURN(u);
    WIPE_HELD_ON_RETURN(r, gt);
    WIPE_ON_RETURN(T);
    TRY(SC_NONCE(&u, scheme, "pk-nonce", sc_scalar_bytes(gt, &user->x), Q_A, user->Y, user->id));
    TRY(gt->mul(&r, &u, NULL));
    TRY(SC_H(&h, scheme, "pk", sc_element_bytes(gt, &r), user->Y, user->id));
    TRY(sc_scalar_mul_sub(&u, gt->order, &user->x, &h, &u));
    memcpy(&T, Q_A.data, Q_A.size);
    TRY(sc_g2_mul(&T, scheme->pairing, &u, &T));
    return SC_WRAP_UNDER(pk, user->authority, SC_KIND_PUBLIC, &user->id, user->Y,
                         sc_scalar_bytes(gt, &h), sc_g2_bytes(scheme, &T));
}

static sc_status accept(sc_buffer *sk, sc_buffer *pk, const sc_applicant *user, sc_span issued) {
    const sc_scheme *scheme = user->authority->scheme;
    sc_span Q_A = sc_g2_bytes(scheme, NULL);
    sc_g1 P_A;
    WIPE_ON_RETURN(P_A);
    bool is_genuine = false;
    TRY(SC_UNWRAP_UNDER(issued, user->authority, SC_KIND_ISSUED, NULL, &Q_A));
    TRY(public_point(&P_A, user->authority, user->Y, user->id));
    TRY(sc_bureau_check(&is_genuine, scheme, &P_A, Q_A));
    REQUIRE(is_genuine, SC_REJECTED);
    TRY(write_public(pk, user, Q_A));
    return SC_WRAP(sk, scheme, SC_KIND_SECRET, sc_scalar_bytes(scheme->group, &user->x),
                   sc_written(pk));
}

static sc_status validate(sc_public_key *out, const sc_authority *bureau, sc_span pk) {
    const sc_scheme *scheme = out->scheme;
    const sc_group *gt = scheme->group;
    sc_span y = SC_ELEMENT_OF(gt), h_in = SC_SCALAR_OF(gt), T = sc_g2_bytes(scheme, NULL);
    sc_span id;
    sc_scalar h;
    sc_g1 P_A;
    sc_element r;
    WIPE_ON_RETURN(P_A);
    WIPE_HELD_ON_RETURN(r, gt);
    TRY(SC_UNWRAP_UNDER(pk, bureau, SC_KIND_PUBLIC, &id, &y, &h_in, &T));
    TRY(sc_group_decode(&out->Y, gt, y.data));
    TRY(sc_scalar_decode(&h, gt->order, h_in.data));
    TRY(public_point(&P_A, bureau, y, id));
    TRY(sc_bureau_recommit(&r, scheme, &P_A, T, &out->Y, &h));
    TRY(SC_H(&h, scheme, "pk", sc_element_bytes(gt, &r), y, id));
    REQUIRE(sc_equal(&h, h_in.data, h_in.size), SC_REJECTED);
    out->id_size = id.size;
    return sc_name_by_digest(out, pk);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *bureau, sc_span sk) {
    const sc_group *gt = bureau->scheme->group;
    sc_span x = SC_SCALAR_OF(gt), pk = SC_REST;
    sc_element y;
    WIPE_HELD_ON_RETURN(y, gt);
    TRY(SC_UNWRAP(sk, bureau->scheme, SC_KIND_SECRET, &x, &pk));
    TRY(validate(&out->public_key, bureau, pk));
    return sc_decode_pair(&out->x, &y, gt, x, sc_element_bytes(gt, &out->public_key.Y));
}

static const sc_key_calls keys = {
    .setup = sc_bureau_setup,
    .import_authority = sc_bureau_import_authority,
    .import_master = sc_bureau_import_master,
    .issue = issue,
    .accept = accept,
    .import_public = validate,
    .import_secret = import_secret,
};

#define CLSC                                                                                       \
    .number = SC_SCHEME_CLSC, .suite = SC_SHA256_AES, .prefix = SC_PREFIX("clsc/sha256-aes/"),     \
    .keys = &keys, SC_ZHENG

const sc_scheme sc_clsc = {CLSC, SC_IN_GT(bn254)};
const sc_scheme sc_clsc_bls12_381 = {CLSC, SC_IN_GT(bls12_381)};
