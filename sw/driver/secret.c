/* Wiping and comparing secrets. */
#include "device.h"
#include "support.h"

void sc_wipe_registers(void) {
#if defined(__riscv) && !defined(__riscv_32e)
    __asm__ volatile(".irp register, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6\n"
                     "li \\register, 0\n"
                     ".endr" ::
                         : "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5",
                           "t6");
#endif
}

/* Out of line, so that its own arguments take the place of what two more registers held. */
__attribute__((noinline)) void sc_wipe(void *secret, size_t size) {
    volatile uint8_t *byte = secret;
    if (sc_is_aligned(secret)) {
        volatile sc_word *word = secret;
        for (; size >= 8 * sizeof *word; size -= 8 * sizeof *word, word += 8) {
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++) {
                word[i] = 0;
            }
        }
        for (; size >= sizeof *word; size -= sizeof *word) {
            *word++ = 0;
        }
        byte = (volatile uint8_t *)word;
    }
    while (size--) {
        *byte++ = 0;
    }
    sc_wipe_registers();
}

bool sc_equal(const void *a, const void *b, size_t size) {
    /* Volatile loads keep the compiler from leaving at the first difference. */
    const volatile uint8_t *byte_a = a, *byte_b = b;
    const size_t words = sc_is_aligned(a) && sc_is_aligned(b) ? size / sizeof(sc_word) : 0;
    uint32_t difference = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < words; i++) {
        difference |= ((const volatile sc_word *)a)[i] ^ ((const volatile sc_word *)b)[i];
    }
    for (size_t i = words * sizeof(sc_word); i < size; i++) {
        difference |= byte_a[i] ^ byte_b[i];
    }
    return difference == 0;
}
