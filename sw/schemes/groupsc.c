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

/* A ciphertext is these bytes, then the slots, then c. */
typedef struct {
    sc_header header;
    uint8_t receivers[4];
    point R, A1, B;
    scalar e, s_r, s_id;
} head;

typedef struct {
    head head;
    sc_span slots, c;
    point T1, T2;
} transcript;

static size_t slots_size(size_t receivers) {
    return receivers > 1 ? receivers * sizeof(sc_slot) : 0;
}

static size_t batch_size(size_t left) {
    return left < BATCH ? left : BATCH;
}

sc_status sc_groupsc_ciphertext_size(size_t *out, sc_suite suite, size_t receivers,
                                     size_t message_size) {
    REQUIRE(is_suite(suite), SC_WRONG_SUITE);
    REQUIRE(receivers >= 1 && receivers <= SC_GROUPSC_MAX_RECEIVERS, SC_RECEIVER_COUNT);
    REQUIRE(message_size <= SC_GROUPSC_MAX_MESSAGE, SC_TOO_LARGE);
    *out = sizeof(head) + slots_size(receivers) + sc_suite_body_size(suite, message_size);
    return SC_OK;
}

/* ---- What both sides derive. J is their shared point, r D = d R. ---- */

static sc_status sole_key(message_key *K, const head *h, const point *J, const point *D) {
    return SC_X(K, in_suite(h->header.suite), "key", SC_FIELD(*J), SC_FIELD(h->R), SC_FIELD(*D));
}

/* A receiver's tag, and the pad that hides K in its slot. */
static sc_status slot_mask(sc_slot *out, const head *h, const point *J, const point *D) {
    return SC_X(out, in_suite(h->header.suite), "slot", SC_FIELD(*J), SC_FIELD(h->R), SC_FIELD(*D));
}

static sc_status challenge(scalar *e, const sc_groupsc_digest *group, const transcript *t,
                           const message_key *K) {
    const head *h = &t->head;
    struct {
        message_key bind;
        wide_scalar wide;
    } s;
    WIPE_ON_RETURN(s);
    TRY(SC_X(&s.bind, in_suite(h->header.suite), "bind", SC_FIELD(*K)));
    TRY(SC_X(&s.wide, in_suite(h->header.suite), "chal", SC_FIELD(*group), SC_FIELD(h->R),
             SC_FIELD(h->A1), SC_FIELD(h->B), SC_FIELD(t->T1), SC_FIELD(t->T2), SC_FIELD(s.bind),
             t->slots, t->c));
    return sc_bn254_scalar_from_hash(e, s.wide.bytes);
}

/* ---- Signcrypt ---- */

typedef struct {
    struct {
        wide_scalar r, a, b;
        message_key K;
    } drawn;
    scalar r, a, b, minus_id_r, b_r;
    point J;
} sender_secrets;

static sc_status draw_nonces(sender_secrets *s, sc_suite suite, const sc_groupsc_member *sender,
                             sc_span to, sc_span message, bool with_key) {
    const size_t size = sizeof s->drawn - (with_key ? 0 : sizeof s->drawn.K);
    TRY(sc_suite_nonces(&s->drawn, size, in_suite(suite), "nonce",
                        SC_FIELDS(SC_FIELD(sender->id), SC_FIELD(sender->group), to, message)));
    TRY(sc_bn254_scalar_from_hash(&s->r, s->drawn.r.bytes));
    TRY(sc_bn254_scalar_from_hash(&s->a, s->drawn.a.bytes));
    return sc_bn254_scalar_from_hash(&s->b, s->drawn.b.bytes);
}

/* B and T2 are taken from A rather than A', so that no multiplication waits for another. */
static sc_status commit(transcript *t, const sc_groupsc_member *sender, const point *D,
                        sender_secrets *s) {
    TRY(sc_bn254_scalar_mul_sub(&s->minus_id_r, &sender->id, &s->r, NULL));
    TRY(sc_bn254_scalar_mul_add(&s->b_r, &s->b, &s->r, NULL));
    const sc_bn254_g1_job jobs[] = {
        {&t->head.R, &s->r, NULL},                /* R  = r G */
        {&t->T1, &s->a, NULL},                    /* T1 = a G */
        {&t->head.A1, &s->r, &sender->A},         /* A' = r A */
        {&t->head.B, &s->minus_id_r, &sender->A}, /* B  = -id A' */
        {&t->T2, &s->b_r, &sender->A},            /* T2 = b A' */
        {&s->J, &s->r, D},                        /* J  = r D */
    };
    return sc_bn254_g1_mul_many(jobs, COUNT(jobs));
}

static sc_status fill_slot(sc_slot *slot, const head *h, const point *J, const point *D,
                           const message_key *K) {
    TRY(slot_mask(slot, h, J, D));
    for (size_t i = 0; i < COUNT(K->words); i++) {
        slot->key.words[i] ^= K->words[i];
    }
    return SC_OK;
}

/* The first receiver's J came with the commitments. The others' come a batch at a time. */
static sc_status fill_slots(sc_slot slots[], const head *h, const sc_groupsc_address to[],
                            size_t receivers, const sender_secrets *s, point J[BATCH]) {
    TRY(fill_slot(&slots[0], h, &s->J, &to[0].D, &s->drawn.K));
    for (size_t at = 1; at < receivers; at += BATCH) {
        const size_t count = batch_size(receivers - at);
        sc_bn254_g1_job jobs[BATCH];
        for (size_t i = 0; i < count; i++) {
            jobs[i] = (sc_bn254_g1_job){&J[i], &s->r, &to[at + i].D};
        }
        TRY(sc_bn254_g1_mul_many(jobs, count));
        for (size_t i = 0; i < count; i++) {
            TRY(fill_slot(&slots[at + i], h, &J[i], &to[at + i].D, &s->drawn.K));
        }
    }
    return sc_slots_sort(slots, receivers) ? SC_OK : SC_DUPLICATE;
}

/* Slots need whole words, so they may be built a few bytes early, where the head will go. */
static sc_status write_slots(uint8_t *out, const head *h, const sc_groupsc_address to[],
                             size_t receivers, const sender_secrets *s) {
    sc_slot *aligned = (sc_slot *)(out - (uintptr_t)out % sizeof(uint32_t));
    point J[BATCH];
    const sc_status status = fill_slots(aligned, h, to, receivers, s, J);
    sc_wipe(J, sizeof J);
    if ((uint8_t *)aligned != out) {
        memmove(out, aligned, slots_size(receivers));
    }
    return status;
}

static sc_status signcrypt(uint8_t *out, sc_suite suite, const sc_groupsc_member *sender,
                           const sc_groupsc_address to[], size_t receivers, sc_span message,
                           sender_secrets *s) {
    uint8_t *slots = out + sizeof(head), *c = slots + slots_size(receivers);
    message_key *K = &s->drawn.K;
    transcript t;
    head *h = &t.head;
    h->header = header(SC_KIND_CIPHERTEXT, suite);
    store_be32(h->receivers, (uint32_t)receivers);
    t.slots = (sc_span){slots, slots_size(receivers)};
    t.c = (sc_span){c, sc_suite_body_size(suite, message.size)};

    TRY(draw_nonces(s, suite, sender, (sc_span){to, receivers * sizeof *to}, message,
                    receivers > 1));
    TRY(commit(&t, sender, &to[0].D, s));
    if (receivers == 1) {
        TRY(sole_key(K, h, &s->J, &to[0].D));
    }
    TRY(SC_ENCRYPT(c, message, in_suite(suite), "enc", SC_FIELD(*K)));
    if (receivers > 1) {
        TRY(write_slots(slots, h, to, receivers, s));
    }

    TRY(challenge(&h->e, &sender->group, &t, K));
    TRY(sc_bn254_scalar_mul_sub(&h->s_r, &h->e, &s->r, &s->a));        /* a - e r */
    TRY(sc_bn254_scalar_mul_add(&h->s_id, &h->e, &sender->id, &s->b)); /* b + e id */
    memcpy(out, h, sizeof *h);
    return SC_OK;
}

sc_status sc_groupsc_signcrypt(uint8_t *out, sc_suite suite, const sc_groupsc_member *sender,
                               const sc_groupsc_address to[], size_t receivers, const void *message,
                               size_t size) {
    size_t out_size;
    TRY(sc_groupsc_ciphertext_size(&out_size, suite, receivers, size));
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

static sc_status decode(transcript *t, sc_suite suite, const uint8_t *in, size_t size) {
    head *h = &t->head;
    REQUIRE(is_suite(suite), SC_WRONG_SUITE);
    h->header = header(SC_KIND_CIPHERTEXT, suite);
    TRY(sc_check_header(h->header, in, size));
    REQUIRE(size >= sizeof *h, SC_BAD_LENGTH);

    const size_t receivers = load_be32(in + offsetof(head, receivers));
    size_t largest;
    TRY(sc_groupsc_ciphertext_size(&largest, suite, receivers, SC_GROUPSC_MAX_MESSAGE));
    REQUIRE(size <= largest, SC_TOO_LARGE);
    const size_t c_start = sizeof *h + slots_size(receivers);
    REQUIRE(size >= c_start && sc_suite_is_body_size(suite, size - c_start), SC_BAD_LENGTH);
    t->slots = (sc_span){in + sizeof *h, slots_size(receivers)};
    t->c = (sc_span){in + c_start, size - c_start};

    TRY(decode_point(&h->R, in + offsetof(head, R)));
    TRY(decode_point(&h->A1, in + offsetof(head, A1)));
    TRY(decode_point(&h->B, in + offsetof(head, B)));
    TRY(sc_bn254_scalar_decode(&h->e, in + offsetof(head, e)));
    TRY(sc_bn254_scalar_decode(&h->s_r, in + offsetof(head, s_r)));
    return sc_bn254_scalar_decode(&h->s_id, in + offsetof(head, s_id));
}

/* e(B + R, G2) = e(A', W). Gives -A', which the search for the sender needs too. */
static sc_status check_credential(point *minus_A1, const sc_groupsc_group *group, const head *h) {
    point sum;
    TRY(sc_bn254_g1_add(&sum, &h->B, &h->R));
    TRY(sc_bn254_g1_negate(minus_A1, &h->A1));
    return sc_groupsc_check_pairing(group, &sum, minus_A1);
}

/* Looks for the id with B = -id A', in a time that does not tell which it is. */
static sc_status find_sender(bool *found, sc_groupsc_id *sender, const head *h,
                             const point *minus_A1, const sc_groupsc_id ids[], size_t id_count) {
    *found = false;
    sc_status status = SC_OK;
    for (size_t at = 0; status == SC_OK && at < id_count; at += BATCH) {
        const size_t count = batch_size(id_count - at);
        point B[BATCH];
        sc_bn254_g1_job jobs[BATCH];
        for (size_t i = 0; i < count; i++) {
            jobs[i] = (sc_bn254_g1_job){&B[i], &ids[at + i], minus_A1};
        }
        status = sc_bn254_g1_mul_many(jobs, count);
        for (size_t i = 0; status == SC_OK && i < count; i++) {
            const bool match = sc_equal(&B[i], &h->B, sizeof h->B);
            if (sender) {
                copy_if(match, sender->bytes, ids[at + i].bytes, sizeof *sender);
            }
            *found |= match;
        }
        sc_wipe(B, sizeof B);
    }
    return status;
}

/* ---- Checks that need K ---- */

/* T1 = s_r G + e R and T2 = s_id A' + e B. An `extra` job shares the pipeline almost for free. */
static sc_status recommit(transcript *t, const sc_bn254_g1_job *extra) {
    const head *h = &t->head;
    const sc_bn254_g1_job jobs[] = {
        {&t->T1, &h->s_r, NULL},
        {&t->T1, &h->e, &h->R},
        {&t->T2, &h->s_id, &h->A1},
        {&t->T2, &h->e, &h->B},
        extra ? *extra : (sc_bn254_g1_job){NULL, NULL, NULL},
    };
    return sc_bn254_g1_mul_many(jobs, COUNT(jobs) - !extra);
}

static sc_status check_challenge(const sc_groupsc_group *group, const transcript *t,
                                 const message_key *K) {
    scalar e;
    WIPE_ON_RETURN(e);
    TRY(challenge(&e, &group->digest, t, K));
    return sc_equal(&e, &t->head.e, sizeof e) ? SC_OK : SC_REJECTED;
}

/* ---- Unsigncrypt ---- */

typedef struct {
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
        return sole_key(K, &t->head, &s->J, D);
    }
    TRY(slot_mask(&s->mask, &t->head, &s->J, D));
    *found = sc_slots_find(&s->mask, t->slots.data, t->slots.size / sizeof(sc_slot));
    memcpy(K, &s->mask.key, sizeof *K);
    return SC_OK;
}

static sc_status verify_and_decrypt(uint8_t *out, size_t *out_size, const sc_groupsc_group *group,
                                    const sc_groupsc_receiver *receiver, transcript *t,
                                    receiver_secrets *s) {
    const message_key *K = &s->evidence.K;
    bool found;
    TRY(recommit(t, &(sc_bn254_g1_job){&s->J, &receiver->d, &t->head.R}));
    TRY(recover_key(&found, t, &receiver->D, s));
    TRY(check_challenge(group, t, K));
    REQUIRE(found, SC_REJECTED);
    return sc_suite_decrypt(out, out_size, t->c, in_suite(t->head.header.suite), "enc",
                            SC_FIELDS(SC_FIELD(*K)));
}

sc_status sc_groupsc_unsigncrypt(void *out, size_t *out_size,
                                 uint8_t evidence[SC_GROUPSC_EVIDENCE_SIZE], sc_suite suite,
                                 const sc_groupsc_group *group, const sc_groupsc_receiver *receiver,
                                 const sc_groupsc_id revoked[], size_t revoked_count,
                                 const uint8_t *ciphertext, size_t size) {
    transcript t;
    point minus_A1;
    bool is_revoked;
    *out_size = 0;
    REQUIRE(revoked_count <= SC_GROUPSC_MAX_IDS, SC_TOO_LARGE);
    TRY(decode(&t, suite, ciphertext, size));
    TRY(check_credential(&minus_A1, group, &t.head));
    TRY(find_sender(&is_revoked, NULL, &t.head, &minus_A1, revoked, revoked_count));
    REQUIRE(!is_revoked, SC_REVOKED);

    receiver_secrets s;
    WIPE_ON_RETURN(s);
    s.evidence.header = header(SC_KIND_EVIDENCE, suite);
    REQUIRE(verify_and_decrypt(out, out_size, group, receiver, &t, &s) == SC_OK, SC_REJECTED);
    memcpy(evidence, &s.evidence, sizeof s.evidence);
    return SC_OK;
}

/* ---- Trace ---- */

sc_status sc_groupsc_import_evidence(sc_groupsc_evidence *out, const uint8_t *in, size_t size) {
    REQUIRE(size >= sizeof(sc_header), SC_BAD_LENGTH);
    const sc_suite named = in[offsetof(sc_header, suite)];
    const sc_suite suite = is_suite(named) ? named : SC_SHA256_AES;
    TRY(check_object(header(SC_KIND_EVIDENCE, suite), sizeof out->K, in, size));
    memmove(&out->K, in + sizeof(sc_header), sizeof out->K);
    out->suite = suite;
    return SC_OK;
}

/* The proof comes first: anyone can copy A' and B onto another message. */
sc_status sc_groupsc_trace(sc_groupsc_id *out, const sc_groupsc_group *group,
                           const sc_groupsc_evidence *evidence, const sc_groupsc_id members[],
                           size_t member_count, const uint8_t *ciphertext, size_t size) {
    transcript t;
    point minus_A1;
    REQUIRE(member_count <= SC_GROUPSC_MAX_IDS, SC_TOO_LARGE);
    TRY(decode(&t, evidence->suite, ciphertext, size));
    TRY(check_credential(&minus_A1, group, &t.head));
    TRY(recommit(&t, NULL));
    TRY(check_challenge(group, &t, &evidence->K));

    sc_groupsc_id sender = {0};
    WIPE_ON_RETURN(sender);
    bool found;
    TRY(find_sender(&found, &sender, &t.head, &minus_A1, members, member_count));
    REQUIRE(found, SC_UNKNOWN_SENDER);
    *out = sender;
    return SC_OK;
}
