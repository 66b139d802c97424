"""Prints each scheme's flash and stack, as a table of the manual."""

import re
import subprocess
from typing import NamedTuple

from sealcore.simulator import SIMULATOR
from sealcore.workspace import BUILD, ROOT, build

GROUPSC = "groupsc-bn254", "groupsc-bls12_381"


class Footprint(NamedTuple):
    code: int
    tables: int
    stack: int


def measure(name):
    program = BUILD / "footprint" / f"{name}.bin"
    build(program)
    listing = subprocess.check_output(["llvm-size", "-A", program.with_suffix(".elf")], text=True)
    size = {section: int(n) for section, n in re.findall(r"^(\.\w+) +(\d+)", listing, re.M)}
    stack = subprocess.check_output([SIMULATOR, "--seed", "footprint", program])
    return Footprint(size[".text"], size[".rodata"], int(stack))


if __name__ == "__main__":
    declared = re.findall(
        r"extern const sc_scheme (.*?);", (ROOT / "sw/schemes/scheme.h").read_text(), re.S
    )
    print("| Scheme, in KiB | Code | Microcode and tables | Stack |\n|---|--:|--:|--:|")
    for name in [*GROUPSC, *re.findall(r"sc_(\w+)", " ".join(declared))]:
        print(f"| `{name}` |", *(f"{size / 1024:.1f} |" for size in measure(name)), flush=True)
