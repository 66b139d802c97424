/* What only C can ask of bls.h and evm.h: odd addresses, outputs in place, and empty lists. */
#include <stdio.h>
#include <string.h>

#include "bls.h"
#include "evm.h"

#define CHECK(holds)                                                                               \
    if (!(holds))                                                                                  \
    return printf("line %d\n", __LINE__), 1
#define OK(call) CHECK((call) == SC_OK)

static uint8_t memory[400] __attribute__((aligned(4)));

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
    puts("done");
    return 0;
}
