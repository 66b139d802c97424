"""Runs C statements on the SoC, with the driver started."""

from sim.e2e.client import run_program

PRELUDE = r"""
    #include <stdio.h>
    #include <string.h>
    #include "device.h"
    static uint8_t out[70000] __attribute__((aligned(4), unused));
    #define CHECK(holds) if (!(holds)) return printf("line %d: %s\n", __LINE__, #holds), 1
    #define OK(call) CHECK((call) == SC_OK)
    __attribute__((unused)) static void show(const uint8_t *bytes, size_t size) {
        for (size_t i = 0; i < 2 * size; i++)
            putchar("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
        putchar(' ');
    }
"""


def initialiser(numbers):
    return "{" + ", ".join(map(str, numbers)) + "}"


def shown(body, declarations=""):
    """What the statements `show`."""
    main = f"int main(void) {{ OK(sc_init(NULL)); {body} return 0; }}"
    result = run_program(f"{PRELUDE}{declarations}\n{main}")
    assert result.returncode == 0, result.stdout[-200:] + result.stderr
    return [bytes.fromhex(word) for word in result.stdout.split()]
