/* Group signcryption (Ricci, Dzurenda, Hajny and Malina) as docs/groupsc.md specifies it.
 * Capital letters are points, and A1 is the manual's A'. */
#include <string.h>

#include "groupsc_internal.h"
#include "slots.h"
#include "suite.h"

static bool is_suite(sc_suite suite) {
    return suite == SC_SHA256_AES || suite == SC_SHA1_3DES;
}

/* The scheme in a suite, as far as X and the cipher need it. */
static const sc_scheme *in_suite(sc_suite suite) {
    static const sc_scheme usual = {.suite = SC_SHA256_AES, .prefix = SC_PREFIX("gsc/sha256-aes/")},
                           weak = {.suite = SC_SHA1_3DES, .prefix = SC_PREFIX("gsc/sha1-3des/")};
    return suite == SC_SHA1_3DES ? &weak : &usual;
}

enum { BATCH = 4 }; /* the multiplications that fill the engine's pipeline */

typedef sc_groupsc_message_key message_key;

/* A ciphertext is its start, R, A' and B, the proof, the slots and c. */
typedef struct {
    sc_header header;
    uint8_t receivers[4];
} ciphertext_start;

typedef struct {
    scalar e, s_r, s_id;
} proof;

typedef struct {
    const sc_pairing_curve *curve;
    const sc_scheme *scheme; /* in the ciphertext's suite */
    sc_span slots, c;
    proof proof;
    point R, A1, B;
} transcript;

typedef struct {
    point T1, T2;
} commitments;

static sc_span point_field(const transcript *t, const point *P) {
    return (sc_span){P, t->curve->g1_size};
}

/* All that comes before the slots. */
static size_t head_size(const sc_pairing_curve *curve) {
    return sizeof(ciphertext_start) + (size_t)3 * curve->g1_size + sizeof(proof);
}

static size_t slots_size(size_t receivers) {
    return receivers > 1 ? receivers * sizeof(sc_slot) : 0;
}

static size_t batch_size(size_t left) {
    return left < BATCH ? left : BATCH;
}

sc_status sc_groupsc_ciphertext_size_on(size_t *out, const sc_pairing_curve *curve, sc_suite suite,
                                        size_t receivers, size_t message_size) {
    REQUIRE_CURVE(curve);
    REQUIRE(is_suite(suite), SC_WRONG_SUITE);
    REQUIRE(receivers >= 1 && receivers <= SC_GROUPSC_MAX_RECEIVERS, SC_RECEIVER_COUNT);
    REQUIRE(message_size <= SC_GROUPSC_MAX_MESSAGE, SC_TOO_LARGE);
    *out = head_size(curve) + slots_size(receivers) + sc_suite_body_size(suite, message_size);
    return SC_OK;
}

/* ---- What both sides derive. J is their shared point, r D = d R. ---- */

static sc_status derive(void *out, size_t size, const char *use, const transcript *t,
                        const point *J, const point *D) {
    return sc_suite_x(out, size, t->scheme, use,
                      SC_FIELDS(point_field(t, J), point_field(t, &t->R), point_field(t, D)));
}

static sc_status sole_key(message_key *K, const transcript *t, const point *J, const point *D) {
    return derive(K, sizeof *K, "key", t, J, D);
}

/* A receiver's tag, and the pad that hides K in its slot. */
static sc_status slot_mask(sc_slot *out, const transcript *t, const point *J, const point *D) {
    return derive(out, sizeof *out, "slot", t, J, D);
}

static sc_status challenge(scalar *e, const sc_groupsc_digest *group, const transcript *t,
                           const commitments *T, const message_key *K) {
    struct {
        message_key bind;
        wide_scalar wide;
    } s;
    WIPE_ON_RETURN(s);
    TRY(SC_X(&s.bind, t->scheme, "bind", SC_FIELD(*K)));
    TRY(SC_X(&s.wide, t->scheme, "chal", SC_FIELD(*group), point_field(t, &t->R),
             point_field(t, &t->A1), point_field(t, &t->B), point_field(t, &T->T1),
             point_field(t, &T->T2), SC_FIELD(s.bind), t->slots, t->c));
    return sc_scalar_from_hash(e, t->curve->order, s.wide.bytes);
}

/* ---- Signcrypt ---- */

typedef struct {
    struct {
        wide_scalar r, a, b;
        message_key K;
    } drawn;
    scalar r, a, b, b_r;
    commitments T;
    point J;
} sender_secrets;

static sc_status draw_nonces(sender_secrets *s, const transcript *t,
                             const sc_groupsc_member *sender, sc_span to, sc_span message) {
    const sc_order *order = t->curve->order;
    const size_t size = sizeof s->drawn - (t->slots.size ? 0 : sizeof s->drawn.K);
    TRY(sc_suite_nonces(&s->drawn, size, t->scheme, "nonce",
                        SC_FIELDS(SC_FIELD(sender->id), SC_FIELD(sender->group), to, message)));
    TRY(sc_scalar_from_hash(&s->r, order, s->drawn.r.bytes));
    TRY(sc_scalar_from_hash(&s->a, order, s->drawn.a.bytes));
    return sc_scalar_from_hash(&s->b, order, s->drawn.b.bytes);
}

/* B and T2 come from the member's key and not from A', so no multiplication waits for another. */
static sc_status commit(transcript *t, const sc_groupsc_member *sender, const point *D,
                        sender_secrets *s) {
    TRY(sc_scalar_mul_add(&s->b_r, t->curve->order, &s->b, &s->r, NULL));
    const sc_g1_job jobs[] = {
        {&t->R, &s->r, NULL},            /* R  = r G */
        {&s->T.T1, &s->a, NULL},         /* T1 = a G */
        {&t->A1, &s->r, &sender->A},     /* A' = r A */
        {&t->B, &s->r, &sender->C},      /* B  = -id A' */
        {&s->T.T2, &s->b_r, &sender->A}, /* T2 = b A' */
        {&s->J, &s->r, D},               /* J  = r D */
    };
    return sc_g1_mul_many(t->curve, jobs, COUNT(jobs));
}

static sc_status fill_slot(sc_slot *slot, const transcript *t, const point *J, const point *D,
                           const message_key *K) {
    TRY(slot_mask(slot, t, J, D));
    for (size_t i = 0; i < COUNT(K->words); i++) {
        slot->key.words[i] ^= K->words[i];
    }
    return SC_OK;
}

/* The first receiver's J came with the commitments. The others' come a batch at a time. */
static sc_status fill_slots(sc_slot slots[], const transcript *t, const sc_groupsc_address to[],
                            size_t receivers, const sender_secrets *s, point J[BATCH]) {
    TRY(fill_slot(&slots[0], t, &s->J, &to[0].D, &s->drawn.K));
    for (size_t at = 1; at < receivers; at += BATCH) {
        const size_t count = batch_size(receivers - at);
        sc_g1_job jobs[BATCH];
        for (size_t i = 0; i < count; i++) {
            jobs[i] = (sc_g1_job){&J[i], &s->r, &to[at + i].D};
        }
        TRY(sc_g1_mul_many(t->curve, jobs, count));
        for (size_t i = 0; i < count; i++) {
            TRY(fill_slot(&slots[at + i], t, &J[i], &to[at + i].D, &s->drawn.K));
        }
    }
    return sc_slots_sort(slots, receivers) ? SC_OK : SC_DUPLICATE;
}

/* Slots need whole words, so they may be built a few bytes early, where the head will go. */
static sc_status write_slots(uint8_t *out, const transcript *t, const sc_groupsc_address to[],
                             size_t receivers, const sender_secrets *s) {
    sc_slot *aligned = (sc_slot *)(out - (uintptr_t)out % sizeof(uint32_t));
    point J[BATCH];
    const sc_status status = fill_slots(aligned, t, to, receivers, s, J);
    sc_wipe(J, batch_size(receivers - 1) * sizeof *J);
    if ((uint8_t *)aligned != out) {
        memmove(out, aligned, t->slots.size);
    }
    return status;
}

static uint8_t *append(uint8_t *out, sc_span field) {
    return (uint8_t *)memcpy(out, field.data, field.size) + field.size;
}

static void write_head(uint8_t *out, const transcript *t, size_t receivers) {
    ciphertext_start start = {.header = header(t->curve, SC_KIND_CIPHERTEXT, t->scheme->suite)};
    store_be32(start.receivers, (uint32_t)receivers);
    out = append(out, SC_FIELD(start));
    out = append(out, point_field(t, &t->R));
    out = append(out, point_field(t, &t->A1));
    out = append(out, point_field(t, &t->B));
    append(out, SC_FIELD(t->proof));
}

static sc_status signcrypt(uint8_t *out, sc_suite suite, const sc_groupsc_member *sender,
                           const sc_groupsc_address to[], size_t receivers, sc_span message,
                           sender_secrets *s) {
    const sc_order *order = sender->curve->order;
    uint8_t *slots = out + head_size(sender->curve), *c = slots + slots_size(receivers);
    message_key *K = &s->drawn.K;
    transcript t;
    t.curve = sender->curve;
    t.scheme = in_suite(suite);
    t.slots = (sc_span){slots, slots_size(receivers)};
    t.c = (sc_span){c, sc_suite_body_size(suite, message.size)};

    for (size_t i = 0; i < receivers; i++) {
        REQUIRE(to[i].header.curve == t.curve->number, SC_WRONG_CURVE);
    }
    TRY(draw_nonces(s, &t, sender, (sc_span){to, receivers * sizeof *to}, message));
    TRY(commit(&t, sender, &to[0].D, s));
    if (receivers == 1) {
        TRY(sole_key(K, &t, &s->J, &to[0].D));
    }
    TRY(SC_ENCRYPT(c, message, t.scheme, "enc", SC_FIELD(*K)));
    if (receivers > 1) {
        TRY(write_slots(slots, &t, to, receivers, s));
    }

    proof *p = &t.proof;
    TRY(challenge(&p->e, &sender->group, &t, &s->T, K));
    TRY(sc_scalar_mul_sub(&p->s_r, order, &p->e, &s->r, &s->a));        /* a - e r */
    TRY(sc_scalar_mul_add(&p->s_id, order, &p->e, &sender->id, &s->b)); /* b + e id */
    write_head(out, &t, receivers);
    return SC_OK;
}

sc_status sc_groupsc_signcrypt(uint8_t *out, sc_suite suite, const sc_groupsc_member *sender,
                               const sc_groupsc_address to[], size_t receivers, const void *message,
                               size_t size) {
    size_t out_size;
    TRY(sc_groupsc_ciphertext_size_on(&out_size, sender->curve, suite, receivers, size));
    sender_secrets s;
    WIPE_ON_RETURN(s);
    const sc_status status =
        signcrypt(out, suite, sender, to, receivers, (sc_span){message, size}, &s);
    if (status != SC_OK) {
        sc_wipe(out, out_size);
    }
    return status;
}

/* ---- Checks that need no secret key ---- */

/* A' and B are only copied: `check_credential` refuses them unless they are in G1. */
static sc_status read_head(transcript *t, const uint8_t *in) {
    const sc_pairing_curve *curve = t->curve;
    const uint8_t *R = in + sizeof(ciphertext_start), *A1 = R + curve->g1_size,
                  *B = A1 + curve->g1_size, *scalars = B + curve->g1_size;
    TRY(decode_point(&t->R, curve, R));
    memcpy(&t->A1, A1, curve->g1_size);
    memcpy(&t->B, B, curve->g1_size);
    REQUIRE(!is_identity(curve, &t->A1) && !is_identity(curve, &t->B), SC_IDENTITY);
    TRY(sc_scalar_decode(&t->proof.e, curve->order, scalars + offsetof(proof, e)));
    TRY(sc_scalar_decode(&t->proof.s_r, curve->order, scalars + offsetof(proof, s_r)));
    return sc_scalar_decode(&t->proof.s_id, curve->order, scalars + offsetof(proof, s_id));
}

static sc_status decode(transcript *t, const sc_pairing_curve *curve, sc_suite suite,
                        const uint8_t *in, size_t size) {
    REQUIRE_CURVE(curve);
    const size_t head = head_size(curve);
    REQUIRE(is_suite(suite), SC_WRONG_SUITE);
    TRY(sc_check_header(header(curve, SC_KIND_CIPHERTEXT, suite), in, size));
    REQUIRE(size >= head, SC_BAD_LENGTH);

    const size_t receivers = load_be32(in + offsetof(ciphertext_start, receivers));
    size_t largest;
    TRY(sc_groupsc_ciphertext_size_on(&largest, curve, suite, receivers, SC_GROUPSC_MAX_MESSAGE));
    REQUIRE(size <= largest, SC_TOO_LARGE);
    const size_t c_start = head + slots_size(receivers);
    REQUIRE(size >= c_start && sc_suite_is_body_size(suite, size - c_start), SC_BAD_LENGTH);
    t->curve = curve;
    t->scheme = in_suite(suite);
    t->slots = (sc_span){in + head, slots_size(receivers)};
    t->c = (sc_span){in + c_start, size - c_start};
    return read_head(t, in);
}

/* e(B + R, G2) = e(A', W). Gives -A', which the search for the sender needs too. */
static sc_status check_credential(point *minus_A1, const sc_groupsc_group *group,
                                  const transcript *t) {
    TRY(sc_g1_negate(minus_A1, t->curve, &t->A1));
    return sc_groupsc_check_credential(group, &t->R, minus_A1, &t->B);
}

/* Looks for the id with B = -id A', in a time that does not tell which it is. */
static sc_status find_sender(bool *found, sc_groupsc_id *sender, const transcript *t,
                             const point *minus_A1, const sc_groupsc_id ids[], size_t id_count) {
    *found = false;
    sc_status status = SC_OK;
    point B[BATCH];
    for (size_t at = 0; status == SC_OK && at < id_count; at += BATCH) {
        const size_t count = batch_size(id_count - at);
        sc_g1_job jobs[BATCH];
        for (size_t i = 0; i < count; i++) {
            jobs[i] = (sc_g1_job){&B[i], &ids[at + i], minus_A1};
        }
        status = sc_g1_mul_many(t->curve, jobs, count);
        for (size_t i = 0; status == SC_OK && i < count; i++) {
            const bool match = sc_equal(&B[i], &t->B, t->curve->g1_size);
            if (sender) {
                copy_if(match, sender->bytes, ids[at + i].bytes, sizeof *sender);
            }
            *found |= match;
        }
    }
    sc_wipe(B, batch_size(id_count) * sizeof *B);
    return status;
}

/* ---- Checks that need K ---- */

/* T1 = s_r G + e R and T2 = s_id A' + e B. An `extra` job shares the pipeline almost for free. */
static sc_status recommit(commitments *T, const transcript *t, const sc_g1_job *extra) {
    const proof *p = &t->proof;
    const sc_g1_job jobs[] = {
        {&T->T1, &p->s_r, NULL},
        {&T->T1, &p->e, &t->R},
        {&T->T2, &p->s_id, &t->A1},
        {&T->T2, &p->e, &t->B},
        extra ? *extra : (sc_g1_job){NULL, NULL, NULL},
    };
    return sc_g1_mul_many(t->curve, jobs, COUNT(jobs) - !extra);
}

static sc_status check_challenge(const sc_groupsc_group *group, const transcript *t,
                                 const commitments *T, const message_key *K) {
    scalar e;
    WIPE_ON_RETURN(e);
    TRY(challenge(&e, &group->digest, t, T, K));
    return sc_equal(&e, &t->proof.e, sizeof e) ? SC_OK : SC_REJECTED;
}

/* ---- Unsigncrypt ---- */

typedef struct {
    commitments T;
    point J;
    sc_slot mask;
    struct {
        sc_header header;
        message_key K;
    } evidence;
} receiver_secrets;

/* Without a slot of its own, a receiver goes on with a wrong K, so that time does not tell. */
static sc_status recover_key(bool *found, const transcript *t, const point *D,
                             receiver_secrets *s) {
    message_key *K = &s->evidence.K;
    *found = true;
    if (t->slots.size == 0) {
        return sole_key(K, t, &s->J, D);
    }
    TRY(slot_mask(&s->mask, t, &s->J, D));
    *found = sc_slots_find(&s->mask, t->slots.data, t->slots.size / sizeof(sc_slot));
    memcpy(K, &s->mask.key, sizeof *K);
    return SC_OK;
}

static sc_status verify_and_decrypt(uint8_t *out, size_t *out_size, const sc_groupsc_group *group,
                                    const sc_groupsc_receiver *receiver, const transcript *t,
                                    receiver_secrets *s) {
    const message_key *K = &s->evidence.K;
    bool found;
    TRY(recommit(&s->T, t, &(sc_g1_job){&s->J, &receiver->d, &t->R}));
    TRY(recover_key(&found, t, &receiver->D, s));
    TRY(check_challenge(group, t, &s->T, K));
    REQUIRE(found, SC_REJECTED);
    return sc_suite_decrypt(out, out_size, t->c, t->scheme, "enc", SC_FIELDS(SC_FIELD(*K)));
}

sc_status sc_groupsc_unsigncrypt(void *out, size_t *out_size,
                                 uint8_t evidence[SC_GROUPSC_EVIDENCE_SIZE], sc_suite suite,
                                 const sc_groupsc_group *group, const sc_groupsc_receiver *receiver,
                                 const sc_groupsc_id revoked[], size_t revoked_count,
                                 const uint8_t *ciphertext, size_t size) {
    transcript t;
    point minus_A1;
    WIPE_ON_RETURN(minus_A1);
    bool is_revoked;
    *out_size = 0;
    REQUIRE(revoked_count <= SC_GROUPSC_MAX_IDS, SC_TOO_LARGE);
    REQUIRE(receiver->curve == group->curve, SC_WRONG_CURVE);
    TRY(decode(&t, group->curve, suite, ciphertext, size));
    TRY(check_credential(&minus_A1, group, &t));
    TRY(find_sender(&is_revoked, NULL, &t, &minus_A1, revoked, revoked_count));
    REQUIRE(!is_revoked, SC_REVOKED);

    receiver_secrets s;
    WIPE_ON_RETURN(s);
    s.evidence.header = header(t.curve, SC_KIND_EVIDENCE, suite);
    REQUIRE(verify_and_decrypt(out, out_size, group, receiver, &t, &s) == SC_OK, SC_REJECTED);
    memcpy(evidence, &s.evidence, sizeof s.evidence);
    return SC_OK;
}

/* ---- Trace ---- */

sc_status sc_groupsc_import_evidence_on(sc_groupsc_evidence *out, const sc_pairing_curve *curve,
                                        const uint8_t *in, size_t size) {
    REQUIRE_CURVE(curve);
    REQUIRE(size >= sizeof(sc_header), SC_BAD_LENGTH);
    const sc_suite named = in[offsetof(sc_header, suite)];
    const sc_suite suite = is_suite(named) ? named : SC_SHA256_AES;
    TRY(check_object(header(curve, SC_KIND_EVIDENCE, suite), sizeof out->K, in, size));
    memmove(&out->K, in + sizeof(sc_header), sizeof out->K);
    out->curve = curve;
    out->suite = suite;
    return SC_OK;
}

/* The proof comes first: anyone can copy A' and B onto another message. */
sc_status sc_groupsc_trace(sc_groupsc_id *out, const sc_groupsc_group *group,
                           const sc_groupsc_evidence *evidence, const sc_groupsc_id members[],
                           size_t member_count, const uint8_t *ciphertext, size_t size) {
    transcript t;
    point minus_A1;
    commitments T;
    WIPE_ON_RETURN(minus_A1);
    WIPE_ON_RETURN(T);
    REQUIRE(member_count <= SC_GROUPSC_MAX_IDS, SC_TOO_LARGE);
    REQUIRE(evidence->curve == group->curve, SC_WRONG_CURVE);
    TRY(decode(&t, group->curve, evidence->suite, ciphertext, size));
    TRY(check_credential(&minus_A1, group, &t));
    TRY(recommit(&T, &t, NULL));
    TRY(check_challenge(group, &t, &T, &evidence->K));

    sc_groupsc_id sender = {0};
    WIPE_ON_RETURN(sender);
    bool found;
    TRY(find_sender(&found, &sender, &t, &minus_A1, members, member_count));
    REQUIRE(found, SC_UNKNOWN_SENDER);
    *out = sender;
    return SC_OK;
}
