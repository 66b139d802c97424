"""Prints the estimates from what `make asic` left: python -m soc.flows.asic FOLDER NAND_CELL."""

import json
import re
import sys
from pathlib import Path

PERIOD_NS = 100  # of constraints/asic/timing.tcl


def cell_area(liberty: str, cell: str) -> float:
    found = re.search(rf'cell\s*\("?{cell}"?\).*?\barea\s*:\s*([\d.]+)', liberty, re.DOTALL)
    if not found:
        sys.exit(f"The library has no cell {cell}: name its smallest two-input NAND with NAND=")
    return float(found[1])


def macros(netlist: str) -> list[int]:
    """Each one's bits. No module that holds one is used twice."""
    sizes = re.findall(r"sram #\(\s*\.ADDRESS_BITS\(32's?d(\d+)\),\s*\.WIDTH\(32's?d(\d+)", netlist)
    return [int(width) << int(address_bits) for address_bits, width in sizes]


def critical_paths(log: str) -> dict[str, float]:
    """Each clock's least period, in nanoseconds."""
    if errors := re.findall(r"^Error.*", log, re.MULTILINE):
        sys.exit(f"OpenSTA failed. {errors[0]}")
    slacks = re.findall(r"Path Group: (\w+).*?(\S+) +slack", log, re.DOTALL)
    return {clock: PERIOD_NS - float(slack) for clock, slack in slacks}


def main() -> None:
    folder, nand = Path(sys.argv[1]), sys.argv[2]
    unit = cell_area((folder / "cells.lib").read_text(), nand)
    design = json.loads((folder / "cells.json").read_text())["design"]
    bits = macros((folder / "netlist.v").read_text())
    periods = critical_paths((folder / "timing.log").read_text())

    print("Estimates before layout, with no wires and no clock tree:")
    print(f"{'gate equivalents':28}{design['area'] / unit:12,.0f}")
    print(f"{'  of which flip-flops':28}{design['sequential_area'] / unit:12,.0f}")
    print(f"{'memory bits':28}{sum(bits):12,} in {len(bits)} macros")
    for clock, period in periods.items():
        print(f"{'critical path of ' + clock:28}{period:12.2f} ns")


if __name__ == "__main__":
    main()
