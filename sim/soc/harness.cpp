// Runs a program on the simulated SoC, with its serial line on standard input and output.

#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <span>
#include <string>

#include "Vsoc.h"
#include "Vsoc___024root.h"
#include "cache.h"
#include "crc32.h"
#include "data_cache.h"
#include "dram.h"
#include "fail.h"
#include "generated/mem.h"
#include "generated/soc.h"
#include "harness_services.h"
#include "inspector.h"
#include "noise_model.h"
#include "options.h"
#include "wave.h"

namespace {

void load(std::span<char> memory, const char *file) {
    if (file != nullptr &&
        !std::ifstream(file, std::ios::binary).read(memory.data(), std::ssize(memory)).eof()) {
        fail(std::string("cannot load ") + file);
    }
}

class Harness {
  public:
    explicit Harness(const Options &options) : options(options) {
        load(ram, options.program);
        load({reinterpret_cast<char *>(soc.rootp->soc__DOT__rom.data()), ROM_SIZE}, options.bios);
        std::setvbuf(stdin, nullptr, _IONBF, 0); // so that poll() sees every byte
        soc.sys_runs_bios = options.bios != nullptr;
        soc.harness_bypass_uart = !options.serial && !soc.sys_runs_bios;
        soc.serial_source_ready = 1;
        soc.noise_valid = !noise.is_silent();
        reset();
    }

    [[noreturn]] void run() {
        for (;;) {
            for (int cycle = 0; cycle < cycles_between_host_checks; cycle++) {
                run_cpu_cycle();
                dram.step(soc);
                serve_uart();
                if (soc.noise_enable) {
                    soc.noise_sample = noise.sample();
                }
                soc.harness_busy |= soc.call_made;
                if (soc.harness_busy && is_dram_current()) {
                    serve_call();
                    soc.harness_busy = 0;
                }
                if (is_inspected) [[unlikely]] {
                    inspect();
                }
            }
            stop_if_host_is_gone();
        }
    }

  private:
    static constexpr int reset_cycles = 64;
    static constexpr int reset_wiping_cycles = 4096;
    static constexpr int engine_settling_cycles = 1024; // enough to wipe a full outbox
    static constexpr int cycles_between_host_checks = 1 << 16;
    static constexpr int silence_ms = 500; // as long as any timeout of the firmware or the BIOS

    Vsoc soc;
    const Options options;
    NoiseModel noise = options.noise;
    Wave wave{soc, options.wave};
    Inspector inspector{*soc.rootp, options.inspection};
    const bool is_inspected = inspector.is_wanted();
    Dram dram;
    const std::span<char> ram = Dram::bytes();
    int engine_phase = 0;
    double cpu_cycles = 1;
    int engine_cycles_left = engine_settling_cycles;

    // Nothing happens on a falling edge, so it shares its evaluation with the other clock's rise.
    void rise(CData &clock, CData &other_clock) {
        other_clock = 0;
        if (clock) {
            clock = 0;
            soc.eval();
            wave.record();
        }
        clock = 1;
        soc.eval();
        wave.record();
    }

    // An idle engine's state stands still, so skipping its clock changes no cycle count.
    void run_cpu_cycle() {
        if (soc.rootp->soc__DOT__Sealcore__DOT__engine_core__DOT__io_busy ||
            soc.rootp->soc__DOT__Sealcore__DOT__engine_core__DOT__io_clearOutbox) {
            engine_cycles_left = engine_settling_cycles;
        }
        for (engine_phase += ENGINE_MHZ; engine_phase >= CPU_MHZ; engine_phase -= CPU_MHZ) {
            if (engine_cycles_left > 0) {
                engine_cycles_left--;
                wave.go_to(cpu_cycles - static_cast<double>(engine_phase - CPU_MHZ) / ENGINE_MHZ);
                rise(soc.engine_clock, soc.sys_clock);
            }
        }
        wave.go_to(cpu_cycles++);
        rise(soc.sys_clock, soc.engine_clock);
    }

    void run_cpu_cycles(int count) {
        for (int cycle = 0; cycle < count; cycle++) {
            run_cpu_cycle();
        }
    }

    void reset() {
        engine_cycles_left = engine_settling_cycles;
        soc.sys_reset = soc.engine_reset = 1;
        run_cpu_cycles(reset_cycles);
        soc.sys_reset = soc.engine_reset = 0;
    }

    void inspect() {
        inspector.step();
        if (inspector.is_reset_due()) {
            reset();
            soc.dram_rdata_valid = 0; // with no memory, no program can help to wipe
            run_cpu_cycles(reset_wiping_cycles);
            stop(EXIT_SUCCESS);
        }
    }

    [[nodiscard]] bool is_dram_current() const {
        return soc.dram_wdata_valid == 0;
    }

    static bool is_host_silent() {
        std::fflush(stdout);
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
        return poll(&input, 1, silence_ms) == 0;
    }

    void serve_uart() {
        if (soc.serial_source_valid) {
            std::putchar(soc.serial_source_data);
        }
        const bool awaits_input = soc.firmware_awaits_input && is_dram_current();
        soc.firmware_timer_runs_out = awaits_input && soc.sys_runs_bios && is_host_silent();
        soc.serial_sink_valid = awaits_input && !soc.firmware_timer_runs_out;
        if (soc.serial_sink_valid) {
            receive({reinterpret_cast<char *>(&soc.serial_sink_data), 1});
        }
    }

    void serve_call() {
        switch (soc.call_service) {
        case HARNESS_READ:
            receive(buffer());
            update_cache(*soc.rootp, buffer());
            break;
        case HARNESS_WRITE:
            std::fwrite(buffer().data(), 1, buffer().size(), stdout);
            break;
        case HARNESS_SEED:
            soc.harness_result = fill_with_seed(buffer());
            update_cache(*soc.rootp, buffer());
            return;
        case HARNESS_WIPE:
            std::ranges::fill(buffer(), 0);
            update_cache(*soc.rootp, buffer());
            wipe_in_data_cache(*soc.rootp, soc.call_address, soc.call_size);
            return;
        case HARNESS_EXIT:
            stop(static_cast<int>(soc.call_size));
        case HARNESS_TRAP:
            std::fprintf(stderr, "simulator: the firmware trapped at 0x%08x with mcause %u\n",
                         soc.call_address, soc.call_size);
            stop(EXIT_FAILURE);
        default:
            fail("the firmware asked for an unknown service");
        }
        soc.harness_result = crc32_update(soc.call_checksum, buffer().data(), buffer().size());
    }

    [[nodiscard]] std::span<char> buffer() const {
        const size_t offset = soc.call_address - MAIN_RAM_BASE;
        if (offset > ram.size() || soc.call_size > ram.size() - offset) {
            fail("the firmware passed a buffer outside main memory");
        }
        return ram.subspan(offset, soc.call_size);
    }

    // Simulated time stands still until the host speaks. The clocks then start in step, so that a
    // call's cycles do not depend on the length of those before it.
    void receive(std::span<char> bytes) {
        engine_phase = 0;
        std::fflush(stdout);
        if (std::fread(bytes.data(), 1, bytes.size(), stdin) != bytes.size()) {
            stop(EXIT_SUCCESS);
        }
    }

    [[nodiscard]] bool fill_with_seed(std::span<char> bytes) const {
        if (options.seed == nullptr) {
            return false;
        }
        if (std::strlen(options.seed) > bytes.size()) {
            fail("a seed has at most " + std::to_string(bytes.size()) + " bytes");
        }
        std::strncpy(bytes.data(), options.seed, bytes.size());
        return true;
    }

    void stop_if_host_is_gone() {
        pollfd output{.fd = STDOUT_FILENO, .events = 0, .revents = 0};
        if (poll(&output, 1, 0) > 0) {
            stop(EXIT_FAILURE);
        }
    }

    [[noreturn]] void stop(int status) {
        if (options.dump != nullptr &&
            !std::ofstream(options.dump, std::ios::binary).write(ram.data(), MAIN_RAM_SIZE)) {
            fail(std::string("cannot write ") + options.dump);
        }
        inspector.close();
        wave.close();
        std::exit(status);
    }
};

} // namespace

int main(int count, char **arguments) {
    Harness(parse_options(count, arguments)).run();
}
