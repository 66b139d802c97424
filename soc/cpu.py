"""LiteX's VexRiscv, with 16 KiB of instruction cache in place of 4, unless block RAM is short.

A signcryption runs through 8 KiB of code or more, so the smaller cache misses on nearly every line.
The generator needs an older SpinalHDL and Scala, so this widens the index of the direct-mapped
cache in the generated Verilog. The tags stay as they are: two of their bits now repeat the index.
"""

import re
from pathlib import Path

from pythondata_cpu_vexriscv import data_location

ORIGINAL = Path(data_location) / "VexRiscv_Full.v"  # the smallest with a cycle counter
WIDER = {
    "[11 : 5]": "[13 : 5]",  # a line's index
    "[6:0]": "[8:0]",
    "[6 : 0]": "[8 : 0]",
    "[0:127]": "[0:511]",
    "[11 : 2]": "[13 : 2]",  # a word's index
    "[9:0]": "[11:0]",
    "[0:1023]": "[0:4095]",
    "[7:0]": "[9:0]",  # the counter that flushes every line
    "[7]": "[9]",
    "8'h0": "10'h0",
}
REGISTERS = "reg [31:0] RegFilePlugin_regFile"


def write_cpu(folder: Path, small: bool) -> Path:
    """The small one keeps its 4 KiB, and holds its registers in LUTs."""
    others, heading, cache = ORIGINAL.read_text().partition("module InstructionCache")
    if small:
        others = others.replace(f'"block" *) {REGISTERS}', f'"distributed" *) {REGISTERS}')
    else:
        cache = re.sub("|".join(map(re.escape, WIDER)), lambda match: WIDER[match[0]], cache)
    verilog = folder / ("VexRiscvSmall.v" if small else "VexRiscv.v")
    folder.mkdir(parents=True, exist_ok=True)
    verilog.write_text(others + heading + cache)
    return verilog
