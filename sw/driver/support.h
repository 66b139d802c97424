/* Small tools for writing schemes: passing failures on, wiping, and choosing without a branch. */
#ifndef SEALCORE_SUPPORT_H
#define SEALCORE_SUPPORT_H

#include "sealcore.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* SC_FIELDS(SC_FIELD(a), span) stands for the arguments `fields, count`. */
#define SC_FIELD(object) ((sc_span){&(object), sizeof(object)})
#define SC_FIELDS(...)                                                                             \
    (const sc_span[]){__VA_ARGS__}, sizeof((const sc_span[]){__VA_ARGS__}) / sizeof(sc_span)

/* On RISC-V, clears the registers that no function restores, where copies leave their last words.
 * `sc_wipe` ends with it. */
void sc_wipe_registers(void);

static inline void wipe_span(const sc_span *secret) {
    sc_wipe((void *)secret->data, secret->size);
}

/* Wipes a local variable however its block is left, as by the two macros below. */
#define WIPE_ON_RETURN(local)                                                                      \
    __attribute__((cleanup(wipe_span), unused)) const sc_span local##_to_wipe = SC_FIELD(local)

#define REQUIRE(condition, failure)                                                                \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return failure;                                                                        \
        }                                                                                          \
    } while (0)

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const sc_status tried = (call);                                                            \
        REQUIRE(tried == SC_OK, tried);                                                            \
    } while (0)

/* All ones or all zeros. The empty asm keeps the compiler from turning its uses into branches. */
static inline uint32_t mask_if(bool condition) {
    uint32_t mask = -(uint32_t)condition;
    __asm__("" : "+r"(mask));
    return mask;
}

static inline void copy_if(bool condition, uint8_t *out, const uint8_t *in, size_t size) {
    const uint32_t mask = mask_if(condition);
    for (size_t i = 0; i < size; i++) {
        out[i] ^= (uint8_t)((out[i] ^ in[i]) & mask);
    }
}

static inline void store_be32(uint8_t out[4], uint32_t value) {
    for (size_t i = 0; i < 4; i++) {
        out[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static inline uint32_t load_be32(const uint8_t in[4]) {
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

#endif
