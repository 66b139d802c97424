/* Prints how many bytes of stack `exercise` takes. */
#include <stdio.h>

#include "footprint.h"
#include "runtime.h"

enum { UNTOUCHED = 0x5ea1c0de };

extern volatile uint32_t stack_bottom[], stack_top[];

int main(void) {
    const volatile uint32_t *in_use;
    __asm__ volatile("mv %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = stack_bottom; word != in_use; word++) {
        *word = UNTOUCHED;
    }
    if (sc_init(NULL) || seed_from_entropy() || !exercise()) {
        return 1;
    }
    const volatile uint32_t *deepest = stack_bottom;
    while (*deepest == UNTOUCHED) {
        deepest++;
    }
    printf("%u\n", (unsigned)((uintptr_t)stack_top - (uintptr_t)deepest));
    return 0;
}
