"""The figures that others have published. docs/benchmark.md describes the columns and sources."""

import csv
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Figure:
    """One line of published.csv, as text."""

    operation: str
    platform: str
    bound: str
    value: str
    unit: str
    count: str
    clock_mhz: str
    source: str
    checked: str
    comparable: str
    note: str

    @property
    def rows(self) -> list[str]:
        """The benchmark's rows that add up to the same work."""
        first, *others = self.operation.split(" + ")
        return [first, *(f"{first.partition('.')[0]}.{op}" for op in others)]

    @property
    def us(self) -> float | None:
        if self.unit == "ms":
            return float(self.value) * int(self.count) * 1000
        return int(self.value) / int(self.clock_mhz) if self.clock_mhz else None

    @property
    def cycles(self) -> int | None:
        if self.unit == "cycles":
            return int(self.value)
        return round(self.us * int(self.clock_mhz)) if self.us and self.clock_mhz else None


FIGURES = [
    Figure(**line)
    for line in csv.DictReader(
        files("sealcore").joinpath("published.csv").read_text("utf-8").splitlines()
    )
]
