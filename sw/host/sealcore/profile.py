"""Show where one call's time goes, by the hardware's counters.

OP is a row of `sealcore bench`, such as bn254.pairing. Its result is checked.
"""

import argparse
import secrets
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.progress import ticking
from sealcore.simulator import Tracer

PARTS = {
    "multiplier": "multiplier busy",
    "engine": "engine waiting",
    "symmetric": "hash or cipher",
    "bus": "bus",
    "cpu": "CPU",
}
BAR_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("op", metavar="OP")
    parser.add_argument(
        "--wave",
        metavar="FILE",
        type=Path,
        help="also write the call's waveform as VCD; it needs `make tracer`, and the simulation",
    )


def run(connect: Callable[[], Device], arguments: argparse.Namespace) -> None:
    # Late, so that other commands start without the golden model.
    from sealcore.bench.measure import measure
    from sealcore.bench.rows import select

    (row, *others), seed = select([arguments.op]), arguments.seed or secrets.token_hex(8)
    if others or row.is_import:
        raise CommandError("bad_argument", f"{arguments.op!r} does not name one call")
    if arguments.wave and arguments.port:
        raise CommandError(
            "bad_argument", "a waveform needs the simulation: leave out --port or --wave"
        )
    with ticking(row.name):
        if arguments.wave:
            with closing(Tracer(arguments.wave, seed)) as tracer:
                result = measure(Device(tracer), row, seed, tracer.start).result
        else:
            result = measure(connect(), row, seed).result

    cycles = result["cycles"]
    print(f"{row.name}: {cycles:,} cycles, {result['us']:,.1f} µs at {result['engine_mhz']} MHz")
    for part, count in (result["profile"] or {}).items():
        bar = "#" * round(BAR_WIDTH * count / cycles)
        print(f"  {PARTS[part]:<16}{count:>11,}{count / cycles:>7.1%}  {bar}".rstrip())
