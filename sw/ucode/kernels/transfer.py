"""Numbers in and out through the mailboxes, as big-endian 32-bit words."""

from functools import cache

from ucode.algebra.field import Fp, PrimeField
from ucode.compiler.routine import Block
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, Sum, constant
from ucode.machine import ENGINE

WORDS = 8  # in a coordinate or a scalar


def read_integer(words: int = WORDS) -> Sum:
    total = Sum()
    for place in reversed(range(words)):
        total += engine().receive("inbox", 1 << 32) * constant(1 << ENGINE.limb_bits + 32 * place)
    return engine().quotient(total, (1 << 32 * words) - 1)


def read_flag() -> Sum:
    """A word that the driver makes 0 or 1."""
    return engine().assume(read_integer(1), bound=1)


def write_integer(value: Sum) -> None:
    places = reversed(range(WORDS))
    engine().output([value * constant(ENGINE.top_limb >> 32 * place) for place in places])


def check_below(limit: int, *values: Sum) -> None:
    excess = (is_negative(constant(limit - 1) - value) for value in values)
    engine().check("not_canonical", sum(excess, Sum()))


@cache
def reader(field: PrimeField, count: int) -> Block:
    """Reads `count` elements into its window, and refuses any that is not below the modulus."""
    window = Array(count, field.bound, is_window=True)

    @Block
    def read() -> None:
        values = [read_integer() for _ in window.cells]
        check_below(field.modulus, *values)
        for cell, value in zip(window.cells, values, strict=True):
            engine().store(cell, field.from_integer(value).reduced())

    return read


@cache
def writer(field: PrimeField, count: int) -> Block:
    """Writes the `count` elements in its window."""
    window = Array(count, field.bound, is_window=True)

    @Block
    def write() -> None:
        for cell in window.cells:
            write_integer(Fp(field, engine().load(cell)).to_integer())

    return write
