/* Free memory holds the request, then the handler's scratch. */
#include "dispatch.h"
#include "harness.h"
#include "runtime.h"

enum { SLOW_TO_SIMULATE = 256 << 10 }; /* wiping 16 MiB would delay a refusal by many seconds */

static size_t memory_in_use;

__attribute__((noinline)) void *scratch(size_t size) {
    uint8_t *const block = free_memory_start + memory_in_use;
    if (size > (uintptr_t)free_memory_end - (uintptr_t)block) {
        __builtin_trap();
    }
    memory_in_use += (size + 3) & ~3U;
    return block;
}

void wipe_scratch(void) {
    if (memory_in_use > SLOW_TO_SIMULATE && harness_bypass_uart_read()) { /* never on a board */
        harness_call(HARNESS_WIPE, free_memory_start, memory_in_use, 0);
    } else {
        sc_wipe(free_memory_start, memory_in_use);
    }
    memory_in_use = 0;
}
