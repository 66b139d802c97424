"""Prints the routed engine's clock and size, and fails if the board's clock is too close to it."""

import argparse
import json
import sys
from pathlib import Path

from boards.ecpix5 import ENGINE_MHZ

USABLE_SHARE = 0.85  # the rest is left for routing the engine together with the whole SoC
CREDIBLE_MHZ = 200  # nextpnr does not time the inside of a DSP or a block RAM
RESOURCES = {
    "LUTs": "TRELLIS_COMB",
    "flip-flops": "TRELLIS_FF",
    "DSPs": "MULT18X18D",
    "block RAMs": "DP16KD",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="from nextpnr's --report")
    report = json.loads(parser.parse_args().report.read_text())

    (closed,) = (fmax["achieved"] for net, fmax in report["fmax"].items() if "engine_clk" in net)
    usable = USABLE_SHARE * min(closed, CREDIBLE_MHZ)
    print(f"{'closed clock':14}{closed:8.1f} MHz")
    print(f"{'usable clock':14}{usable:8.1f} MHz; the board runs at {ENGINE_MHZ}")
    for name, cell in RESOURCES.items():
        count = report["utilization"][cell]
        print(f"{name:14}{count['used']:8,} of {count['available']:,}")
    if usable < ENGINE_MHZ:
        sys.exit(f"ENGINE_MHZ in boards/ecpix5.py is above {USABLE_SHARE:.0%} of the closed clock")


if __name__ == "__main__":
    main()
