"""Prints a routed board's clocks and size, and fails unless it meets its timing."""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from importlib import import_module
from math import isclose
from pathlib import Path

from soc.report import Report

ROUNDING = 5e-4  # nextpnr keeps periods in whole picoseconds


def faults(report: Report, stated: dict[str, int], limits: dict[str, float]) -> Iterator[str]:
    """`stated` has the board's clocks in MHz, and `limits` is constraints/crossings.toml."""
    for name in stated.keys() - report.clocks.keys():
        yield f"the clock {name} was not timed"
    for name, (runs_at, closed) in report.clocks.items():
        if runs_at is None:
            yield f"the clock {name} has no constraint"
        elif not isclose(runs_at, stated.get(name, runs_at), rel_tol=ROUNDING):
            yield f"the PLL gives {name} {runs_at:.2f} MHz, not {stated[name]}"
        elif closed < runs_at:
            yield f"{name} runs at {runs_at:.1f} MHz, but closes only {closed:.1f}"
    for (source, sink), delay in report.crossings.items():
        crossing = f"{source} to {sink}"
        if crossing not in limits:
            yield f"the crossing from {crossing} has no limit"
        elif (mhz := report.clocks[sink].constraint) and delay * mhz / 1000 > limits[crossing]:
            yield f"the crossing from {crossing} takes more than {limits[crossing]} periods"
    if report.missed_holds > limits["missed holds"]:
        yield "a path outside the ring oscillators misses its hold time"


def table(report: Report) -> Iterator[str]:
    for name, (runs_at, closed) in sorted(report.clocks.items()):
        yield f"{name + ' clock':24}{runs_at or 0:8.1f} MHz, closes {closed:.1f}"
    for ends, delay in sorted(report.crossings.items()):
        yield f"{' to '.join(ends):24}{delay:8.1f} ns"
    for name, count in report.resources.items():
        yield f"{name:24}{count['used']:8,} of {count['available']:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("report", type=Path, help="from nextpnr's --report, beside route.log")
    parser.add_argument("crossings", type=Path)
    args = parser.parse_args()

    board, report = import_module(f"boards.{args.board}"), Report(args.report)
    print(*table(report), sep="\n", flush=True)
    stated = {"sys": board.CPU_MHZ, "engine": board.ENGINE_MHZ}
    if found := list(faults(report, stated, tomllib.loads(args.crossings.read_text()))):
        sys.exit("\n".join(f"Timing fails: {fault}" for fault in found))


if __name__ == "__main__":
    main()
