/* SEG to the sum of several holders' keys, which they can open only together.
 *
 * Each key comes with a proof that its holder knows it, or one could cancel the others' keys. Each
 * ciphertext comes with a proof of r, or holders would multiply the R of any other message. */
#include <string.h>

#include "keys.h"
#include "seg_body.h"

enum { SIZE = SC_E521_SIZE, BODY_AT = sizeof(sc_header) + (size_t)2 * SIZE };

static const sc_scheme *const scheme = &sc_joint_seg;
static const sc_group *const group = &sc_e521_group;
static const sc_schnorr possession = {.nonce = "pop-nonce", .challenge = "pop", .adds = true};
static const sc_schnorr knowledge = {.nonce = "pok-nonce", .challenge = "pok", .adds = true};

/* ---- Keys ---- */

static sc_status keygen(sc_buffer *sk, sc_buffer *pk, const sc_scheme *own) {
    struct {
        sc_scalar x;
        sc_element V;
        sc_schnorr_proof proof;
    } s;
    WIPE_HELD_ON_RETURN(s, group);
    const sc_span V = {&s.V, SIZE};
    TRY(sc_draw_pair(&s.x, &s.V, group));
    TRY(sc_schnorr_prove(&s.proof, &possession, own, &s.x, SC_FIELDS(V)));
    TRY(SC_WRAP(pk, own, SC_KIND_PUBLIC, V, {&s.proof.h, SIZE}, {&s.proof.z, SIZE}));
    return SC_WRAP(sk, own, SC_KIND_SECRET, {&s.x, SIZE}, V);
}

static sc_status import_public(sc_public_key *out, const sc_authority *authority, sc_span pk) {
    (void)authority;
    sc_span V = {NULL, SIZE}, h = V, z = V;
    TRY(SC_UNWRAP(pk, scheme, SC_KIND_PUBLIC, &V, &h, &z));
    TRY(sc_group_decode(&out->Y, group, V.data));
    TRY(sc_schnorr_check(&possession, scheme, &out->Y, h.data, z.data, SC_FIELDS(V)));
    return sc_name_plain_key(out, V);
}

static sc_status import_secret(sc_secret_key *out, const sc_authority *authority, sc_span sk) {
    return sc_plain_keys.import_secret(out, authority, sk);
}

/* ---- Holders ---- */

typedef struct {
    sc_name list;
    sc_public_key sum;
} committee;

static int compare(const sc_public_key *a, const sc_public_key *b) {
    return memcmp(a->name.bytes, b->name.bytes, SIZE);
}

/* Puts a key in its place among `count` sorted ones. */
static sc_status insert(const sc_public_key *sorted[], size_t count, const sc_public_key *key) {
    size_t place = 0;
    for (size_t end = count; place < end;) {
        const size_t middle = (place + end) / 2;
        const int order = compare(key, sorted[middle]);
        REQUIRE(order != 0, SC_DUPLICATE);
        if (order < 0) {
            end = middle;
        } else {
            place = middle + 1;
        }
    }
    for (size_t i = count; i > place; i--) {
        sorted[i] = sorted[i - 1];
    }
    sorted[place] = key;
    return SC_OK;
}

static sc_status convene(committee *out, const sc_public_key holders[], size_t count) {
    const sc_public_key *sorted[SC_SEG_MAX_HOLDERS];
    REQUIRE(count >= 1 && count <= COUNT(sorted), SC_RECEIVER_COUNT);
    sorted[0] = holders; /* GCC cannot see that `insert` does this */
    for (size_t i = 0; i < count; i++) {
        REQUIRE(holders[i].scheme == scheme, SC_WRONG_KIND);
        TRY(insert(sorted, i, &holders[i]));
    }

    out->list = sorted[0]->name;
    out->sum = *sorted[0];
    for (size_t i = 1; i < count; i++) {
        TRY(sc_seg_list(&out->list, sorted[i]));
        TRY(group->add(&out->sum.Y, &out->sum.Y, &sorted[i]->Y));
    }
    REQUIRE(!group->is_identity(&out->sum.Y), SC_IDENTITY);
    return group->encode(out->sum.name.bytes, &out->sum.Y);
}

/* ---- Messages ---- */

static sc_status signcrypt(sc_buffer *ciphertext, const sc_secret_key *sender,
                           const sc_public_key to[], size_t count, sc_span message) {
    committee holders;
    WIPE_ON_RETURN(holders);
    struct {
        sc_schnorr_proof signature, proof;
    } s;
    WIPE_HELD_ON_RETURN(s, group);
    TRY(convene(&holders, to, count));
    TRY(sc_seg_seal(ciphertext, BODY_AT, &s.signature, sender, &holders.list, &holders.sum, 1,
                    message));
    const sc_span body = {ciphertext->data + BODY_AT, ciphertext->size - BODY_AT};
    TRY(sc_schnorr_prove(&s.proof, &knowledge, scheme, &s.signature.r,
                         SC_FIELDS({holders.list.bytes, holders.list.size}, body)));
    return SC_WRAP(ciphertext, scheme, SC_KIND_CIPHERTEXT, {&s.proof.h, SIZE}, {&s.proof.z, SIZE},
                   body);
}

/* Refuses a ciphertext unless its maker knew r, and meant it for these holders. */
static sc_status check_proof(sc_seg_body *body, sc_element *R, const committee *holders,
                             sc_span ciphertext) {
    sc_span h = {NULL, SIZE}, z = h, rest = SC_REST;
    TRY(SC_UNWRAP(ciphertext, scheme, SC_KIND_CIPHERTEXT, &h, &z, &rest));
    TRY(sc_seg_parse(body, rest));
    REQUIRE(body->receivers == 1, SC_RECEIVER_COUNT);
    TRY(sc_group_decode(R, group, body->R));
    return sc_schnorr_check(&knowledge, scheme, R, h.data, z.data,
                            SC_FIELDS({holders->list.bytes, holders->list.size}, rest));
}

static sc_status share_of(sc_buffer *share, const sc_secret_key *holder,
                          const sc_public_key listed[], size_t count, sc_span ciphertext) {
    committee holders;
    WIPE_ON_RETURN(holders);
    sc_seg_body body;
    sc_element R;
    WIPE_HELD_ON_RETURN(R, group);
    REQUIRE(holder->public_key.scheme == scheme, SC_WRONG_KIND);
    TRY(convene(&holders, listed, count));
    TRY(check_proof(&body, &R, &holders, ciphertext));
    bool is_listed = false;
    for (size_t i = 0; i < count; i++) {
        is_listed |= sc_equal(listed[i].name.bytes, holder->public_key.name.bytes, SIZE);
    }
    REQUIRE(is_listed, SC_REJECTED);

    TRY(sc_e521_mul_cofactor((void *)&R, (const void *)&holder->x, (void *)&R));
    TRY(sc_group_encode(&R, group));
    return SC_WRAP(share, scheme, SC_KIND_SHARE, {&R, SIZE});
}

static sc_status combine(sc_buffer *message, sc_buffer *signature, const sc_public_key listed[],
                         size_t count, const sc_public_key *from, sc_span ciphertext,
                         const sc_e521_point shares[], size_t share_count) {
    committee holders;
    WIPE_ON_RETURN(holders);
    sc_seg_body body;
    sc_element R;
    WIPE_HELD_ON_RETURN(R, group);
    REQUIRE(from->scheme == scheme, SC_WRONG_KIND);
    REQUIRE(share_count >= 1 && share_count <= SC_SEG_MAX_HOLDERS, SC_RECEIVER_COUNT);
    TRY(convene(&holders, listed, count));
    TRY(check_proof(&body, &R, &holders, ciphertext));

    sc_e521_point W = shares[0];
    WIPE_ON_RETURN(W);
    for (size_t i = 1; i < share_count; i++) {
        TRY(group->add(&W, &W, &shares[i]));
    }
    REQUIRE(!group->is_identity(&W), SC_REJECTED);
    TRY(sc_group_encode(&W, group));
    return sc_seg_open(message, signature, NULL, &holders.sum, from, &W, &body);
}

sc_status sc_joint_seg_share(sc_buffer *share, const sc_secret_key *holder,
                             const sc_public_key holders[], size_t count, sc_span ciphertext) {
    sc_empty(share);
    return sc_settle(share, share_of(share, holder, holders, count, ciphertext));
}

sc_status sc_joint_seg_import_share(sc_e521_point *out, sc_span share) {
    sc_span part = {NULL, SIZE};
    TRY(SC_UNWRAP(share, scheme, SC_KIND_SHARE, &part));
    const sc_status status = sc_group_decode(out, group, part.data);
    sc_wipe_registers();
    return status;
}

sc_status sc_joint_seg_combine(sc_buffer *message, sc_buffer *signature,
                               const sc_public_key holders[], size_t count,
                               const sc_public_key *from, sc_span ciphertext,
                               const sc_e521_point shares[], size_t share_count) {
    sc_empty(message), sc_empty(signature);
    const sc_status status =
        combine(message, signature, holders, count, from, ciphertext, shares, share_count);
    return sc_settle(message, sc_settle(signature, status));
}

static const sc_key_calls keys = {
    .keygen = keygen,
    .import_public = import_public,
    .import_secret = import_secret,
};

const sc_scheme sc_joint_seg = {
    .number = SC_SCHEME_JOINT_SEG,
    .suite = SC_KMAC,
    .prefix = SC_PREFIX("joint_seg/kmac/"),
    .group = &sc_e521_group,
    .keys = &keys,
    .verify = sc_schnorr_verify_long,
    .max_receivers = SC_SEG_MAX_HOLDERS,
    .signcrypt = signcrypt,
};
