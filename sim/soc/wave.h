// The waveform of `sealcore profile --wave`. Tracing is slow, so it has a build of its own.
#pragma once

#include <algorithm>
#include <csignal>
#include <cstdint>

#include "Vsoc.h"
#include "generated/soc.h"

#if VM_TRACE
#include "verilated_vcd_c.h"

// Rising edges stand at their true times. Falling ones, which change nothing, do not.
class Wave {
  public:
    Wave(Vsoc &soc, const char *file) {
        if (file != nullptr) {
            Verilated::traceEverOn(true);
            soc.trace(&vcd, 0);
            vcd.open(file);
            std::signal(SIGUSR1, [](int) { is_wanted = 1; });
        }
    }

    void go_to(double cpu_cycles) {
        picoseconds = std::max(picoseconds, static_cast<uint64_t>(cpu_cycles * 1e6 / CPU_MHZ));
    }

    void record() {
        if (is_wanted != 0) {
            vcd.dump(picoseconds++);
        }
    }

    void close() {
        vcd.close();
    }

  private:
    static inline volatile std::sig_atomic_t is_wanted = 0;
    VerilatedVcdC vcd;
    uint64_t picoseconds = 0;
};
#else
struct Wave {
    Wave(Vsoc & /*soc*/, const char * /*file*/) {}
    void go_to(double /*cpu_cycles*/) {}
    void record() {}
    void close() {}
};
#endif
