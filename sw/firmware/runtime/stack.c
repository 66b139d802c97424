#include "harness.h"
#include "runtime.h"

extern uint32_t stack_bottom[];

/* Calls nothing, so no frame lies below its own. */
__attribute__((noinline)) void wipe_stack(void) {
    uint32_t *in_use;
    __asm__ volatile("mv %0, sp" : "=r"(in_use));
    if (harness_bypass_uart_read()) { /* the loop would be most of a short request's simulation */
        harness_call(HARNESS_WIPE, stack_bottom, (uintptr_t)in_use - (uintptr_t)stack_bottom, 0);
        return;
    }
#pragma GCC unroll 4
    for (volatile uint32_t *word = stack_bottom; word != in_use; word++) {
        *word = 0;
    }
}
