// The simulator's command line.
#pragma once

#include <getopt.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "fail.h"
#include "noise_model.h"

constexpr const char *usage =
    "usage: simulator [OPTION]... PROGRAM.bin\n"
    "  --serial         send every byte through the UART, not straight to and from main memory\n"
    "  --seed TEXT      give the firmware TEXT, padded with zeros, in place of noise\n"
    "  --noise MODEL    the chance of a 1 from the noise source (0.5), alternating, or silent\n"
    "  --dump FILE      write main memory to FILE at the end\n"
    "  --wave FILE      in the build of `make tracer`, write a waveform from SIGUSR1 on\n"
    "  --bios FILE      be a board: start in this BIOS, with real timeouts and perhaps no PROGRAM\n"
    "  --snapshots FILE write the SoC's state at watched addresses, resets, traps and the end\n"
    "  --watch ADDRESS  of an instruction; may be repeated\n"
    "  --steps FILE     write every step of the trace, of which a snapshot holds the digest\n"
    "  --reset-at CYCLE reset the SoC, let it wipe itself, and end\n"
    "  --trap-at CYCLE  misalign the stack pointer, so that the CPU soon traps\n"
    "  --late-at CYCLE  put the CPU's clock far forward, so that a wait runs out";

// Its options are those that docs/secrets.md uses.
struct Inspection {
    const char *snapshots = nullptr;
    const char *steps = nullptr;
    std::vector<uint32_t> watched;
    uint64_t reset_at = 0, trap_at = 0, late_at = 0; // cycles count from 1
};

struct Options {
    const char *program = nullptr;
    const char *seed = nullptr;
    const char *dump = nullptr;
    const char *bios = nullptr;
    const char *wave = nullptr;
    NoiseModel noise;
    bool serial = false;
    Inspection inspection;
};

inline uint64_t parse_number(const char *text) {
    char *end = nullptr;
    const uint64_t number = std::strtoull(text, &end, 0);
    if (end == text || *end != '\0') {
        fail(std::string(text) + " is not a number");
    }
    return number;
}

inline void set_option(Options &options, int name, const char *value) {
    switch (name) {
    case 'u':
        options.serial = true;
        break;
    case 's':
        options.seed = value;
        break;
    case 'n':
        if (!options.noise.choose(value)) {
            fail("--noise takes a number from 0 to 1, alternating or silent");
        }
        break;
    case 'd':
        options.dump = value;
        break;
    case 'b':
        options.bios = value;
        break;
    case 'w':
        options.wave = value;
        break;
    case 'S':
        options.inspection.snapshots = value;
        break;
    case 'W':
        options.inspection.watched.push_back(parse_number(value));
        break;
    case 'P':
        options.inspection.steps = value;
        break;
    case 'R':
        options.inspection.reset_at = parse_number(value);
        break;
    case 'T':
        options.inspection.trap_at = parse_number(value);
        break;
    case 'L':
        options.inspection.late_at = parse_number(value);
        break;
    default:
        fail(usage);
    }
}

inline Options parse_options(int count, char **arguments) {
    const option names[] = {{"serial", no_argument, nullptr, 'u'},
                            {"seed", required_argument, nullptr, 's'},
                            {"noise", required_argument, nullptr, 'n'},
                            {"dump", required_argument, nullptr, 'd'},
                            {"bios", required_argument, nullptr, 'b'},
                            {"wave", required_argument, nullptr, 'w'},
                            {"snapshots", required_argument, nullptr, 'S'},
                            {"watch", required_argument, nullptr, 'W'},
                            {"steps", required_argument, nullptr, 'P'},
                            {"reset-at", required_argument, nullptr, 'R'},
                            {"trap-at", required_argument, nullptr, 'T'},
                            {"late-at", required_argument, nullptr, 'L'},
                            {}};
    Options options;
    for (int name = 0; (name = getopt_long(count, arguments, "", names, nullptr)) != -1;) {
        set_option(options, name, optarg);
    }
    if (optind < count - 1 || (optind == count && options.bios == nullptr) ||
        (options.wave != nullptr && !VM_TRACE)) {
        fail(usage);
    }
    options.program = arguments[optind];
    return options;
}
