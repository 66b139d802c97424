/* Private to the driver: registers, and waiting for them. */
#ifndef SEALCORE_DEVICE_H
#define SEALCORE_DEVICE_H

#include "sealcore.h"
#include "sealcore_port.h"
#include "sealcore_regs.h"

/* A word of any aligned buffer, whatever its declared type. */
typedef uint32_t __attribute__((may_alias)) sc_word;

static inline bool sc_is_aligned(const void *pointer) {
    return (uintptr_t)pointer % sizeof(sc_word) == 0;
}

/* The register, or the start of the window, at one of the SC_REG_ offsets. */
static inline volatile uint32_t *sc_register(uint32_t offset) {
    return (volatile uint32_t *)((volatile uint8_t *)SC_PORT_BASE + offset);
}

/* Keeps the compiler from moving memory accesses across this point, or dropping stores before it.
 */
static inline void sc_barrier(void) {
    __asm__ volatile("" ::: "memory");
}

/* Polls or sleeps until DONE is set in a status register, and returns that register's value.
 * Returns 0 if `max_cycles` of the CPU pass first. */
uint32_t sc_wait(uint32_t status_offset, uint32_t max_cycles);

/* Allows for an engine that steps a quarter as fast as the CPU's clock, and for its wiping. */
static inline uint32_t sc_engine_patience(uint32_t steps) {
    return 4 * (steps + (1u << 14));
}

/* The microcode whose constants the engine holds, or null. */
extern const struct sc_microcode *sc_resident;

/* Stops the engine, which then wipes itself. Microcode may be written meanwhile. */
void sc_engine_stop(void);

/* Waits for that wipe, and drops any DONE from before it. */
sc_status sc_engine_settle(void);

#endif
