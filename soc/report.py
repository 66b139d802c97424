"""nextpnr's report on a routed design. As a command, tabulates several: NAME=REPORT..."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

RESOURCES = {
    "LUTs": "TRELLIS_COMB",
    "flip-flops": "TRELLIS_FF",
    "DSPs": "MULT18X18D",
    "block RAMs": "DP16KD",
}
CREDIBLE_MHZ = 200  # nextpnr does not time the inside of a DSP or a block RAM
DEFAULT_MHZ = 12  # what nextpnr assumes of a clock that has no constraint


class Clock(NamedTuple):
    constraint: float | None
    closed: float


def _domain(net: str) -> str:
    """`engine` for `posedge $glbnet$engine_clk`."""
    return net.split("$glbnet$")[-1].split("$")[0].removesuffix("_clk")


class Report:
    def __init__(self, path: Path) -> None:
        report = json.loads(path.read_text())
        self.clocks = {
            _domain(net): Clock(
                None if round(mhz["constraint"]) == DEFAULT_MHZ else mhz["constraint"],
                min(mhz["achieved"], CREDIBLE_MHZ),
            )
            for net, mhz in report["fmax"].items()
        }
        self.resources = {name: report["utilization"][cell] for name, cell in RESOURCES.items()}

        # The longest path from one clock to another, in nanoseconds. Pins are `<async>`.
        self.crossings: dict[tuple[str, str], float] = {}
        for critical in report["critical_paths"]:
            source, sink = _domain(critical["from"]), _domain(critical["to"])
            if source != sink and "<async>" not in (source, sink):
                self.crossings[source, sink] = sum(step["delay"] for step in critical["path"])

        # Only the log has these.
        holds = re.search(r"(\d+) Hold/min time violation", path.with_name("route.log").read_text())
        self.missed_holds = int(holds[1]) if holds else 0


def main() -> None:
    print(f"{'':10}{'closed MHz':>12}" + "".join(f"{name:>12}" for name in RESOURCES))
    for argument in sys.argv[1:]:
        name, path = argument.split("=")
        report = Report(Path(path))
        clock = report.clocks.get("engine") or report.clocks["clk"]
        counts = "".join(f"{count['used']:12,}" for count in report.resources.values())
        print(f"{name:10}{clock.closed:12.1f}{counts}")


if __name__ == "__main__":
    main()
