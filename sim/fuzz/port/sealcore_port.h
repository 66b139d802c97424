/* The driver's port to the mock co-processor. */
#ifndef SEALCORE_PORT_H
#define SEALCORE_PORT_H

#include <stddef.h>
#include <stdint.h>

/* The driver names the base before each access, which is when the mock takes in the last one. */
void *mock_registers(void);
#define SC_PORT_BASE mock_registers()

/* The driver reads the clock when it waits, which is when the mock does its work. */
uint32_t sc_port_cycles(void);

static inline void sc_port_invalidate(const void *start, size_t size) {
    (void)start, (void)size;
}

#endif
