/* The driver's calls that no command makes. test_incremental.py runs twins of this program. */
#include "runtime.h"
#include "support.h"

/* Twins take a snapshot here, as they do in the server. */
static __attribute__((noinline)) sc_status tally(sc_status status) {
    __asm__ volatile("" : "+r"(status));
    return status;
}

static struct {
    uint8_t key[32], message[300], sealed[300], opened[300], tag[16];
    sc_hash hash;
    sc_sponge sponge;
    sc_gcm gcm;
} s;

static const size_t cuts[] = {0, 5, 75, sizeof s.message};
static const uint8_t iv[12];

#define CALL(call) TRY(tally(call))
#define FOR_EACH_PIECE(call)                                                                       \
    for (size_t i = 1; i < COUNT(cuts); i++) {                                                     \
        const size_t at = cuts[i - 1], size = cuts[i] - at;                                        \
        CALL(call);                                                                                \
    }

static sc_status hash(void) {
    sc_sha256_init(&s.hash);
    FOR_EACH_PIECE(sc_hash_update(&s.hash, s.message + at, size))
    CALL(sc_hash_final(s.opened, &s.hash));

    CALL(sc_sponge_init(&s.sponge, &(sc_keccak){.kind = SC_KMACXOF256, .key = SC_FIELD(s.key)}));
    FOR_EACH_PIECE(sc_sponge_absorb(&s.sponge, s.message + at, size))
    FOR_EACH_PIECE(sc_sponge_squeeze(s.sealed + at, s.message + at, size, &s.sponge))
    return tally(sc_sponge_final(s.tag, sizeof s.tag, &s.sponge));
}

static sc_status seal(void) {
    CALL(sc_gcm_encrypt_init(&s.gcm, s.key, sizeof s.key, iv));
    FOR_EACH_PIECE(sc_gcm_associate(&s.gcm, s.message + at, size))
    FOR_EACH_PIECE(sc_gcm_encrypt_update(s.sealed + at, &s.gcm, s.message + at, size))
    return tally(sc_gcm_encrypt_final(s.tag, &s.gcm));
}

static sc_status open(void) {
    CALL(sc_gcm_decrypt_init(&s.gcm, s.opened, sizeof s.opened, s.key, sizeof s.key, iv));
    FOR_EACH_PIECE(sc_gcm_associate(&s.gcm, s.message + at, size))
    FOR_EACH_PIECE(sc_gcm_decrypt_update(&s.gcm, s.sealed + at, size))
    return tally(sc_gcm_decrypt_final(&s.gcm, s.tag));
}

int main(void) {
    TRY(sc_init(NULL));
    TRY(seed_from_entropy());
    TRY(sc_random(&s, sizeof s.key + sizeof s.message));
    TRY(hash());
    TRY(seal());
    TRY(open());
    s.tag[0] ^= 1;
    return open() == SC_BAD_TAG ? 0 : 1;
}
