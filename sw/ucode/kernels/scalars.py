"""Arithmetic modulo a group's order."""

from ucode.algebra.field import PrimeField
from ucode.compiler.routine import Block, Operation
from ucode.compiler.trace import engine
from ucode.compiler.words import Sum, constant
from ucode.kernels.inversion import inverter
from ucode.kernels.transfer import (
    check_below,
    read_flag,
    read_integer,
    read_number,
    write_number,
    writer,
)
from ucode.machine import ENGINE

EXTRA_WORDS = 4  # 128 more bits in a hash than in a scalar make its bias negligible
HEADROOM = 7  # bits that a scalar leaves free in its registers


def read_scalar(field: PrimeField) -> Sum:
    """Any number of the order's size, if that leaves `HEADROOM`. E-521's must be below 2^521."""
    value, limit = read_number(field), field.radix >> HEADROOM
    if value.bound < limit:
        return value
    check_below(limit, value)
    return engine().assume(value, limit)


def scalar_operations(field: PrimeField) -> list[Operation]:
    inverse, below = inverter(field), PrimeField(field.modulus - 1)

    @Block
    def check() -> None:
        check_below(field.modulus, read_number(field))

    @Block
    def from_hash() -> None:
        """Barrett's reduction, since the order less one is even."""
        wide = read_integer(field.mailbox_words + EXTRA_WORDS, field.byteorder)
        drop = ENGINE.size_for(2 * wide.bound)  # so the quotient is off by less than one
        reciprocal = (1 << ENGINE.word_bits * drop) // below.modulus
        quotient = engine().rounded(wide * constant(reciprocal), drop)
        rest = engine().wrap(wide - quotient * constant(below.modulus), below.bound)
        write_number(field, engine().exact(below.least_residue(rest) + constant(1)))

    @Block
    def multiply_add() -> None:
        """c + sign * a * b. The sign is a word of its own: 0 for plus and 1 for minus."""
        sign = engine().wrap(constant(1) - 2 * read_flag(), bound=1)
        b, a, c = (read_scalar(field) for _ in range(3))
        signed = engine().exact(a * sign)
        total = field.from_integer(b).settled().sum * signed + c
        write_number(field, field.least_residue(engine().montgomery([total], field.modulus)[0]))

    @Block
    def read_any() -> None:
        inverse.value.set(field.from_integer(read_scalar(field)))

    return [
        {"scalar_check": check},
        {"scalar_from_hash": from_hash},
        {"scalar_multiply_add": multiply_add},
        {"scalar_invert": [read_any, inverse.run, writer(field, 1).at(inverse.value.start)]},
    ]
