"""A run of the benchmark: measures the rows, prints each at once, and writes the files."""

import argparse
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path

from sealcore.bench import host, software, tables
from sealcore.bench.measure import measure
from sealcore.bench.results import SIMULATION, Baseline, Result, write_csv, write_json
from sealcore.bench.row import Row
from sealcore.device import Device
from sealcore.errors import CommandError, LinkError
from sealcore.progress import ticking

LINE = "{:<32}{:>12}{:>11}{:>10}{:>10}  {:<9}{:>11}"


def run_rows(device: Device, rows: Sequence[Row], options: argparse.Namespace) -> None:
    """A row that fails is left out, and the others go on."""
    with ThreadPool(1) as second_simulator:
        in_software = {
            row.name: second_simulator.apply_async(software.measure, [row.name])
            for row in rows
            if row.name in software.OPERATIONS and not options.no_software
        }
        results = _measure(device, rows, options.port or SIMULATION, options.seed)
        _add_software(results, in_software)
    if results:
        _report(results, options.out)
    if failed := [row.name for row in rows if row.name not in results]:
        raise CommandError("wrong_result", f"these rows failed: {', '.join(failed)}")


def _measure(device: Device, rows: Sequence[Row], device_name: str, seed: str) -> tables.Results:
    results: dict[str, Result] = {}
    print(LINE.format(*tables.TIME_COLUMNS), flush=True)
    for number, row in enumerate(rows, 1):
        try:
            with ticking(f"{row.name} ({number} of {len(rows)})"):
                measured = measure(device, row, seed)
            result = measured.result
            if row.name in host.WORK:
                result["baselines"]["host"] = host.measure(measured)
        except CommandError as fault:
            print(f"sealcore: {fault}", file=sys.stderr)
            continue
        result["device"] = device_name
        if result["family"] not in tables.families(results):
            print(f"\n{result['family']}")
        print(LINE.format(*tables.time_cells(result)).rstrip(), flush=True)
        results[row.name] = result
    return results


def _add_software(
    results: tables.Results, runs: Mapping[str, AsyncResult[software.Baseline]]
) -> None:
    for name in filter(runs.__contains__, results):
        try:
            with ticking(f"{name} without the co-processor"):
                run = runs[name].get()
        except LinkError as fault:
            print(f"sealcore: {name} has no baseline in software: {fault}", file=sys.stderr)
            continue
        results[name]["baselines"]["software"] = Baseline(
            us=round(run.us, 3),
            cycles=run.cycles,
            library=run.library,
            platform="the simulated SoC's CPU, in its own cycles",
            note=run.note,
        )


def _wall_clock(results: tables.Results) -> str:
    """What a user of the simulation waits for."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-P", "-m", "sealcore", "batch"], input=b"", check=True)
    text = f"By this host's clock, a command starts in {time.perf_counter() - start:.2f} s"
    large = results.get("groupsc.signcrypt_1m")
    return f"{text}, and signcrypting 1 MiB takes {large['wall_s']:.0f} s." if large else f"{text}."


def _report(results: tables.Results, folder: Path) -> None:
    write_json([*results.values()], folder / "results.json")
    write_csv([*results.values()], folder / "results.csv")
    for table in tables.baselines(results):
        text = table.text(without=("Cycles", "Source", "Differences"))
        print(f"\n{table.title}\n{table.about}\n\n{text}")
    print(f"\n{tables.method(results)}", flush=True)
    if all(result["device"] == SIMULATION for result in results.values()):
        print(_wall_clock(results), flush=True)
    with ticking("Drawing the report"):
        from sealcore.bench import page  # late, so that the first row does not wait for Matplotlib

        page.write(results, folder / "report.html")
    print(f"{folder / 'report.html'} has the plots, the sources, and where the work differs.")
