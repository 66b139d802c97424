/* The keys of group signcryption: how they are made, encoded and checked. */
#include <string.h>

#include "groupsc_internal.h"

/* Writes a key's header, and returns where its fields go. */
static uint8_t *start_key(uint8_t *out, sc_kind kind) {
    const sc_header start = header(kind, SC_NO_SUITE);
    return (uint8_t *)memcpy(out, &start, sizeof start) + sizeof start;
}

static sc_status check_key(sc_kind kind, size_t body_size, const uint8_t *in, size_t size) {
    return check_object(header(kind, SC_NO_SUITE), body_size, in, size);
}

/* A receiver's secret key (d, D) and a member's (id, A) have one layout. */
typedef struct {
    scalar k;
    point P;
} secret_key;

static sc_status decode_secret_key(secret_key *out, sc_kind kind, const uint8_t *in, size_t size) {
    TRY(check_key(kind, sizeof *out, in, size));
    TRY(sc_bn254_scalar_decode(&out->k, in + sizeof(sc_header)));
    return decode_point(&out->P, in + sizeof(sc_header) + sizeof out->k);
}

typedef struct {
    wide_scalar wide;
    secret_key key;
    scalar sum;
    point P, Q;
} secrets;

static sc_status draw_scalar(secrets *s) {
    TRY(sc_random(&s->wide, sizeof s->wide));
    return sc_bn254_scalar_from_hash(&s->key.k, s->wide.bytes);
}

sc_status sc_groupsc_check_pairing(const sc_groupsc_group *group, const point *P, const point *Q) {
    sc_bn254_pair pairs[] = {{*P, sc_bn254_g2_generator}, {*Q, group->W}};
    bool holds = false;
    const sc_status status = sc_bn254_pairing_is_one(&holds, pairs, COUNT(pairs));
    for (size_t i = 0; i < COUNT(pairs); i++) {
        sc_wipe(&pairs[i].p, sizeof pairs[i].p); /* a member's check pairs its secret key */
    }
    return status == SC_OK && !holds ? SC_WRONG_GROUP : status;
}

/* ---- The group: x random, W = x G2 ---- */

sc_status sc_groupsc_setup(uint8_t manager[SC_GROUPSC_MANAGER_SIZE],
                           uint8_t group[SC_GROUPSC_GROUP_SIZE]) {
    secrets s;
    WIPE_ON_RETURN(s);
    sc_bn254_g2 W;
    TRY(draw_scalar(&s));
    TRY(sc_bn254_g2_mul(&W, &s.key.k, NULL));
    memcpy(start_key(manager, SC_KIND_AUTHORITY_SECRET), &s.key.k, sizeof s.key.k);
    memcpy(start_key(group, SC_KIND_AUTHORITY_PUBLIC), &W, sizeof W);
    return SC_OK;
}

sc_status sc_groupsc_import_group(sc_groupsc_group *out, const uint8_t *in, size_t size) {
    sc_groupsc_group group;
    TRY(check_key(SC_KIND_AUTHORITY_PUBLIC, sizeof group.W, in, size));
    TRY(sc_bn254_g2_decode(&group.W, in + sizeof(sc_header)));
    REQUIRE(!SC_IS_ZERO(group.W), SC_IDENTITY);
    TRY(sc_sha256(group.digest.bytes, in, size));
    *out = group;
    return SC_OK;
}

sc_status sc_groupsc_import_manager(sc_groupsc_manager *out, const sc_groupsc_group *group,
                                    const uint8_t *in, size_t size) {
    secrets s;
    WIPE_ON_RETURN(s);
    sc_bn254_g2 W;
    TRY(check_key(SC_KIND_AUTHORITY_SECRET, sizeof s.key.k, in, size));
    TRY(sc_bn254_scalar_decode(&s.key.k, in + sizeof(sc_header)));
    TRY(sc_bn254_g2_mul(&W, &s.key.k, NULL));
    REQUIRE(sc_equal(&W, &group->W, sizeof W), SC_WRONG_GROUP);
    out->x = s.key.k;
    return SC_OK;
}

/* ---- A receiver: d random, D = d G ---- */

sc_status sc_groupsc_keygen(uint8_t receiver[SC_GROUPSC_RECEIVER_SIZE],
                            uint8_t address[SC_GROUPSC_ADDRESS_SIZE]) {
    secrets s;
    WIPE_ON_RETURN(s);
    TRY(draw_scalar(&s));
    TRY(sc_bn254_g1_mul(&s.key.P, &s.key.k, NULL));
    memcpy(start_key(receiver, SC_KIND_SECRET), &s.key, sizeof s.key);
    memcpy(start_key(address, SC_KIND_PUBLIC), &s.key.P, sizeof s.key.P);
    return SC_OK;
}

sc_status sc_groupsc_import_address(sc_groupsc_address *out, const uint8_t *in, size_t size) {
    TRY(check_key(SC_KIND_PUBLIC, sizeof out->D, in, size));
    return decode_point(&out->D, in + sizeof(sc_header));
}

sc_status sc_groupsc_import_receiver(sc_groupsc_receiver *out, const uint8_t *in, size_t size) {
    secrets s;
    WIPE_ON_RETURN(s);
    TRY(decode_secret_key(&s.key, SC_KIND_SECRET, in, size));
    TRY(sc_bn254_g1_mul(&s.P, &s.key.k, NULL));
    REQUIRE(sc_equal(&s.P, &s.key.P, sizeof s.P), SC_DAMAGED_KEY);
    out->d = s.key.k;
    out->D = s.key.P;
    return SC_OK;
}

/* ---- A member: id random, A = G / (x + id) ---- */

sc_status sc_groupsc_join(uint8_t member[SC_GROUPSC_MEMBER_SIZE], uint8_t id[SC_GROUPSC_ID_SIZE],
                          const sc_groupsc_manager *manager) {
    secrets s;
    WIPE_ON_RETURN(s);
    do {
        TRY(draw_scalar(&s));
        TRY(sc_bn254_scalar_mul_add(&s.sum, &manager->x, NULL, &s.key.k));
    } while (SC_IS_ZERO(s.sum));
    TRY(sc_bn254_scalar_invert(&s.sum, &s.sum));
    TRY(sc_bn254_g1_mul(&s.key.P, &s.sum, NULL));
    memcpy(start_key(member, SC_KIND_MEMBER), &s.key, sizeof s.key);
    memcpy(id, &s.key.k, sizeof s.key.k);
    return SC_OK;
}

/* e(A, W + id G2) = e(G, G2), rearranged as e(id A - G, G2) e(A, W) = 1. */
sc_status sc_groupsc_import_member(sc_groupsc_member *out, const sc_groupsc_group *group,
                                   const uint8_t *in, size_t size) {
    secrets s;
    WIPE_ON_RETURN(s);
    TRY(decode_secret_key(&s.key, SC_KIND_MEMBER, in, size));
    TRY(sc_bn254_g1_mul(&s.P, &s.key.k, &s.key.P));
    TRY(sc_bn254_g1_negate(&s.Q, &sc_bn254_g1_generator));
    TRY(sc_bn254_g1_add(&s.P, &s.P, &s.Q));
    TRY(sc_groupsc_check_pairing(group, &s.P, &s.key.P));
    out->group = group->digest;
    out->id = s.key.k;
    out->A = s.key.P;
    return SC_OK;
}

sc_status sc_groupsc_import_id(sc_groupsc_id *out, const uint8_t *in, size_t size) {
    REQUIRE(size == sizeof *out, SC_BAD_LENGTH);
    return sc_bn254_scalar_decode(out, in);
}
