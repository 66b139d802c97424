"""The results as tables of text, for the terminal, Markdown and HTML."""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from tabulate import tabulate

from sealcore.bench.results import SIMULATION, Kind, Result
from sealcore.published import FIGURES, Figure

Results = Mapping[str, Result]
"""By operation."""

TIME_COLUMNS = "Operation", "Cycles", "µs", "Must, µs", "Goal, µs", "Target", "Multiplier"
TEXT_COLUMNS = {"Operation", "Target", "Platform", "Library", "Source", "Differences"}


class Table(NamedTuple):
    title: str
    about: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]

    def text(self, style: str = "simple", without: Iterable[str] = ()) -> str:
        """Leaves out the columns that are empty."""
        columns = zip(self.columns, zip(*self.rows, strict=True), strict=True)
        shown = {name: cells for name, cells in columns if any(cells) and name not in without}
        sides = ["left" if name in TEXT_COLUMNS else "right" for name in shown]
        return tabulate(shown, "keys", style, colalign=sides, disable_numparse=True)


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.1f}"


def method(results: Results) -> str:
    result = next(iter(results.values()))
    source = (
        "simulating the RTL; nothing ran on a physical board"
        if result["device"] == SIMULATION
        else f"the counters of the device on {result['device']}"
    )
    return (
        f"Sealcore's figures come from {source}. Cycles are the engine's, at "
        f"{result['engine_mhz']} MHz; the CPU runs at {result['cpu_mhz']} MHz. "
        f"The seed is {result['seed']!r}."
    )


def multiplier_share(result: Result) -> float:
    """How near a call is to the multiplier's limit, which is one term in every cycle."""
    return result["profile"]["multiplier"] / result["cycles"] if result["profile"] else 0


def _standing(result: Result) -> str:
    us, must, goal = result["us"], result["must_us"], result["goal_us"]
    if must is None or goal is None:
        return ""
    bounds = {"goal met": goal, "halfway": (must + goal) / 2, "must met": must}
    return next((word for word, bound in bounds.items() if us <= bound), "MISSED")


def time_cells(result: Result) -> list[str]:
    figures = result["cycles"], float(result["us"]), result["must_us"], result["goal_us"]
    share = multiplier_share(result)
    busy = f"{share:.0%}" if share else ""
    return [result["operation"], *map(number, figures), _standing(result), busy]


def families(results: Results) -> dict[str, list[Result]]:
    grouped: dict[str, list[Result]] = {}
    for result in results.values():
        grouped.setdefault(result["family"], []).append(result)
    return grouped


def times(title: str, results: Iterable[Result]) -> Table:
    return Table(title, "", TIME_COLUMNS, [*map(time_cells, results)])


def _gain(theirs: float, ours: float, bound: str = "") -> str:
    ratio = theirs / ours
    return f"{bound} {number(ratio) if ratio >= 1 else f'{ratio:.2g}'}".strip()


def _published_cells(figure: Figure, ours: Sequence[Result]) -> list[str]:
    us = float(sum(result["us"] for result in ours))
    theirs = (
        f"{figure.bound} {number(value)}".strip() if value else ""
        for value in (figure.cycles, figure.us)
    )
    return [
        figure.operation,
        number(sum(result["cycles"] for result in ours)),
        number(us),
        figure.platform,
        *theirs,
        _gain(figure.us, us, figure.bound) if figure.us and figure.comparable == "yes" else "",
        figure.source + ("" if figure.checked == "yes" else " (not checked)"),
        figure.note,
    ]


def published(results: Results) -> Table:
    columns = "Platform", "Their cycles", "Their µs", "Gain", "Source", "Differences"
    return Table(
        "Published by others",
        "These were not measured here. Gain is their time over ours, and their cycles are of their "
        "own clock.",
        (*TIME_COLUMNS[:3], *columns),
        [
            _published_cells(figure, [results[name] for name in figure.rows])
            for name in results
            for figure in FIGURES
            if name == figure.rows[-1] and results.keys() >= set(figure.rows)
        ],
    )


def measured(results: Results, kind: Kind) -> Table:
    pairs = [
        (ours, ours["baselines"][kind]) for ours in results.values() if kind in ours["baselines"]
    ]
    titles = {"software": "The same SoC without the co-processor", "host": "This host"}
    platforms = " and ".join(sorted({theirs["platform"] for _, theirs in pairs}))
    return Table(
        titles[kind],
        f"Measured on {platforms}. Gain is its time over ours: below 1, it wins.",
        ("Operation", "µs", "Library", "Its cycles", "Its µs", "Gain", "Differences"),
        [
            [
                ours["operation"],
                number(float(ours["us"])),
                theirs["library"],
                number(theirs["cycles"]),
                number(float(theirs["us"])),
                _gain(theirs["us"], ours["us"]),
                theirs["note"],
            ]
            for ours, theirs in pairs
        ],
    )


def baselines(results: Results) -> list[Table]:
    """One table for each kind, so that none can pass for another."""
    tables = published(results), measured(results, "software"), measured(results, "host")
    return [table for table in tables if table.rows]


_time = itemgetter("cycles", "us")


def changes(before: Results, after: Results) -> Table:
    """Slowest first. Times decide, since the clocks may differ."""

    def cells(name: str) -> list[str]:
        old, new = before.get(name), after.get(name)
        change = f"{new['us'] / old['us'] - 1:+.1%}" if old and new else "gone" if old else "new"
        counts = (number(side["cycles"]) if side else "" for side in (old, new))
        us = (number(float(side["us"])) if side else "" for side in (old, new))
        return [name, *counts, *us, change]

    both = [name for name in after if name in before]
    changed = [n for n in both if _time(before[n]) != _time(after[n])]
    changed.sort(key=lambda name: before[name]["us"] / after[name]["us"])
    names = changed + sorted(before.keys() ^ after.keys())
    return Table(
        "Changes",
        f"{len(changed)} of the {len(both)} rows that both have changed.",
        ("Operation", "Cycles before", "Cycles after", "µs before", "µs after", "Time"),
        [*map(cells, names)],
    )
