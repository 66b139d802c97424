/* Private to the driver: the random generator's state. All zeros is the state before a seed. */
#ifndef SEALCORE_RANDOM_H
#define SEALCORE_RANDOM_H

#include "sealcore.h"

/* Only the DMA reads `key` and `v`. They have a line to themselves, or the CPU's cache would keep
 * an earlier state beside the count. */
typedef struct {
    uint8_t key[32] __attribute__((aligned(64)));
    uint8_t v[16];
    uint32_t requests_left __attribute__((aligned(64)));
    sc_status fault; /* why the noise source gave no seed */
} sc_drbg_state;

extern sc_drbg_state sc_drbg;

#endif
