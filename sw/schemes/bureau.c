#include "bureau.h"

#include <string.h>

#include "object.h"

/* Out of line, or a word of the point could stay in a register that the next call saves. */
static __attribute__((noinline)) sc_status refuse_identity(const void *P, size_t size) {
    return sc_words_are_zero(P, size) ? SC_IDENTITY : SC_OK;
}

sc_status sc_bureau_setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    sc_scalar s;
    sc_g1 Ppub;
    WIPE_ON_RETURN(s);
    TRY(sc_group_draw(&s, scheme->group));
    TRY(sc_g1_mul(&Ppub, scheme->pairing, &s, NULL));
    TRY(SC_WRAP(pk, scheme, SC_KIND_AUTHORITY_PUBLIC, {&Ppub, scheme->pairing->g1_size}));
    return SC_WRAP(sk, scheme, SC_KIND_AUTHORITY_SECRET, sc_scalar_bytes(scheme->group, &s));
}

sc_status sc_bureau_import_authority(sc_authority *out) {
    const sc_pairing_curve *curve = out->scheme->pairing;
    sc_span Ppub = {NULL, curve->g1_size};
    TRY(SC_UNWRAP(out->bytes, out->scheme, SC_KIND_AUTHORITY_PUBLIC, &Ppub));
    TRY(sc_g1_decode(&out->P, curve, Ppub.data));
    return refuse_identity(&out->P, Ppub.size);
}

sc_status sc_bureau_import_master(sc_master *out) {
    const sc_authority *bureau = out->authority;
    const sc_pairing_curve *curve = bureau->scheme->pairing;
    sc_span s = SC_SCALAR_OF(bureau->scheme->group);
    sc_g1 Ppub;
    WIPE_ON_RETURN(Ppub);
    TRY(SC_UNWRAP(out->bytes, bureau->scheme, SC_KIND_AUTHORITY_SECRET, &s));
    TRY(sc_scalar_decode(&out->s, curve->order, s.data));
    TRY(sc_g1_mul(&Ppub, curve, &out->s, NULL));
    return sc_equal(&Ppub, &bureau->P, curve->g1_size) ? SC_OK : SC_WRONG_GROUP;
}

sc_status sc_bureau_public_point(void *P_A, const sc_authority *bureau, const sc_scalar *t) {
    const sc_pairing_curve *curve = bureau->scheme->pairing;
    TRY(sc_g1_mul(P_A, curve, t, NULL));
    TRY(sc_g1_add(P_A, curve, P_A, &bureau->P));
    return refuse_identity(P_A, curve->g1_size);
}

sc_status sc_bureau_secret_point(sc_g2 *Q_A, const sc_master *master, const sc_scalar *t) {
    const sc_scheme *scheme = master->authority->scheme;
    const sc_order *order = scheme->pairing->order;
    sc_scalar k;
    WIPE_ON_RETURN(k);
    TRY(sc_scalar_mul_add(&k, order, t, NULL, &master->s));
    REQUIRE(!sc_group_is_zero(scheme->group, &k), SC_IDENTITY);
    TRY(sc_scalar_invert(&k, order, &k));
    return sc_g2_mul(Q_A, scheme->pairing, &k, NULL);
}

/* The pairing refuses S unless it is in G2. */
static sc_status pair(sc_element *out, const sc_pairing_curve *curve, const void *P_A,
                      sc_span encoded) {
    sc_g2 S;
    WIPE_ON_RETURN(S);
    memcpy(&S, encoded.data, encoded.size);
    TRY(refuse_identity(&S, encoded.size));
    return sc_pairing_pair(out, curve, P_A, &S);
}

sc_status sc_bureau_check(bool *holds, const sc_scheme *scheme, const void *P_A, sc_span Q_A) {
    const sc_pairing_curve *curve = scheme->pairing;
    static const sc_pairing_scalar one = {{[sizeof one - 1] = 1}};
    sc_element found, g;
    WIPE_HELD_ON_RETURN(found, scheme->group);
    TRY(pair(&found, curve, P_A, Q_A));
    TRY(sc_gt_pow(&g, curve, &one, NULL));
    *holds = sc_equal(&found, &g, curve->gt_size);
    return SC_OK;
}

sc_status sc_bureau_recommit(sc_element *out, const sc_scheme *scheme, const void *P_A, sc_span S,
                             const sc_element *y, const sc_scalar *h) {
    const sc_pairing_curve *curve = scheme->pairing;
    sc_element power;
    WIPE_HELD_ON_RETURN(power, scheme->group);
    TRY(pair(out, curve, P_A, S));
    TRY(sc_gt_pow(&power, curve, h, y));
    return sc_gt_mul(out, curve, out, &power);
}
