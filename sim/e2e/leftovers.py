"""Looks for secrets in main memory, the stack included."""

import subprocess
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from sealcore.device import Device
from sealcore.simulator import FIRMWARE, Simulator

RETURN = (0x00008067).to_bytes(4, "little")  # RISC-V's `ret`


@cache
def firmware_that_leaves_its_stack():
    """The server wipes its stack after each request, which would hide what a C call left there."""
    symbols = subprocess.check_output(["llvm-nm", FIRMWARE.with_suffix(".elf")], text=True)
    address = {line.split()[-1]: int(line.split()[0], 16) for line in symbols.splitlines()}
    image, at = FIRMWARE.read_bytes(), address["wipe_stack"] - address["reset"]
    return image[:at] + RETURN + image[at + len(RETURN) :]


def words_of(data):
    return {data[at : at + 4] for at in range(0, len(data) - 3, 4)}


def left_behind(secrets, seed, *calls):
    """Makes each (op, arguments) call on a fresh SoC, and lists the words of `secrets` it holds."""
    with TemporaryDirectory() as folder:
        program, dump = Path(folder) / "program", Path(folder) / "memory"
        program.write_bytes(firmware_that_leaves_its_stack())
        with patch("sealcore.simulator.FIRMWARE", program):
            simulator = Simulator("--seed", seed, "--dump", str(dump))
        with closing(simulator):
            device = Device(simulator)
            for op, arguments in calls:
                device.call(op, **arguments)
        memory = dump.read_bytes().rstrip(b"\0")
    sought = set().union(*map(words_of, secrets))
    return sought & words_of(memory) - words_of(firmware_that_leaves_its_stack())
