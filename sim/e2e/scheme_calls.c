/* What the command server never does to scheme.h: unaligned, overlapping and short buffers, keys of
 * two schemes together, and sizes past the limits. Prints each check that fails. */
#include <stdio.h>
#include <string.h>

#include "runtime.h"
#include "scheme.h"

#define CHECK(condition) ((condition) ? 0 : printf("line %d fails\n", __LINE__))

enum { GUARD = 0xA5, OVERHEAD = 72 };

static const char TEXT[] = "This message is longer than a few blocks, and fills no whole one.";
static const sc_span MESSAGE = {TEXT, sizeof TEXT};
static uint8_t sk_bytes[SC_MAX_KEY], pk_bytes[SC_MAX_KEY];
static SC_ENCODED(512) arena;
static sc_secret_key sender, signer;

static void make_key(sc_secret_key *out, const sc_scheme *scheme) {
    sc_buffer sk = SC_BUFFER(sk_bytes), pk = SC_BUFFER(pk_bytes);
    CHECK(!sc_keygen(&sk, &pk, scheme) && !sc_import_secret(out, scheme, NULL, sc_written(&sk)));
}

static bool is_filled(const uint8_t *start, size_t size, uint8_t value) {
    while (size && *start == value) {
        start++, size--;
    }
    return size == 0;
}

static sc_status seal(sc_buffer *out, sc_span message) {
    return sc_signcrypt(out, &sender, &sender.public_key, 1, message);
}

static sc_status unseal(sc_buffer *out, sc_span sent) {
    return sc_unsigncrypt(out, NULL, &sender, &sender.public_key, sent);
}

/* The message starts `shift` bytes into the ciphertext's own buffer, and returns there. */
static void in_place(size_t offset, size_t shift) {
    sc_buffer sent = {arena.bytes + offset, OVERHEAD + sizeof TEXT, 0};
    sc_buffer opened = {sent.data + shift, sizeof TEXT, 0};
    memset(&arena, GUARD, sizeof arena);
    memcpy(opened.data, TEXT, sizeof TEXT);
    CHECK(!seal(&sent, (sc_span){opened.data, sizeof TEXT}) && sent.size == sent.capacity);
    CHECK(is_filled(arena.bytes, offset, GUARD));
    CHECK(shift > OVERHEAD || is_filled(sent.data + sent.size, 8, GUARD));
    CHECK(!unseal(&opened, sc_written(&sent)));
    CHECK(opened.size == sizeof TEXT && memcmp(opened.data, TEXT, sizeof TEXT) == 0);
}

static void failures_release_nothing(void) {
    sc_buffer sent = {arena.bytes, OVERHEAD + sizeof TEXT - 1, 1};
    sc_buffer opened = {arena.bytes + sizeof arena / 2, sizeof TEXT - 1, 1};
    memset(&arena, GUARD, sizeof arena);
    CHECK(seal(&sent, MESSAGE) == SC_BAD_LENGTH && sent.size == 0);
    CHECK(is_filled(arena.bytes, sizeof arena, GUARD));
    sent.capacity++;
    CHECK(!seal(&sent, MESSAGE));
    CHECK(unseal(&opened, sc_written(&sent)) == SC_BAD_LENGTH && opened.size == 0);
    opened.capacity++;
    sent.data[sent.size - 1] ^= 1;
    CHECK(unseal(&opened, sc_written(&sent)) == SC_REJECTED && opened.size == 0);
    CHECK(is_filled(opened.data, sizeof TEXT, 0) && opened.data[sizeof TEXT] == GUARD);

    sc_buffer sk = {sk_bytes, 40, 0}, pk = SC_BUFFER(pk_bytes);
    CHECK(sc_keygen(&sk, &pk, &sc_zheng_gt) == SC_BAD_LENGTH && sk.size + pk.size == 0);
}

static void a_key_serves_one_scheme(void) {
    sc_buffer out = SC_BUFFER(arena.bytes);
    sc_authority authority;
    CHECK(sc_sign(&out, &sender, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_signcrypt(&out, &signer, &sender.public_key, 1, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_signcrypt(&out, &sender, &signer.public_key, 1, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_unsigncrypt(&out, NULL, &sender, &signer.public_key, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_keygen(&out, &out, &sc_clsc) == SC_WRONG_KIND);
    CHECK(sc_setup(&out, &out, &sc_zheng_gt) == SC_WRONG_KIND);
    CHECK(sc_import_public(&signer.public_key, &sc_clsc, NULL, MESSAGE) == SC_WRONG_KIND);

    /* Nor does a value whose import failed serve any. */
    CHECK(sc_sign(&out, &signer, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_import_authority(&authority, &sc_clsc, MESSAGE) == SC_BAD_FORMAT);
    CHECK(sc_request_key(&out, &out, &authority, MESSAGE) == SC_WRONG_KIND);
    CHECK(sc_import_secret(&signer, &sc_clsc, &authority, MESSAGE) == SC_WRONG_KIND);
}

static void limits(void) {
    const sc_span huge = {TEXT, SC_MAX_MESSAGE + 1};
    sc_buffer out = SC_BUFFER(arena.bytes);
    CHECK(sc_sign(&out, &signer, huge) == SC_TOO_LARGE);
    CHECK(sc_verify(&signer.public_key, huge, MESSAGE) == SC_TOO_LARGE);
    CHECK(seal(&out, huge) == SC_TOO_LARGE);
    CHECK(unseal(&out, (sc_span){TEXT, SIZE_MAX}) == SC_TOO_LARGE);
    CHECK(sc_signcrypt(&out, &sender, NULL, 0, MESSAGE) == SC_RECEIVER_COUNT);
    CHECK(sc_signcrypt(&out, &sender, NULL, 2, MESSAGE) == SC_RECEIVER_COUNT);
}

int main(void) {
    CHECK(!sc_init(NULL) && !seed_from_entropy());
    make_key(&sender, &sc_zheng_gt);
    make_key(&signer, &sc_schnorr_gt);
    in_place(1, 0);
    in_place(2, OVERHEAD);
    in_place(4, OVERHEAD + 3);
    failures_release_nothing();
    limits();
    a_key_serves_one_scheme();
    printf("%d %d\n", SC_MAX_MESSAGE, SC_MAX_ID);
    return 0;
}
