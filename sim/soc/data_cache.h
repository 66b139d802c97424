// The harness's way into VexRiscv's data cache.
#pragma once

#include <cstdint>

#include "Vsoc___024root.h"

#define DATA_CACHE(name) soc.soc__DOT__VexRiscv__DOT__dataCache_1__DOT__ways_0_##name

// Zeroes its copies of whole words that the harness has zeroed, as the CPU's stores would.
inline void wipe_in_data_cache(Vsoc___024root &soc, uint32_t start, uint32_t size) {
    constexpr uint32_t cache_size = 4096;
    constexpr uint32_t line_size = 32;
    for (uint32_t offset = 0; offset < cache_size; offset += 4) {
        const uint32_t tag = DATA_CACHE(tags)[offset / line_size]; // page, error, valid
        if ((tag & 1) != 0 && ((tag >> 2) * cache_size) + offset - start < size) {
            DATA_CACHE(data_symbol0)[offset / 4] = DATA_CACHE(data_symbol1)[offset / 4] = 0;
            DATA_CACHE(data_symbol2)[offset / 4] = DATA_CACHE(data_symbol3)[offset / 4] = 0;
        }
    }
}
