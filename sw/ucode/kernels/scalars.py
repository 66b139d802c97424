"""Arithmetic modulo a group's order."""

from ucode.algebra.field import PrimeField
from ucode.compiler.routine import Block, Operation
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.kernels.inversion import inverter
from ucode.kernels.transfer import (
    WORDS,
    check_below,
    read_flag,
    read_integer,
    write_integer,
    writer,
)
from ucode.machine import ENGINE

EXTRA_WORDS = 4  # 128 more bits in a hash than in a scalar make its bias negligible


def scalar_operations(field: PrimeField) -> list[Operation]:
    inverse, below = inverter(field), PrimeField(field.modulus - 1)

    @Block
    def check() -> None:
        check_below(field.modulus, read_integer())

    @Block
    def from_hash() -> None:
        """Barrett's reduction, since the order less one is even."""
        shift = 1 << 32 * EXTRA_WORDS
        upper, lower = read_integer(), read_integer(EXTRA_WORDS)
        quotient = engine().rounded(upper * constant(shift * ENGINE.radix // below.modulus))
        rest = upper * constant(shift) + lower - quotient * constant(below.modulus)
        # The quotient is off by little more than a half, as R is much larger than `upper`.
        assert ENGINE.radix // 4 > 1 << 32 * WORDS
        residue = below.least_residue(engine().wrap(rest, below.bound))
        write_integer(engine().exact(residue + constant(1)))

    @Block
    def multiply_add() -> None:
        """c + sign * a * b. The sign is a word of its own: 0 for plus and 1 for minus."""
        sign = engine().wrap(constant(1) - 2 * read_flag(), bound=1)
        b, a, c = read_integer(), read_integer(), read_integer()
        signed = engine().exact(a * sign)
        total = field.from_integer(b).settled().sum * signed + c
        write_integer(field.least_residue(engine().montgomery([total], field.modulus)[0]))

    @Block
    def read_any() -> None:
        inverse.value.set(field.from_integer(read_integer()))

    return [
        {"scalar_check": check},
        {"scalar_from_hash": from_hash},
        {"scalar_multiply_add": multiply_add},
        {"scalar_invert": [read_any, inverse.run, writer(field, 1).at(inverse.value.start)]},
    ]
