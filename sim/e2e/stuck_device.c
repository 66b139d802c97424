/* The driver on the host, over registers that keep one value: stuck_device CALL WORD SLEEPS.
 * Prints the call's status, the cycles that it took, and its buffer's first word. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device.h"

enum { POLL_CYCLES = 64, SLEEP_CYCLES = 1000, FOR_EVER = 1 << 27 };

uint32_t sealcore_registers[SC_REG_ENGINE_OUTBOX / 4 + SC_REG_ENGINE_OUTBOX_WORDS];
static uint32_t elapsed, words[16] = {1};

/* The count wraps soon after the call starts. */
uint32_t sc_port_cycles(void) {
    elapsed += POLL_CYCLES;
    if (elapsed > FOR_EVER) {
        abort();
    }
    return elapsed - SLEEP_CYCLES;
}

static void nap(void) {
    elapsed += SLEEP_CYCLES;
}

static sc_status call(const char *name) {
    uint8_t *const bytes = (uint8_t *)words;
    const sc_span span = {bytes, 16};
#define CALL(function, ...)                                                                        \
    if (strcmp(name, #function) == 0) {                                                            \
        return sc_##function(__VA_ARGS__);                                                         \
    }
    CALL(init, NULL)
    CALL(zeroize, )
    CALL(x25519, bytes, bytes, NULL)
    CALL(noise_read, words, 16)
    CALL(random_seed, bytes)
    CALL(sha256, bytes, bytes, 16)
    CALL(sha256_xmd, bytes, 64, span, span)
    CALL(hmac_sha256, bytes, bytes, 16, bytes, 16)
    CALL(sha3_256, bytes, bytes, 16)
    CALL(aes_ctr, bytes + 1, bytes, 16, bytes, bytes, 16)
    CALL(tdes_cbc_decrypt, bytes, bytes, bytes, bytes, 16)
    CALL(aes_gcm_decrypt, bytes, bytes, 16, bytes, span, bytes, 32)
    abort();
}

int main(int argc, char **argv) {
    sealcore_registers[SC_REG_ID / 4] = SC_REG_ID_VALUE;
    if (argc != 4 || sc_init(*argv[3] == '1' ? nap : NULL) != SC_OK) {
        return 1;
    }
    const uint32_t word = (uint32_t)strtoul(argv[2], NULL, 0);
    for (size_t i = 0; i < sizeof sealcore_registers / 4; i++) {
        sealcore_registers[i] = word;
    }
    sealcore_registers[SC_REG_FEATURES / 4] = word == SC_REG_ENGINE_STATUS_MISSING ? 0 : ~0U;
    const sc_status status = call(argv[1]);
    printf("%d %u %u\n", status, elapsed, words[0]);
    return 0;
}
