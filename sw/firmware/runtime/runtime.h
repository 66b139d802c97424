/* What a program on the SoC has besides the driver, <string.h> and printf. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include "sealcore.h"

/* The serial line. */
void serial_await(void); /* returns when there is a byte to read */
/* Returns false after half a second of silence. `crc` becomes that of the bytes. */
bool serial_read(uint32_t *crc, void *data, size_t size);
/* Returns `crc` extended by the bytes. */
uint32_t serial_write(const void *data, size_t size, uint32_t crc);

/* Seeds the driver's random generator from the SoC's source of entropy. */
sc_status seed_from_entropy(void);

/* A `sleep` for sc_init: stops the CPU until the co-processor interrupts, or for a millisecond. */
void sleep_until_interrupt(void);

/* Zeroes what the calls that have returned left on the stack. */
void wipe_stack(void);

/* Overwrites what the caches still hold of lines that they have dropped or passed on. */
void wipe_caches(void);

/* Wipes the co-processor, and leaves the program for the BIOS, which wipes main memory and waits
 * for another. */
__attribute__((noreturn)) void enter_bios(void);

/* The main memory that the program leaves free. */
extern uint8_t free_memory_start[], free_memory_end[];

#endif
