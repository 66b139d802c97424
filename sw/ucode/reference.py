"""Prints the instruction set's encoding and latencies as Markdown."""

from dataclasses import asdict
from itertools import accumulate

from ucode.machine import ENGINE, Layout


def _table(title: str, heads: str, rows: list[str]) -> str:
    return "\n".join([f"## {title}", "", f"| {heads} |", "|---|---|", *(f"| {r} |" for r in rows)])


def _fields(title: str, layout: Layout) -> str:
    ends = zip(layout.widths.items(), accumulate(layout.widths.values()), strict=True)
    rows = [f"[{end - 1}:{end - width}] | `{name}`" for (name, width), end in ends]
    return _table(title, "Bits | Field", rows)


def _codes(title: str, names: list[str]) -> str:
    return _table(title, "Code | Name", [f"{code} | `{name}`" for code, name in enumerate(names)])


def describe() -> str:
    latencies = [f"{name} | {cycles}" for name, cycles in asdict(ENGINE.latency).items()]
    sections = [
        "# Instructions\n\nThe manual's page on the field engine says what each operation does.",
        _fields("An instruction", ENGINE.instruction),
        _codes("Its `op`", ENGINE.ops),
        _fields("Its `b`, when it is `indexed`", ENGINE.index),
        _fields("The `dest` of a `send`", ENGINE.port),
        _codes("Its `sink`", ENGINE.sinks),
        _codes("The `c` of a `receive`", ENGINE.sources),
        _table("Latencies", "Through | Issue slots until a dependent instruction", latencies),
    ]
    return "\n\n".join(sections)


if __name__ == "__main__":
    print(describe())
