"""A program for the SoC, with its symbols."""

import re
import subprocess
from bisect import bisect
from functools import cached_property

from sealcore.boot import LOAD_ADDRESS
from sealcore.simulator import FIRMWARE

RETURN = bytes.fromhex("67800000")  # RISC-V's `ret`
RETURN_ZERO = bytes.fromhex("13050000") + RETURN  # `li a0, 0` first


class Program:
    def __init__(self, binary, **stubs):
        """`stubs` gives code that replaces the start of these functions."""
        self.binary, self.elf, self.stubs = binary, binary.with_suffix(".elf"), stubs

    @cached_property
    def symbols(self):
        """In the order of their addresses."""
        listing = subprocess.check_output(["llvm-nm", "--numeric-sort", self.elf], text=True)
        found = re.findall(r"^(\w+) \w (\w[\w.]*)$", listing, re.M)
        return {name: int(address, 16) for address, name in found}

    @property
    def image(self):
        image = bytearray(self.binary.read_bytes())
        for function, code in self.stubs.items():
            start = self.symbols[function] - LOAD_ADDRESS
            image[start : start + len(code)] = code
        return image

    def symbol_at(self, address):
        return list(self.symbols)[bisect(list(self.symbols.values()), address) - 1]

    def source_of(self, address):
        command = "llvm-symbolizer", "-p", "--basenames", f"--obj={self.elf}", hex(address)
        return " ".join(subprocess.check_output(command, text=True).split())


# The entries that a `certfree` public key picks are public, so every twin picks the same.
SERVER = Program(FIRMWARE, picked_entry=RETURN_ZERO)
