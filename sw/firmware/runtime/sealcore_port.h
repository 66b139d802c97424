/* What the driver needs from this SoC. */
#ifndef SEALCORE_PORT_H
#define SEALCORE_PORT_H

#include <generated/mem.h>
#include <stddef.h>
#include <stdint.h>
#include <system.h>

#define SC_PORT_BASE SEALCORE_BASE

static inline uint32_t sc_port_cycles(void) {
    uint32_t cycles;
    __asm__ volatile("csrr %0, mcycle" : "=r"(cycles)::"memory");
    return cycles;
}

/* Drops bytes that the DMA has written from the data cache.
 *
 * VexRiscv can only flush the whole cache. That is direct-mapped and writes through, so a few
 * lines go sooner by loading the addresses that share their slots. */
static inline void sc_port_invalidate(const void *start, size_t size) {
    enum { CACHE_SIZE = 4096, LINE_SIZE = 32 };
    const uintptr_t end = (uintptr_t)start + size;
    if (size > CACHE_SIZE / 4) {
        __asm__ volatile("nop"); /* straight after a branch, it flushes even if that is taken */
        flush_cpu_dcache();
    } else {
        for (uintptr_t line = (uintptr_t)start & -LINE_SIZE; line < end; line += LINE_SIZE) {
            (void)*(const volatile uint32_t *)(line ^ CACHE_SIZE);
        }
    }
    __asm__ volatile("" ::: "memory");
}

#endif
