/* What the driver needs from a LiteX SoC that `add_sealcore` has made. */
#ifndef SEALCORE_PORT_H
#define SEALCORE_PORT_H

#include <generated/csr.h>
#include <generated/mem.h>
#include <stddef.h>
#include <system.h>

#define SC_PORT_BASE SEALCORE_BASE

static inline uint32_t sc_port_cycles(void) {
    timer0_uptime_latch_write(1);
    return (uint32_t)timer0_uptime_cycles_read();
}

static inline void sc_port_invalidate(const void *start, size_t size) {
    (void)start, (void)size;
    flush_cpu_dcache();
    __asm__ volatile("" ::: "memory");
}

#endif
