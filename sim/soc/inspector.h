// Takes snapshots of the SoC, and upsets its CPU. sim/secrets/snapshot.py reads what it writes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>
#include <string>

#include "Vsoc___024root.h"
#include "dram.h"
#include "fail.h"
#include "options.h"
#include "trace.h"

class Inspector {
  public:
    Inspector(Vsoc___024root &soc, const Inspection &options)
        : soc(soc), options(options), trace(options.steps) {
        if (options.snapshots != nullptr) {
            file.open(options.snapshots, std::ios::binary);
        }
    }

    [[nodiscard]] bool is_wanted() const {
        return options.snapshots != nullptr || options.steps != nullptr ||
               (options.reset_at | options.trap_at | options.late_at) != 0;
    }

    [[nodiscard]] bool is_reset_due() const {
        return trace.cycle() == options.reset_at;
    }

    // Follows each rise of the CPU's clock.
    void step() {
        const uint32_t address = trace.follow(soc);
        if (address != 0 && std::ranges::count(options.watched, address) != 0) {
            begin_snapshot(address);
        } else if (trace.cycle() == options.reset_at || trace.cycle() == options.trap_at) {
            begin_snapshot(0);
        } else if (trace.cycle() >= memory_due && soc.dram_wdata_valid == 0) {
            end_snapshot();
        }
        if (trace.cycle() == options.trap_at) {
            soc.soc__DOT__VexRiscv__DOT__RegFilePlugin_regFile[stack_pointer] |= 1;
        }
        if (trace.cycle() == options.late_at) {
            soc.soc__DOT__VexRiscv__DOT__CsrPlugin_mcycle += 1U << 31;
        }
    }

    void close() {
        trace.close();
        if (options.snapshots != nullptr) {
            begin_snapshot(0);
            end_snapshot();
            if (!file.flush()) {
                fail(std::string("cannot write ") + options.snapshots);
            }
        }
    }

  private:
    static constexpr int stack_pointer = 2;
    static constexpr int store_cycles = 16; // from the CPU to the cache's queue
    static constexpr uint64_t never = UINT64_MAX;

    Vsoc___024root &soc;
    const Inspection options;
    Trace trace;
    std::ofstream file;
    uint64_t memory_due = never;

    void write(uint64_t number) {
        file.write(reinterpret_cast<const char *>(&number), sizeof number);
    }

    void write(std::span<const char> bytes) {
        write(bytes.size());
        file.write(bytes.data(), std::ssize(bytes));
    }

    // Verilator lays out every register and memory of the design before its own `vlSymsp`.
    void begin_snapshot(uint32_t address) {
        end_snapshot();
        write(address);
        write(trace.cycle());
        write(trace.digest());
        write({reinterpret_cast<const char *>(&soc), reinterpret_cast<const char *>(&soc.vlSymsp)});
        memory_due = trace.cycle() + store_cycles;
    }

    // Main memory follows once the stores under way have reached it.
    void end_snapshot() {
        if (memory_due != never) {
            write(Dram::in_use());
            memory_due = never;
        }
    }
};
