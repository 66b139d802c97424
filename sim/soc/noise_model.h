// Stands in for the ring oscillators, with a sample in every cycle.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string_view>

class NoiseModel {
  public:
    // Takes the argument of --noise, and tells whether it is one.
    bool choose(const char *name) {
        model = name;
        char *end = nullptr;
        chance_of_one = std::strtod(name, &end);
        const bool is_chance =
            end != name && *end == '\0' && chance_of_one >= 0 && chance_of_one <= 1;
        return is_chance || is_silent() || is_alternating();
    }

    [[nodiscard]] bool is_silent() const {
        return model == "silent";
    }

    bool sample() {
        static std::ifstream operating_system("/dev/urandom", std::ios::binary);
        uint16_t draw = 0; // if the read fails, the source is stuck
        operating_system.read(reinterpret_cast<char *>(&draw), sizeof draw);
        last = is_alternating() ? !last : draw < chance_of_one * (UINT16_MAX + 1);
        return last;
    }

  private:
    std::string_view model;
    double chance_of_one = 0.5;
    bool last = false;

    [[nodiscard]] bool is_alternating() const {
        return model == "alternating";
    }
};
