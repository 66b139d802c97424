// Runs a program on the simulated SoC, with its serial line on standard input and output.

#include <getopt.h>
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
#include "crc32.h"
#include "generated/mem.h"
#include "generated/soc.h"
#include "harness_services.h"
#include "noise_model.h"

namespace {

constexpr const char *usage =
    "usage: simulator [--serial] [--seed TEXT] [--noise MODEL] [--dump FILE] PROGRAM.bin\n"
    "  --serial     send every byte through the UART, not straight to and from main memory\n"
    "  --seed TEXT  give the firmware TEXT, padded with zeros, in place of noise\n"
    "  --noise MODEL  the chance of a 1 from the noise source (0.5), alternating, or silent\n"
    "  --dump FILE  write main memory to FILE at the end";

[[noreturn]] void fail(const std::string &reason) {
    std::fprintf(stderr, "simulator: %s\n", reason.c_str());
    std::exit(EXIT_FAILURE);
}

struct Options {
    const char *program = nullptr;
    const char *seed = nullptr;
    const char *dump = nullptr;
    NoiseModel noise;
    bool serial = false;
};

class Harness {
  public:
    explicit Harness(const Options &options) : options(options) {
        std::ifstream program(options.program, std::ios::binary);
        if (!program.read(ram.data(), MAIN_RAM_SIZE).eof()) {
            fail(std::string("cannot load ") + options.program);
        }
        soc.harness_bypass_uart = !options.serial;
        soc.serial_source_ready = 1;
        soc.noise_valid = !noise.is_silent();
        soc.sys_reset = soc.engine_reset = 1;
        for (int cycle = 0; cycle < reset_cycles; cycle++) {
            run_cpu_cycle();
        }
        soc.sys_reset = soc.engine_reset = 0;
    }

    [[noreturn]] void run() {
        for (;;) {
            for (int cycle = 0; cycle < cycles_between_host_checks; cycle++) {
                run_cpu_cycle();
                serve_uart();
                if (soc.noise_enable) {
                    soc.noise_sample = noise.sample();
                }
                if (soc.harness_called) {
                    serve_call();
                }
            }
            stop_if_host_is_gone();
        }
    }

  private:
    static constexpr int reset_cycles = 64;
    static constexpr int engine_settling_cycles = 1024; // enough to wipe a full outbox
    static constexpr int cycles_between_host_checks = 1 << 16;

    Vsoc soc;
    const Options options;
    NoiseModel noise = options.noise;
    const std::span<char> ram{reinterpret_cast<char *>(soc.rootp->soc__DOT__main_ram.data()),
                              MAIN_RAM_SIZE};
    int engine_phase = 0;
    int engine_cycles_left = engine_settling_cycles;

    // Nothing happens on a falling edge, so it shares its evaluation with the other clock's rise.
    void rise(CData &clock, CData &other_clock) {
        other_clock = 0;
        if (clock) {
            clock = 0;
            soc.eval();
        }
        clock = 1;
        soc.eval();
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
                rise(soc.engine_clock, soc.sys_clock);
            }
        }
        rise(soc.sys_clock, soc.engine_clock);
    }

    void serve_uart() {
        if (soc.serial_source_valid) {
            std::putchar(soc.serial_source_data);
        }
        soc.serial_sink_valid = soc.firmware_awaits_input;
        if (soc.firmware_awaits_input) {
            receive({reinterpret_cast<char *>(&soc.serial_sink_data), 1});
        }
    }

    void serve_call() {
        switch (soc.harness_service) {
        case HARNESS_READ:
            receive(buffer());
            break;
        case HARNESS_WRITE:
            std::fwrite(buffer().data(), 1, buffer().size(), stdout);
            break;
        case HARNESS_SEED:
            soc.harness_result = fill_with_seed(buffer());
            return;
        case HARNESS_EXIT:
            stop(static_cast<int>(soc.harness_size));
        case HARNESS_TRAP:
            std::fprintf(stderr, "simulator: the firmware trapped at 0x%08x with mcause %u\n",
                         soc.harness_address, soc.harness_size);
            stop(EXIT_FAILURE);
        default:
            fail("the firmware asked for an unknown service");
        }
        soc.harness_result = crc32_update(soc.harness_checksum, buffer().data(), buffer().size());
    }

    [[nodiscard]] std::span<char> buffer() const {
        const size_t offset = soc.harness_address - MAIN_RAM_BASE;
        if (offset > ram.size() || soc.harness_size > ram.size() - offset) {
            fail("the firmware passed a buffer outside main memory");
        }
        return ram.subspan(offset, soc.harness_size);
    }

    // Simulated time stands still until the host speaks.
    void receive(std::span<char> bytes) {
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
        std::exit(status);
    }
};

Options parse_options(int count, char **arguments) {
    const option names[] = {{"serial", no_argument, nullptr, 'u'},
                            {"seed", required_argument, nullptr, 's'},
                            {"noise", required_argument, nullptr, 'n'},
                            {"dump", required_argument, nullptr, 'd'},
                            {}};
    Options options;
    for (int name = 0; (name = getopt_long(count, arguments, "", names, nullptr)) != -1;) {
        if (name == 'u') {
            options.serial = true;
        } else if (name == 's') {
            options.seed = optarg;
        } else if (name == 'n') {
            if (!options.noise.choose(optarg)) {
                fail("--noise takes a number from 0 to 1, alternating or silent");
            }
        } else if (name == 'd') {
            options.dump = optarg;
        } else {
            fail(usage);
        }
    }
    if (optind != count - 1) {
        fail(usage);
    }
    options.program = arguments[optind];
    return options;
}

} // namespace

int main(int count, char **arguments) {
    Harness(parse_options(count, arguments)).run();
}
