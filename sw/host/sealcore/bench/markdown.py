"""The results as Markdown, for the manual and the README."""

import json

from sealcore.bench import tables
from sealcore.bench.tables import Results, Table

PLOTTED = (
    "fourq.mul bn254.g1_mul bn254.g2_mul bn254.gt_pow x25519 p256.mul bn254.pairing "
    "groupsc.signcrypt groupsc.unsigncrypt"
)


def _plot(results: Results) -> str:
    """A Mermaid chart, which GitHub draws."""
    times = {name: round(results[name]["us"]) for name in PLOTTED.split() if name in results}
    return (
        f"""```mermaid
xychart-beta horizontal
    x-axis {json.dumps(list(times))}
    y-axis "µs for the whole C call" 0 --> {max(times.values())}
    bar {list(times.values())}
```"""
        if times
        else ""
    )


def _section(table: Table) -> str:
    return "\n\n".join(filter(None, (f"## {table.title}", table.about, table.text("pipe"))))


def describe(results: Results) -> str:
    families = (tables.times(*family) for family in tables.families(results).items())
    sections = map(_section, (*families, *tables.baselines(results)))
    return "\n\n".join(filter(None, (tables.method(results), _plot(results), *sections)))
