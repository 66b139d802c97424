"""The headline rows' cycles for a fixed seed. `make bench-record` runs this to record them."""

import json
from pathlib import Path

from sealcore.bench.measure import measure
from sealcore.bench.rows import HEADLINE, select
from sealcore.device import simulated_device

SEED = "headline"
RECORD = Path(__file__).with_name("headline.json")


def measure_headline():
    with simulated_device(SEED) as device:
        return {row.name: measure(device, row, SEED).result for row in select([HEADLINE])}


if __name__ == "__main__":
    before = json.loads(RECORD.read_text())
    counts = {name: result["cycles"] for name, result in measure_headline().items()}
    for name, cycles in counts.items():
        print(f"{name:<24}{cycles:>9,}{cycles / before.get(name, cycles) - 1:>+9.1%}")
    RECORD.write_text(json.dumps(counts, indent=2) + "\n")
