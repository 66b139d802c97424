#include "bureau.h"

#include <string.h>

#include "keys.h"

sc_status sc_bureau_setup(sc_buffer *sk, sc_buffer *pk, const sc_scheme *scheme) {
    const sc_group *g1 = scheme->pairing->g1;
    sc_scalar s;
    sc_element Ppub;
    WIPE_ON_RETURN(s);
    TRY(sc_draw_pair(&s, &Ppub, g1));
    TRY(SC_WRAP(pk, scheme, SC_KIND_AUTHORITY_PUBLIC, sc_element_bytes(g1, &Ppub)));
    return SC_WRAP(sk, scheme, SC_KIND_AUTHORITY_SECRET, sc_scalar_bytes(g1, &s));
}

sc_status sc_bureau_import_authority(sc_authority *out) {
    const sc_group *g1 = out->scheme->pairing->g1;
    sc_span Ppub = SC_ELEMENT_OF(g1);
    TRY(SC_UNWRAP(out->bytes, out->scheme, SC_KIND_AUTHORITY_PUBLIC, &Ppub));
    return sc_group_decode(&out->P, g1, Ppub.data);
}

sc_status sc_bureau_import_master(sc_master *out) {
    const sc_authority *bureau = out->authority;
    const sc_group *g1 = bureau->scheme->pairing->g1;
    sc_span s = SC_SCALAR_OF(g1);
    sc_element Ppub;
    TRY(SC_UNWRAP(out->bytes, bureau->scheme, SC_KIND_AUTHORITY_SECRET, &s));
    const sc_status status =
        sc_decode_pair(&out->s, &Ppub, g1, s, sc_element_bytes(g1, &bureau->P));
    return status == SC_DAMAGED_KEY ? SC_WRONG_GROUP : status;
}

sc_status sc_bureau_public_point(sc_element *P_A, const sc_authority *bureau, const sc_scalar *t) {
    const sc_group *g1 = bureau->scheme->pairing->g1;
    TRY(g1->mul(P_A, t, NULL));
    TRY(g1->add(P_A, P_A, &bureau->P));
    return g1->is_identity(P_A) ? SC_IDENTITY : SC_OK;
}

sc_status sc_bureau_secret_point(sc_element *Q_A, const sc_master *master, const sc_scalar *t) {
    const sc_group *g2 = master->authority->scheme->pairing->g2;
    sc_scalar k;
    WIPE_ON_RETURN(k);
    TRY(sc_scalar_mul_add(&k, g2->order, t, NULL, &master->s));
    REQUIRE(!sc_group_is_zero(g2, &k), SC_IDENTITY);
    TRY(sc_scalar_invert(&k, g2->order, &k));
    return g2->mul(Q_A, &k, NULL);
}

static sc_status pair(sc_element *out, const sc_pairing *pairing, const sc_element *P_A,
                      sc_span encoded) {
    sc_element S;
    WIPE_ON_RETURN(S);
    memcpy(&S, encoded.data, encoded.size);
    REQUIRE(!pairing->g2->is_identity(&S), SC_IDENTITY);
    return pairing->pair(out, P_A, &S);
}

sc_status sc_bureau_check(bool *holds, const sc_pairing *pairing, const sc_element *P_A,
                          sc_span Q_A) {
    static const sc_scalar one = {{[31] = 1}};
    sc_element found, g;
    TRY(pair(&found, pairing, P_A, Q_A));
    TRY(pairing->gt->mul(&g, &one, NULL));
    *holds = sc_equal(&found, &g, pairing->gt->element_size);
    return SC_OK;
}

sc_status sc_bureau_recommit(sc_element *out, const sc_pairing *pairing, const sc_element *P_A,
                             sc_span S, const sc_element *y, const sc_scalar *h) {
    sc_element power;
    TRY(pair(out, pairing, P_A, S));
    TRY(pairing->gt->mul(&power, h, y));
    return pairing->gt->add(out, out, &power);
}
