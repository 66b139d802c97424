"""What the table of rows is written with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

MESSAGE_SIZE = 32
# These are ends of rows' names.
SIZES = {"": MESSAGE_SIZE, "_0": 0, "_1k": 1 << 10, "_16k": 1 << 14, "_1m": 1 << 20}
LONG_ENDS = "_1m", "_to100", "_revoked1000"

Arguments = Mapping[str, Any]
Outputs = dict[str, bytes]


class Inputs(Random):
    """One row's random inputs, which do not depend on the rows that ran before it."""

    def __init__(self, seed: str, row: str) -> None:
        self.run_seed = ascii(seed)
        super().__init__(self.run_seed + row)


@dataclass(frozen=True)
class Trial:
    """The arguments of a call, and the check of its outputs."""

    arguments: Arguments
    is_right: Callable[[Outputs], bool]
    before: Sequence[tuple[str, Arguments]] = ()
    """The calls that prepare the device. By default, this same call warms it up."""


Prepare = Callable[[Inputs], Trial]


@dataclass(frozen=True)
class Row:
    name: str
    op: str
    prepare: Prepare
    is_import: bool = False
    """It counts what comes before the call, and not the call."""
    is_long: bool = False
    """It takes millions of cycles, so a warm-up would change nothing."""


def row(op: str, prepare: Prepare, suffix: str = "", *, is_long: bool = False) -> Row:
    return Row(op + suffix, op, prepare, is_long=is_long or suffix in LONG_ENDS)


def gives(out: bytes, /, **arguments: Any) -> Trial:
    return Trial(arguments, lambda outputs: outputs == {"out": out})
