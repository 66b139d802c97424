// What an observer of time and addresses sees: each instruction that the CPU retires, with the
// address of its load or store, and each burst of the CPU or the DMA to main memory.
#pragma once

#include <bit>
#include <cstdint>
#include <fstream>

#include "Vsoc___024root.h"
#include "generated/mem.h"

class Trace {
  public:
    explicit Trace(const char *steps_file) {
        if (steps_file != nullptr) {
            steps.open(steps_file, std::ios::binary);
        }
    }

    // Follows each rise of the CPU's clock. Returns the address of the instruction retired, or 0.
    uint32_t follow(const Vsoc___024root &soc) {
        cycles++;
        if (soc.soc__DOT__cache__DOT__looking || soc.soc__DOT__cache__DOT__writing) {
            add(0, MAIN_RAM_BASE + (soc.soc__DOT__cache__DOT__access_address << 2));
        }
        if (!soc.soc__DOT__VexRiscv__DOT__lastStageIsFiring) {
            return 0;
        }
        const uint32_t instruction = soc.soc__DOT__VexRiscv__DOT__lastStagePc;
        const uint32_t sum = soc.soc__DOT__VexRiscv__DOT__memory_to_writeBack_REGFILE_WRITE_DATA;
        add(instruction, soc.soc__DOT__VexRiscv__DOT__memory_to_writeBack_MEMORY_ENABLE ? sum : 0);
        return instruction;
    }

    [[nodiscard]] uint64_t cycle() const {
        return cycles;
    }

    [[nodiscard]] uint64_t digest() const {
        return hash;
    }

    void close() {
        steps.close();
    }

  private:
    std::ofstream steps;
    uint64_t cycles = 0;
    uint64_t hash = 0;

    // Each round is a bijection, so traces that differ in one step differ in their digests.
    void add(uint32_t instruction, uint32_t data) {
        const uint32_t step[] = {static_cast<uint32_t>(cycles), instruction, data};
        for (const uint32_t word : step) {
            hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
        }
        if (steps.is_open()) {
            steps.write(reinterpret_cast<const char *>(step), sizeof step);
        }
    }
};
