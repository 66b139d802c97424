"""Adds up what Verilator counted in the benches of `make coverage`.

A bench may simulate a smaller build than the whole co-processor, so its lines are matched with
those of the whole one by their text. All instances of a module count as one.
"""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sim.runner import COVERAGE, RTL

KINDS = "line", "branch", "toggle"


def hardware(verilog):
    """Its lines. Those that only name enumerations for a waveform are left blank."""
    names = re.compile(r"`ifndef SYNTHESIS.*?`endif", re.DOTALL)
    return names.sub(lambda block: "\n" * block[0].count("\n"), verilog.read_text()).splitlines()


DESIGN = [
    (name, number, text)
    for name in ("Sealcore.v", "Cache128.v")
    for number, text in enumerate(hardware(RTL / name), 1)
]


class Point(NamedTuple):
    module: str
    kind: str
    place: int  # in DESIGN
    what: str


@cache
def places(verilog):
    """The place in DESIGN of each line of this file that it has too."""
    lines = hardware(Path(verilog))
    blocks = SequenceMatcher(a=lines, b=[text for *_, text in DESIGN]).get_matching_blocks()
    return {a + n + 1: b + n for a, b, size in blocks for n in range(size) if lines[a + n]}


def counts(file):
    """Verilator writes `C 'fields' count`, with \\1 before each key and \\2 before each value."""
    for line in file.read_text().splitlines()[1:]:
        text, count = line.removeprefix("C '\1").rsplit("' ", 1)
        fields = dict(field.split("\2") for field in text.split("\1"))
        kind, module = fields["page"].removeprefix("v_").split("/")
        if (place := places(fields["f"]).get(int(fields["l"]))) is not None:
            yield Point(module, kind, place, fields["o"]), int(count)


def row(title, points, hit):
    cells = []
    for kind in KINDS:
        every = [point for point in points if point.kind == kind]
        covered = sum(point in hit for point in every)
        cells.append(f"{covered / len(every):6.1%} of {len(every):<7,}" if every else "")
    return f"{title:24}" + "".join(f"{cell:18}" for cell in cells)


def main():
    total = Counter()
    for file in COVERAGE.glob("*/sim.*.dat"):
        for point, count in counts(file):
            total[point] += count
    hit = +total

    print(f"{'':24}" + "".join(f"{kind:18}" for kind in KINDS))
    for module in sorted({point.module for point in total}):
        print(row(module, [point for point in total if point.module == module], hit))
    print(row("In all", total, hit))

    with (COVERAGE / "missed.txt").open("w") as missed:
        for module, kind, place, what in sorted(total.keys() - hit.keys()):
            name, number, text = DESIGN[place]
            print(f"{name}:{number}: {module} {kind} {what}: {text.strip()}", file=missed)
    print(f"What was missed is listed in {missed.name}")


if __name__ == "__main__":
    main()
