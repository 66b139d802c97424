/* The keys of group signcryption: how they are made, encoded and checked. */
#include <string.h>

#include "groupsc_internal.h"

/* Writes a key's header, and returns where its fields go. */
static uint8_t *start_key(uint8_t *out, const sc_pairing_curve *curve, sc_kind kind) {
    const sc_header start = header(curve, kind, SC_NO_SUITE);
    return (uint8_t *)memcpy(out, &start, sizeof start) + sizeof start;
}

static sc_status check_key(const sc_pairing_curve *curve, sc_kind kind, const uint8_t *in,
                           size_t size) {
    REQUIRE_CURVE(curve);
    return check_object(header(curve, kind, SC_NO_SUITE),
                        sc_groupsc_key_size(curve, kind) - sizeof(sc_header), in, size);
}

static sc_status draw_scalar(scalar *out, const sc_pairing_curve *curve) {
    wide_scalar wide;
    WIPE_ON_RETURN(wide);
    REQUIRE_CURVE(curve);
    TRY(sc_random(&wide, sizeof wide));
    return sc_scalar_from_hash(out, curve->order, wide.bytes);
}

/* A receiver's secret key (d, D) and a member's (id, A) have one layout. */
typedef struct {
    scalar k;
    point P;
} secret_key;

static void encode_secret_key(uint8_t *out, const sc_pairing_curve *curve, sc_kind kind,
                              const secret_key *key) {
    memcpy(start_key(out, curve, kind), key, sizeof key->k + curve->g1_size);
}

/* The point is only copied: the check of the whole key covers it. */
static sc_status decode_secret_key(secret_key *out, const sc_pairing_curve *curve, sc_kind kind,
                                   const uint8_t *in, size_t size) {
    TRY(check_key(curve, kind, in, size));
    TRY(sc_scalar_decode(&out->k, curve->order, in + sizeof(sc_header)));
    memcpy(&out->P, in + sizeof(sc_header) + sizeof out->k, curve->g1_size);
    return is_identity(curve, &out->P) ? SC_IDENTITY : SC_OK;
}

sc_status sc_groupsc_check_credential(const sc_groupsc_group *group, const void *R,
                                      const point *minus_A1, const point *B) {
    const sc_pairing_curve *curve = group->curve;
    const size_t g1_size = curve->g1_size, g2_size = curve->g2_size;
    SC_ENCODED(2 * (sizeof(sc_g1) + sizeof(sc_g2))) pairs;
    uint8_t *first = pairs.bytes, *second = first + g1_size + g2_size;
    TRY(sc_g1_add(first, curve, B, R));
    memcpy(first + g1_size, curve->g2_generator, g2_size);
    memcpy(second, minus_A1, g1_size);
    memcpy(second + g1_size, &group->W, g2_size);

    bool holds = false;
    const sc_status status = sc_pairing_is_one(&holds, curve, &pairs, 2);
    sc_wipe(first, g1_size); /* a member's check pairs its secret key */
    sc_wipe(second, g1_size);
    return status == SC_OK && !holds ? SC_WRONG_GROUP : status;
}

/* ---- The group: x random, W = x G2 ---- */

sc_status sc_groupsc_setup_on(uint8_t *manager, uint8_t *group, const sc_pairing_curve *curve) {
    scalar x;
    sc_g2 W;
    WIPE_ON_RETURN(x);
    TRY(draw_scalar(&x, curve));
    TRY(sc_g2_mul(&W, curve, &x, NULL));
    memcpy(start_key(manager, curve, SC_KIND_AUTHORITY_SECRET), &x, sizeof x);
    memcpy(start_key(group, curve, SC_KIND_AUTHORITY_PUBLIC), &W, curve->g2_size);
    return SC_OK;
}

sc_status sc_groupsc_import_group_on(sc_groupsc_group *out, const sc_pairing_curve *curve,
                                     const uint8_t *in, size_t size) {
    sc_groupsc_digest digest;
    TRY(check_key(curve, SC_KIND_AUTHORITY_PUBLIC, in, size));
    TRY(sc_sha256(digest.bytes, in, size));
    TRY(sc_g2_decode(&out->W, curve, in + sizeof(sc_header)));
    out->curve = sc_words_are_zero(out->W.words, curve->g2_size) ? NULL : curve;
    out->digest = digest;
    return out->curve ? SC_OK : SC_IDENTITY;
}

sc_status sc_groupsc_import_manager(sc_groupsc_manager *out, const sc_groupsc_group *group,
                                    const uint8_t *in, size_t size) {
    const sc_pairing_curve *curve = group->curve;
    sc_groupsc_manager manager = {.curve = curve};
    sc_g2 W;
    WIPE_ON_RETURN(manager);
    WIPE_ON_RETURN(W);
    TRY(check_key(curve, SC_KIND_AUTHORITY_SECRET, in, size));
    TRY(sc_scalar_decode(&manager.x, curve->order, in + sizeof(sc_header)));
    TRY(sc_g2_mul(&W, curve, &manager.x, NULL));
    REQUIRE(sc_equal(&W, &group->W, curve->g2_size), SC_WRONG_GROUP);
    *out = manager;
    return SC_OK;
}

/* ---- A receiver: d random, D = d G ---- */

sc_status sc_groupsc_keygen_on(uint8_t *receiver, uint8_t *address, const sc_pairing_curve *curve) {
    secret_key key;
    WIPE_ON_RETURN(key);
    TRY(draw_scalar(&key.k, curve));
    TRY(sc_g1_mul(&key.P, curve, &key.k, NULL));
    encode_secret_key(receiver, curve, SC_KIND_SECRET, &key);
    memcpy(start_key(address, curve, SC_KIND_PUBLIC), &key.P, curve->g1_size);
    return SC_OK;
}

sc_status sc_groupsc_import_address_on(sc_groupsc_address *out, const sc_pairing_curve *curve,
                                       const uint8_t *in, size_t size) {
    TRY(check_key(curve, SC_KIND_PUBLIC, in, size));
    TRY(decode_point(&out->D, curve, in + sizeof(sc_header)));
    memset(out->D.bytes + curve->g1_size, 0, sizeof out->D - curve->g1_size);
    out->header = header(curve, SC_KIND_PUBLIC, SC_NO_SUITE);
    sc_wipe_registers();
    return SC_OK;
}

sc_status sc_groupsc_import_receiver_on(sc_groupsc_receiver *out, const sc_pairing_curve *curve,
                                        const uint8_t *in, size_t size) {
    secret_key key;
    point D;
    WIPE_ON_RETURN(key);
    WIPE_ON_RETURN(D);
    TRY(decode_secret_key(&key, curve, SC_KIND_SECRET, in, size));
    TRY(sc_g1_mul(&D, curve, &key.k, NULL));
    if (!sc_equal(&D, &key.P, curve->g1_size)) {
        TRY(decode_point(&D, curve, key.P.bytes)); /* which may name a closer cause */
        return SC_DAMAGED_KEY;
    }
    out->curve = curve;
    out->d = key.k;
    memcpy(&out->D, &D, curve->g1_size);
    return SC_OK;
}

/* ---- A member: id random, A = G / (x + id) ---- */

sc_status sc_groupsc_join(uint8_t *member, uint8_t id[SC_GROUPSC_ID_SIZE],
                          const sc_groupsc_manager *manager) {
    const sc_pairing_curve *curve = manager->curve;
    struct {
        secret_key key;
        scalar sum;
    } s;
    WIPE_ON_RETURN(s);
    TRY(draw_scalar(&s.key.k, curve));
    TRY(sc_scalar_mul_add(&s.sum, curve->order, &manager->x, NULL, &s.key.k));
    REQUIRE(!SC_IS_ZERO(s.sum), SC_IDENTITY); /* only if the engine is broken */
    TRY(sc_scalar_invert(&s.sum, curve->order, &s.sum));
    TRY(sc_g1_mul(&s.key.P, curve, &s.sum, NULL));
    encode_secret_key(member, curve, SC_KIND_MEMBER, &s.key);
    memcpy(id, &s.key.k, sizeof s.key.k);
    return SC_OK;
}

/* e(A, W + id G2) = e(G, G2) says that G, A and C = -id A are a credential, the one with r = 1. */
sc_status sc_groupsc_import_member(sc_groupsc_member *out, const sc_groupsc_group *group,
                                   const uint8_t *in, size_t size) {
    const sc_pairing_curve *curve = group->curve;
    struct {
        secret_key key;
        point minus_A, C;
    } s;
    WIPE_ON_RETURN(s);
    TRY(decode_secret_key(&s.key, curve, SC_KIND_MEMBER, in, size));
    TRY(sc_g1_negate(&s.minus_A, curve, &s.key.P));
    TRY(sc_g1_mul(&s.C, curve, &s.key.k, &s.minus_A));
    TRY(sc_groupsc_check_credential(group, curve->g1_generator, &s.minus_A, &s.C));
    out->curve = curve;
    out->group = group->digest;
    out->id = s.key.k;
    memcpy(&out->A, &s.key.P, curve->g1_size);
    memcpy(&out->C, &s.C, curve->g1_size);
    return SC_OK;
}

sc_status sc_groupsc_import_id_on(sc_groupsc_id *out, const sc_pairing_curve *curve,
                                  const uint8_t *in, size_t size) {
    REQUIRE_CURVE(curve);
    REQUIRE(size == sizeof *out, SC_BAD_LENGTH);
    return sc_scalar_decode(out, curve->order, in);
}
