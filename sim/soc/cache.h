// The harness's way into rtl/memory/Cache.scala.
#pragma once

#include <array>
#include <span>

#include "Vsoc___024root.h"
#include "dram.h"

#define CACHE_LANE(way, lane) &soc.soc__DOT__cache__DOT__way_##way##_symbol##lane
#define CACHE_WAY(way)                                                                             \
    {CACHE_LANE(way, 0), CACHE_LANE(way, 1), CACHE_LANE(way, 2), CACHE_LANE(way, 3)}
#if CONFIG_L2_WAYS == 1
#define CACHE_WAYS {CACHE_WAY(0)}
#else
#define CACHE_WAYS {CACHE_WAY(0), CACHE_WAY(1), CACHE_WAY(2), CACHE_WAY(3)}
#endif

// Updates the cache's copies of bytes that the harness has changed, as the CPU's writes would.
inline void update_cache(Vsoc___024root &soc, std::span<const char> changed) {
    constexpr size_t line_size = 64;
    constexpr size_t way_size = CONFIG_L2_SIZE / CONFIG_L2_WAYS;
    constexpr size_t in_use = MAIN_RAM_SIZE / way_size; // the bit above a tag
    constexpr size_t tag_range = 2 * in_use;
    VlUnpacked<CData, way_size / 4> *const lanes[CONFIG_L2_WAYS][4] = CACHE_WAYS;

    for (const char &byte : changed) {
        const size_t offset = &byte - Dram::bytes().data();
        uint64_t tags = soc.soc__DOT__cache__DOT__directory[offset % way_size / line_size];
        for (const auto &way : lanes) {
            if (tags % tag_range == in_use + (offset / way_size)) {
                (*way[offset % 4])[offset % way_size / 4] = byte;
            }
            tags /= tag_range;
        }
    }
}
