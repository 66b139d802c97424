/* AES, by ring's copy of BoringSSL's bitsliced code. wolfSSL's is slower on this CPU. */
#include <ring-core/aes.h>
#include <stdio.h>

#include "library.h"

enum { KEY_SIZE = 32, BLOCK_SIZE = 16 };

/* ring declares these in Rust alone. */
int aes_nohw_set_encrypt_key(const uint8_t *key, unsigned bits, AES_KEY *schedule);
void aes_nohw_ctr32_encrypt_blocks(const uint8_t *in, uint8_t *out, size_t blocks,
                                   const AES_KEY *schedule, const uint8_t counter[BLOCK_SIZE]);

/* A key, a counter, then a message. */
bool aes256_ctr_16k(uint8_t *out, const uint8_t *in) {
    const uint8_t *counter = in + KEY_SIZE, *message = counter + BLOCK_SIZE;
    AES_KEY schedule;
    if (aes_nohw_set_encrypt_key(in, 8 * KEY_SIZE, &schedule)) {
        return false;
    }
    aes_nohw_ctr32_encrypt_blocks(message, out, MESSAGE_SIZE / BLOCK_SIZE, &schedule, counter);
    return true;
}

bool start_library(void) {
    return true;
}

void print_library(void) {
    printf("ring %s", RING_VERSION);
}
