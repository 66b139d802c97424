/* What the command server never does to certfree: buffers that overlap or are too short, and keys
 * and states that were wiped. The test defines the keys. Prints each check that fails. */
#include <stdio.h>
#include <string.h>

#include "certfree.h"
#include "runtime.h"

#define CHECK(condition) ((condition) ? 0 : printf("line %d fails\n", __LINE__))

extern const sc_span AUTHORITY, SECRET_KEY;

enum { OVERHEAD = 72 };

static const char TEXT[] = "This message is longer than a few blocks, and fills no whole one.";
static const uint8_t ZEROS[sizeof TEXT + OVERHEAD];
static sc_secret_key own, wiped;

/* The message starts `shift` bytes into the ciphertext's own, unaligned, buffer. */
static void in_place(size_t shift) {
    static SC_ENCODED(256) arena;
    sc_buffer sent = {arena.bytes + 1, OVERHEAD + sizeof TEXT, 0};
    sc_buffer opened = {sent.data + shift, sizeof TEXT, 0};
    memcpy(opened.data, TEXT, sizeof TEXT);
    CHECK(!sc_encrypt(&sent, &own.public_key, (sc_span){opened.data, sizeof TEXT}));
    CHECK(!sc_decrypt(&opened, &own, sc_written(&sent)));
    CHECK(opened.size == sizeof TEXT && memcmp(opened.data, TEXT, sizeof TEXT) == 0);
}

static void failures_release_nothing(void) {
    static uint8_t ciphertext[OVERHEAD + sizeof TEXT], plaintext[sizeof TEXT];
    const sc_span message = {TEXT, sizeof TEXT};
    sc_buffer sent = {ciphertext, sizeof ciphertext - 1, 1}, opened = SC_BUFFER(plaintext);
    CHECK(sc_encrypt(&sent, &own.public_key, message) == SC_BAD_LENGTH && sent.size == 0);
    sent.capacity++;
    CHECK(sc_encrypt(&sent, &wiped.public_key, message) == SC_WRONG_KIND);
    CHECK(!sc_encrypt(&sent, &own.public_key, message));
    CHECK(sc_decrypt(&opened, &wiped, sc_written(&sent)) == SC_WRONG_KIND);
    ciphertext[sizeof ciphertext - 1] ^= 1;
    CHECK(sc_decrypt(&opened, &own, sc_written(&sent)) == SC_REJECTED && opened.size == 0);
    CHECK(memcmp(plaintext, ZEROS, sizeof plaintext) == 0);
}

static void exchange(void) {
    static uint8_t bytes[4][SC_MAX_EXCHANGE], keys[2][SC_SESSION_KEY_SIZE];
    sc_buffer state = SC_BUFFER(bytes[0]), offer = SC_BUFFER(bytes[1]);
    sc_buffer answer = SC_BUFFER(bytes[2]), confirmation = SC_BUFFER(bytes[3]);
    sc_buffer small = {bytes[1], 1, 0};
    const sc_public_key *peer = &own.public_key;
    sc_offer_state a;
    sc_answer_state b;
    CHECK(sc_offer(&state, &offer, &wiped, peer) == SC_WRONG_KIND);
    CHECK(sc_offer(&state, &small, &own, peer) == SC_BAD_LENGTH && state.size == 0);
    CHECK(memcmp(state.data, ZEROS, state.capacity) == 0);

    CHECK(!sc_offer(&state, &offer, &own, peer) && !sc_import_offer_state(&a, sc_written(&state)));
    CHECK(!sc_answer(&state, &answer, &own, peer, sc_written(&offer)));
    CHECK(!sc_import_answer_state(&b, sc_written(&state)));
    CHECK(sc_finish(keys[0], &small, &own, peer, &a, sc_written(&answer)) == SC_BAD_LENGTH);
    CHECK(memcmp(keys, ZEROS, sizeof keys) == 0);
    CHECK(!sc_finish(keys[0], &confirmation, &own, peer, &a, sc_written(&answer)));
    CHECK(!sc_confirm(keys[1], &b, sc_written(&confirmation)));
    CHECK(memcmp(keys[0], keys[1], sizeof *keys) == 0 && memcmp(keys, ZEROS, sizeof *keys) != 0);

    sc_wipe(&b, sizeof b);
    sc_wipe(confirmation.data + confirmation.size - sizeof b.tag, sizeof b.tag);
    CHECK(sc_confirm(keys[1], &b, sc_written(&confirmation)) == SC_REJECTED);
}

int main(void) {
    sc_authority authority;
    CHECK(!sc_init(NULL) && !seed_from_entropy());
    CHECK(!sc_import_authority(&authority, &sc_certfree, AUTHORITY));
    CHECK(!sc_import_secret(&own, &sc_certfree, &authority, SECRET_KEY));
    in_place(0);
    in_place(OVERHEAD);
    in_place(OVERHEAD + 3);
    failures_release_nothing();
    exchange();
    puts("done");
    return 0;
}
