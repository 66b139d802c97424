/* What a program on the SoC has besides the driver, <string.h> and printf. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include "sealcore.h"

/* The serial line. Each call blocks, and returns `crc` extended by the bytes that it moved. */
uint32_t serial_read(void *data, size_t size, uint32_t crc);
uint32_t serial_write(const void *data, size_t size, uint32_t crc);

/* Seeds the driver's random generator from the SoC's source of entropy. */
sc_status seed_from_entropy(void);

/* A `sleep` for sc_init: stops the CPU until the co-processor interrupts, or for a millisecond. */
void sleep_until_interrupt(void);

/* The main memory that the program leaves free. */
extern uint8_t free_memory_start[], free_memory_end[];

#endif
