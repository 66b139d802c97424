/* Private to the driver: the random generator's state. All zeros is the state before a seed. */
#ifndef SEALCORE_RANDOM_H
#define SEALCORE_RANDOM_H

#include "sealcore.h"

/* Only the DMA reads `key` and `v`, so what the CPU's cache holds of them does not matter. */
typedef struct {
    uint8_t key[32];
    uint8_t v[16];
    uint32_t requests_left;
    sc_status fault; /* why the noise source gave no seed */
} sc_drbg_state;

extern sc_drbg_state sc_drbg;

#endif
