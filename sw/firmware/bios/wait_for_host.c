/* LiteX's BIOS offers its serial boot once, for a quarter of a second. The linker's --wrap makes it
 * call this instead, so that the host may come at any time. */
#include <generated/mem.h>
#include <generated/soc.h>
#include <stdint.h>

#ifndef BIOS_WIPE_SIZE
#define BIOS_WIPE_SIZE MAIN_RAM_SIZE
#endif

/* A reset or a trap may have cut a request short, and the next program must not find it. */
static void wipe_main_memory(void) {
    volatile uint32_t *const words = (uint32_t *)MAIN_RAM_BASE;
    for (uint32_t i = 0; i < BIOS_WIPE_SIZE / sizeof *words; i++) {
        words[i] = 0;
    }
}

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage): the linker's names
int __real_serialboot(void);

int __wrap_serialboot(void) {
    wipe_main_memory();
    for (;;) {
        __real_serialboot();
    }
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage)
