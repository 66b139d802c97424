"""A run's results, and the files that hold them."""

import csv
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, TypedDict

from sealcore.device import Profile
from sealcore.errors import FileError

MAX_FILE = 16 << 20
SIMULATION = "simulation"
Kind = Literal["software", "host"]


class Baseline(TypedDict):
    """Another implementation that this run measured. Published figures are never among them."""

    us: float
    cycles: int | None
    library: str
    platform: str
    note: str


class Result(TypedDict):
    """docs/benchmark.md describes the fields."""

    operation: str
    family: str
    cycles: int
    us: float
    import_cycles: int
    must_us: int | None
    goal_us: int | None
    profile: dict[str, int] | None
    message_bytes: int
    output_bytes: int
    wall_s: float
    device: str
    engine_mhz: int
    cpu_mhz: int
    seed: str
    baselines: dict[Kind, Baseline]


def write_json(results: Sequence[Result], file: Path) -> None:
    file.write_text(json.dumps(results, indent=1) + "\n")


def write_csv(results: Sequence[Result], file: Path) -> None:
    plain = [name for name in Result.__annotations__ if name not in ("profile", "baselines")]
    with file.open("w", newline="", encoding="utf-8", errors="replace") as stream:
        parts = [f"{part}_cycles" for part in Profile._fields]
        writer = csv.DictWriter(stream, [*plain, *parts, "software_us", "host_us"], "", "ignore")
        writer.writeheader()
        writer.writerows(map(_flat, results))


def _flat(result: Result) -> Mapping[str, object]:
    return {
        **result,
        **{f"{part}_cycles": cycles for part, cycles in (result["profile"] or {}).items()},
        **{f"{kind}_us": baseline["us"] for kind, baseline in result["baselines"].items()},
    }


def read(file: Path, fields: Sequence[str]) -> list[Result]:
    """Refuses a file whose rows lack a name, a time or any of `fields`."""

    def refusal(cause: str) -> FileError:
        return FileError(str(file), f"not the benchmark's results.json: {cause}")

    with file.open("rb") as stream:
        text = stream.read(MAX_FILE + 1)
    if len(text) > MAX_FILE:
        raise refusal(f"it is over {MAX_FILE >> 20} MiB")
    try:
        results: list[Result] = json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise refusal(f"it is not JSON ({fault})") from None
    if not (isinstance(results, list) and results):
        raise refusal("it is not a list of rows")
    for number, result in enumerate(results, 1):
        match result:
            case {"operation": str(), "cycles": int(cycles), "us": int() | float() as us} if (
                0 < cycles < 2**63 and 0 < us < 2**63
            ):
                if missing := [name for name in fields if name not in result]:
                    raise refusal(f"row {number} has no {missing[0]}")
            case _:
                raise refusal(f"row {number} needs an operation, and its cycles and us")
    return results
