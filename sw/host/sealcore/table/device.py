"""Commands about the device itself."""

from sealcore.schema import Command, Output

CORES = ("engine", "sha", "keccak", "aes", "tdes", "gcm")  # as the bits of `sc_cores`

COMMANDS = (
    Command(
        "info",
        "The device's clocks and cores.",
        outputs=(
            Output("engine_mhz", "the clock whose periods `cycles` counts", is_number=True),
            Output("cpu_mhz", "the clock of the CPU, the hashes and the ciphers", is_number=True),
            Output("cores", "those that it was built with", is_number=True, flags=CORES),
        ),
    ),
    Command(
        "zeroize", "Wipes the cores, the engine and cached keys, and seeds the generator anew."
    ),
)
