"""Time every operation, and compare it with other implementations.

Each result is checked before its time counts. A run prints its tables, and writes results.json,
results.csv and report.html. docs/benchmark.md gives the method.
"""

import argparse
import secrets
from collections.abc import Callable
from pathlib import Path

from sealcore.bench import results
from sealcore.device import Device
from sealcore.errors import FileError
from sealcore.workspace import BUILD, IS_INSTALLED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only",
        metavar="ROWS",
        action="extend",
        type=lambda text: text.replace(",", " ").split() or [""],
        help="names or patterns with commas between, such as 'x25519,bn254.*'; "
        "'headline' means the rows that have a target",
    )
    parser.add_argument(
        "--out",
        metavar="FOLDER",
        type=Path,
        default=Path("sealcore-bench") if IS_INSTALLED else BUILD / "bench",
        help="where the files go (default: %(default)s)",
    )
    parser.add_argument(
        "--no-software",
        action="store_true",
        help="skip the baseline of the SoC without its co-processor, whose first run is slow",
    )
    actions = parser.add_subparsers(title="without a device", dest="action")
    actions.add_parser("list", help="name the rows")
    compare = actions.add_parser("compare", help="show what changed between two runs")
    compare.add_argument("before", type=Path, help="a results.json")
    compare.add_argument("after", type=Path, help="another")
    markdown = actions.add_parser("markdown", help="print a run's tables and a plot as Markdown")
    markdown.add_argument("results", type=Path, help="a results.json")


def run(connect: Callable[[], Device], arguments: argparse.Namespace) -> None:
    # These are late, so that other commands start without the references and the plots.
    from sealcore.bench import markdown, tables
    from sealcore.bench.rows import select

    rows = select(arguments.only or ["*"])

    def read(file: Path, *fields: str) -> tables.Results:
        found = {result["operation"]: result for result in results.read(file, fields)}
        if arguments.only:
            found = {row.name: found[row.name] for row in rows if row.name in found}
        if not found:
            raise FileError(str(file), "has none of those rows")
        return found

    match arguments.action:
        case "list":
            print(*(row.name for row in rows), sep="\n", flush=True)
        case "compare":
            table = tables.changes(read(arguments.before), read(arguments.after))
            print(*[table.text(), ""] if table.rows else [], table.about, sep="\n", flush=True)
        case "markdown":
            measured = read(arguments.results, *results.Result.__annotations__)
            print(markdown.describe(measured), flush=True)
        case _:
            from sealcore.bench.runner import run_rows

            arguments.out.mkdir(parents=True, exist_ok=True)
            if arguments.seed is None:
                arguments.seed = secrets.token_hex(8)
            run_rows(connect(), rows, arguments)
