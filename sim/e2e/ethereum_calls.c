/* What only C can ask of bls.h, evm.h and groth16.h: odd addresses, outputs in place, empty lists,
 * and keys whose import failed. */
#include <stdio.h>
#include <string.h>

#include "bls.h"
#include "evm.h"
#include "groth16.h"

#define CHECK(holds)                                                                               \
    if (!(holds))                                                                                  \
    return printf("line %d\n", __LINE__), 1
#define OK(call) CHECK((call) == SC_OK)

static uint8_t memory[400] __attribute__((aligned(4)));

/* The good key that was there before must not stand in for the refused one. */
static int refused_bls_key(const uint8_t *secret, const uint8_t *signature) {
    uint8_t public_key[SC_BLS_PUBLIC_SIZE];
    sc_bls_key keys[2];
    OK(sc_bls_public_key(public_key, secret));
    OK(sc_bls_import_key(&keys[0], public_key));
    keys[1] = keys[0];
    public_key[0] = 0;
    CHECK(sc_bls_import_key(&keys[1], public_key) == SC_BAD_FLAGS);
    CHECK(sc_bls_verify(&keys[1], secret, SC_BLS_SECRET_SIZE, signature) == SC_IDENTITY);
    CHECK(sc_bls_fast_aggregate_verify(keys, 2, secret, SC_BLS_SECRET_SIZE, signature) ==
          SC_IDENTITY);
    return 0;
}

/* With IC and C at infinity, alpha and beta are a proof. */
static int refused_groth16_key(void) {
    static SC_ENCODED(sizeof(sc_groth16_stored_key) + sizeof(sc_groth16_g1)) room;
    sc_groth16_stored_key *stored = (sc_groth16_stored_key *)&room;
    memcpy(&stored->alpha, sc_alt_bn128.g1_generator, sizeof stored->alpha);
    memcpy(&stored->beta, sc_alt_bn128.g2_generator, sizeof stored->beta);
    stored->gamma = stored->delta = stored->beta;
    const sc_groth16_proof proof = {.a = stored->alpha, .b = stored->beta};
    sc_groth16_key key;
    OK(sc_groth16_import_key(&key, stored, sizeof room));
    OK(sc_groth16_verify(&key, &proof, NULL, 0));
    stored->beta.bytes[31] ^= 1;
    CHECK(sc_groth16_import_key(&key, stored, sizeof room) == SC_NOT_ON_CURVE);
    CHECK(sc_groth16_verify(&key, &proof, NULL, 0) == SC_WRONG_KIND);
    return 0;
}

int main(void) {
    static const uint8_t generator_twice[128] = {[31] = 1, [63] = 2, [95] = 1, [127] = 2};
    static const uint8_t generator_times_two[96] = {[31] = 1, [63] = 2, [95] = 2};
    static const uint8_t secret[SC_BLS_SECRET_SIZE] = {[9] = 7};
    uint8_t *const odd = memory + 1, expected[SC_BLS_SIGNATURE_SIZE];
    OK(sc_init(NULL));

    OK(sc_evm_ecmul(expected, generator_times_two, sizeof generator_times_two));
    memcpy(odd, generator_twice, sizeof generator_twice);
    OK(sc_evm_ecadd(odd, odd, sizeof generator_twice));
    CHECK(memcmp(odd, expected, 64) == 0 && odd[0] == 0x03);
    CHECK(sc_evm_ecpairing(odd, odd, 192) == SC_NOT_ON_CURVE && odd[0] == 0x03);
    memset(odd + 64, 0, 128);
    CHECK(sc_evm_ecpairing(odd, odd, 191) == SC_BAD_LENGTH);
    CHECK(sc_evm_ecpairing(odd, odd, 193) == SC_BAD_LENGTH);
    OK(sc_evm_ecpairing(odd, odd, 192));
    CHECK(odd[0] == 0 && odd[31] == 1);
    OK(sc_evm_ecadd(odd, NULL, 0));

    OK(sc_bls_sign(expected, secret, secret, sizeof secret));
    memcpy(odd, secret, sizeof secret);
    OK(sc_bls_sign(odd, odd, odd, sizeof secret));
    CHECK(memcmp(odd, expected, sizeof expected) == 0);

    sc_bls_key key = {{0}};
    sc_bls_pair work[1];
    CHECK(sc_bls_verify(&key, "", 0, odd) == SC_IDENTITY);
    CHECK(sc_bls_aggregate(odd, NULL, 0) == SC_BAD_LENGTH);
    CHECK(sc_bls_fast_aggregate_verify(&key, 0, "", 0, odd) == SC_BAD_LENGTH);
    CHECK(sc_bls_aggregate_verify(work, &key, NULL, 0, odd) == SC_BAD_LENGTH);
    CHECK(sc_bls_derive_key(odd, odd + 32, memory, SC_BLS_MIN_SEED_SIZE - 1) == SC_BAD_LENGTH);
    CHECK(sc_bls_derive_key(odd, odd + 32, memory, SC_BLS_MAX_SEED_SIZE + 1) == SC_BAD_LENGTH);
    CHECK((refused_bls_key(secret, expected) | refused_groth16_key()) == 0);
    puts("done");
    return 0;
}
