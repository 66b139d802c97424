// The DRAM behind the cache: LiteDRAM's native port, with the timing of the reference board.
//
// Cycle counts must not depend on when a call starts, so this never refreshes. In return it keeps
// only one row open, where the board's eight banks keep eight.
#pragma once

#include <algorithm>
#include <cstdint>
#include <queue>
#include <span>

#include "Vsoc.h"
#include "generated/mem.h"
#include "generated/soc.h"

class Dram {
  public:
    static std::span<char> bytes() {
        static char memory[MAIN_RAM_SIZE];
        return memory;
    }

    // All but the pages of zeros at the end.
    static std::span<char> in_use() {
        static const char zeros[4096] = {};
        std::span<char> memory = bytes();
        while (!memory.empty() && std::ranges::equal(memory.last(sizeof zeros), zeros)) {
            memory = memory.first(memory.size() - sizeof zeros);
        }
        return memory;
    }

    // Follows each rise of the CPU's clock.
    void step(Vsoc &soc) {
        now++;
        soc.dram_cmd_ready = 1;
        soc.dram_wdata_ready = soc.dram_rdata_valid = 0;
        if (soc.dram_cmd_valid) {
            schedule(soc.dram_cmd_addr * beat_size, soc.dram_cmd_we != 0);
        }
        if (!transfers.empty() && transfers.front().due <= now) {
            perform(soc, transfers.front());
            transfers.pop();
        }
    }

  private:
    static constexpr size_t beat_size = 16;
    static constexpr size_t row_size = 2048;

    struct Transfer {
        uint64_t due;
        size_t offset;
        bool is_write;
    };

    std::queue<Transfer> transfers;
    Transfer last{};
    uint64_t now = 0;
    uint64_t last_start = 0;

    void schedule(size_t offset, bool is_write) {
        last_start = std::max(now, last_start + DRAM_BEAT_CYCLES);
        if (offset / row_size != last.offset / row_size) {
            last_start += DRAM_NEW_ROW_CYCLES;
        }
        if (is_write != last.is_write) {
            last_start += is_write ? DRAM_TURN_TO_WRITE_CYCLES : DRAM_TURN_TO_READ_CYCLES;
        }
        last = {.due = last_start + (is_write ? DRAM_WRITE_CYCLES : DRAM_READ_CYCLES),
                .offset = offset,
                .is_write = is_write};
        transfers.push(last);
    }

    static void perform(Vsoc &soc, const Transfer &transfer) {
        const std::span<char> beat = bytes().subspan(transfer.offset, beat_size);
        if (transfer.is_write) {
            const char *const data = reinterpret_cast<const char *>(soc.dram_wdata_data.data());
            for (size_t i = 0; i < beat_size; i++) {
                beat[i] = (soc.dram_wdata_we >> i & 1) != 0 ? data[i] : beat[i];
            }
            soc.dram_wdata_ready = 1;
        } else {
            std::ranges::copy(beat, reinterpret_cast<char *>(soc.dram_rdata_data.data()));
            soc.dram_rdata_valid = 1;
        }
    }
};
