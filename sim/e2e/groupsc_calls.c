/* What the command server never does to groupsc.h: unaligned and overlapping buffers, and sizes
 * past the limits. Prints each check that fails, and the stack that the calls used. */
#include <stdio.h>
#include <string.h>

#include "groupsc.h"
#include "runtime.h"

#define CHECK(condition) ((condition) ? 0 : printf("line %d fails\n", __LINE__))

#ifndef CURVE
#define CURVE (&sc_bn254)
#endif

enum { GUARD = 0xA5, STACK_WATCHED = 16384 };

static const char MESSAGE[] = "This message is longer than a few blocks, and fills no whole one.";
static sc_groupsc_group group;
static sc_groupsc_member member;
static sc_groupsc_receiver receiver;
static sc_groupsc_address to[3];
static uint8_t evidence[SC_GROUPSC_EVIDENCE_SIZE];
static SC_ENCODED(1280) arena;

static size_t size_of(sc_kind kind) {
    return sc_groupsc_key_size(CURVE, kind);
}

static void make_keys(void) {
    static uint8_t secret[SC_GROUPSC_MAX_KEY], public[SC_GROUPSC_MAX_KEY];
    static sc_groupsc_manager manager;
    CHECK(!sc_groupsc_setup_on(secret, public, CURVE));
    CHECK(!sc_groupsc_import_group_on(&group, CURVE, public, size_of(SC_KIND_AUTHORITY_PUBLIC)));
    CHECK(!sc_groupsc_import_manager(&manager, &group, secret, size_of(SC_KIND_AUTHORITY_SECRET)));
    CHECK(!sc_groupsc_join(secret, public, &manager));
    CHECK(!sc_groupsc_import_member(&member, &group, secret, size_of(SC_KIND_MEMBER)));
    for (size_t i = 3; i-- > 0;) {
        CHECK(!sc_groupsc_keygen_on(secret, public, CURVE));
        CHECK(!sc_groupsc_import_address_on(&to[i], CURVE, public, size_of(SC_KIND_PUBLIC)));
    }
    CHECK(!sc_groupsc_import_receiver_on(&receiver, CURVE, secret, size_of(SC_KIND_SECRET)));
}

static bool is_filled(const uint8_t *start, const uint8_t *end, uint8_t value) {
    while (start < end && *start == value) {
        start++;
    }
    return start == end;
}

static sc_status open_sent(void *out, size_t *out_size, sc_suite suite, const uint8_t *sent,
                           size_t size) {
    return sc_groupsc_unsigncrypt(out, out_size, evidence, suite, &group, &receiver, NULL, 0, sent,
                                  size);
}

/* The message starts `shift` bytes from where c will be, inside the ciphertext's own buffer. */
static void in_place(sc_suite suite, size_t receivers, size_t offset, int shift) {
    size_t size = 0, opened = 0, head = 0;
    CHECK(!sc_groupsc_ciphertext_size_on(&size, CURVE, suite, receivers, sizeof MESSAGE));
    CHECK(!sc_groupsc_ciphertext_size_on(&head, CURVE, SC_SHA256_AES, receivers, 0));
    uint8_t *sent = arena.bytes + offset, *message = sent + head + shift;
    memset(&arena, GUARD, sizeof arena);
    memcpy(message, MESSAGE, sizeof MESSAGE);
    CHECK(!sc_groupsc_signcrypt(sent, suite, &member, to, receivers, message, sizeof MESSAGE));
    CHECK(is_filled(arena.bytes, sent, GUARD));
    CHECK(shift > 0 || is_filled(sent + size, arena.bytes + sizeof arena, GUARD));
    CHECK(!open_sent(message, &opened, suite, sent, size));
    CHECK(opened == sizeof MESSAGE && memcmp(message, MESSAGE, opened) == 0);
}

static void failures_release_nothing(void) {
    size_t size = 0, opened = 1;
    uint8_t *sent = arena.bytes, *out = sent + sizeof arena / 2;
    CHECK(!sc_groupsc_ciphertext_size_on(&size, CURVE, SC_SHA256_AES, 1, sizeof MESSAGE));
    memset(&arena, GUARD, sizeof arena);
    memset(evidence, GUARD, sizeof evidence);
    CHECK(!sc_groupsc_signcrypt(sent, SC_SHA256_AES, &member, to, 1, MESSAGE, sizeof MESSAGE));
    sent[size - 1] ^= 1;
    CHECK(open_sent(out, &opened, SC_SHA256_AES, sent, size) == SC_REJECTED && opened == 0);
    CHECK(is_filled(out, out + size, GUARD));
    CHECK(is_filled(evidence, evidence + sizeof evidence, GUARD));

    to[1] = to[0];
    CHECK(!sc_groupsc_ciphertext_size_on(&size, CURVE, SC_SHA256_AES, 2, 4));
    CHECK(sc_groupsc_signcrypt(out, SC_SHA256_AES, &member, to, 2, MESSAGE, 4) == SC_DUPLICATE);
    CHECK(is_filled(out, out + size, 0));
}

static void limits(void) {
    const sc_suite suite = SC_SHA256_AES;
    const size_t receivers = SC_GROUPSC_MAX_RECEIVERS, ids = SC_GROUPSC_MAX_IDS + 1;
    size_t size = 0;
    CHECK(!sc_groupsc_ciphertext_size_on(&size, CURVE, suite, receivers, SC_GROUPSC_MAX_MESSAGE));
    CHECK(open_sent(NULL, &size, suite, arena.bytes, size) == SC_TOO_LARGE);
    CHECK(sc_groupsc_signcrypt(NULL, suite, &member, to, 1, NULL, SIZE_MAX) == SC_TOO_LARGE);
    CHECK(sc_groupsc_signcrypt(NULL, suite, &member, to, 0, NULL, 0) == SC_RECEIVER_COUNT);
    CHECK(sc_groupsc_ciphertext_size_on(&size, CURVE, suite, receivers + 1, 0) ==
          SC_RECEIVER_COUNT);
    CHECK(sc_groupsc_signcrypt(NULL, SC_NO_SUITE, &member, to, 1, NULL, 0) == SC_WRONG_SUITE);
    CHECK(sc_groupsc_unsigncrypt(NULL, &size, evidence, suite, &group, &receiver, NULL, ids, NULL,
                                 0) == SC_TOO_LARGE);
    CHECK(sc_groupsc_trace(NULL, &group, NULL, NULL, ids, NULL, 0) == SC_TOO_LARGE);
}

__attribute__((noinline)) static void run_checks(void) {
    CHECK(!sc_init(NULL) && !seed_from_entropy());
    make_keys();
    in_place(SC_SHA256_AES, 1, 4, -300);
    in_place(SC_SHA256_AES, 2, 5, 3);
    in_place(SC_SHA256_AES, 3, 6, 0);
    in_place(SC_SHA1_3DES, 3, 7, -5);
    in_place(SC_SHA1_3DES, 1, 5, 11);
    failures_release_nothing();
    limits();
}

int main(void) {
    volatile uint8_t *const top = (uint8_t *)__builtin_frame_address(0) - 256;
    for (size_t depth = 1; depth <= STACK_WATCHED; depth++) {
        *(top - depth) = GUARD;
    }
    run_checks();
    size_t depth = STACK_WATCHED;
    while (*(top - depth) == GUARD) {
        depth--;
    }
    printf("stack %u\n", (unsigned)depth + 256);
    return 0;
}
