"""Commands about the device itself."""

from sealcore.schema import Command, Output

COMMANDS = (
    Command(
        "info",
        "The device's clocks.",
        outputs=(
            Output("engine_mhz", "the clock whose periods `cycles` counts", is_number=True),
            Output("cpu_mhz", "the clock of the CPU, the hashes and the ciphers", is_number=True),
        ),
    ),
    Command(
        "zeroize", "Wipes the cores, the engine and cached keys, and seeds the generator anew."
    ),
)
