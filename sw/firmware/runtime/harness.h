/* Calls the simulation's harness. On a board its registers read as 0, and a call does nothing. */
#ifndef HARNESS_H
#define HARNESS_H

#include <generated/csr.h>
#include <stddef.h>

#include "harness_services.h"

__attribute__((always_inline)) static inline uint32_t
harness_call(enum harness_service service, const void *address, size_t size, uint32_t checksum) {
    __asm__ volatile("" ::: "memory"); /* the harness reads and writes memory */
    harness_address_write((uintptr_t)address);
    harness_size_write(size);
    harness_checksum_write(checksum);
    harness_service_write(service);
    while (harness_busy_read()) { /* until earlier writes have reached the DRAM */
    }
    const uint32_t result = harness_result_read();
    __asm__ volatile("" ::: "memory");
    return result;
}

#endif
