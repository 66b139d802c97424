"""Prints what a design takes of an XC7A100T: python -m soc.flows.xilinx OUTPUT_OF_STAT_JSON."""

import json
import re
import sys
from pathlib import Path

# How many the part has, and how many each kind of cell takes.
RESOURCES: dict[str, tuple[int, dict[str, float]]] = {
    "LUTs": (63_400, {r"LUT\d|INV|SRL.*": 1, r"RAM\d+X1D": 2, r"RAM\d+M": 4}),
    "flip-flops": (126_800, {r"FD\wE": 1}),
    "carry blocks": (15_850, {"CARRY4": 1}),
    "DSPs": (240, {"DSP48E1": 1}),
    "block RAMs": (135, {"RAMB36E1": 1, "RAMB18E1": 0.5}),
}


def main() -> None:
    cells = json.loads(Path(sys.argv[1]).read_text())["design"]["num_cells_by_type"]
    print("By Yosys's synthesis. The design has not been placed or routed.")
    for name, (available, takes) in RESOURCES.items():
        used = sum(
            count * each
            for kind, count in cells.items()
            for pattern, each in takes.items()
            if re.fullmatch(pattern, kind)
        )
        print(f"{name:16}{used:8,g} of {available:,}")


if __name__ == "__main__":
    main()
