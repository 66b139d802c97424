#include "runtime.h"

/* Reads the end of main memory, which holds nothing. */
void wipe_caches(void) {
    enum { DATA_CACHE_SIZE = 4096, LINE_SIZE = 32, MOST_WAYS = 4, WAY_STRIDE = 64 * 1024 };
    const uintptr_t end = (uintptr_t)free_memory_end;
    for (uintptr_t offset = LINE_SIZE; offset <= DATA_CACHE_SIZE; offset += LINE_SIZE) {
        (void)*(const volatile uint8_t *)(end - offset);
    }
    /* One of these must miss in main memory's cache, and so replace the last line fetched. */
    for (uintptr_t way = 1; way <= MOST_WAYS + 1; way++) {
        (void)*(const volatile uint8_t *)(end - way * WAY_STRIDE);
    }
}
