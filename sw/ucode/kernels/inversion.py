"""Inversion in constant time, by Bernstein and Yang's division steps.

The engine's divstep unit turns the low limbs of f and g into a matrix, and the multiplier applies
it. Throughout, f * scale = d * x and g * scale = e * x modulo p. At the end g = 0 and f = 1 or -1.
"""

from collections.abc import Callable
from functools import cache
from math import ceil, log2

from ucode.algebra.element import F
from ucode.algebra.field import Fp, PrimeField
from ucode.compiler.routine import Block, Loop, Sequence
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE

# A matrix entry arrives in the top limb: times this it is entry / 2^divsteps * R.
_SCALE = 1 << (ENGINE.limb_bits - ENGINE.divsteps)


def batches(modulus: int) -> int:
    """Wuille's bound on the steps for 0 <= g <= f, when delta starts at one half."""
    return ceil(int((45907 * log2(modulus) + 30179) / 19929) / ENGINE.divsteps)


class Inverter:
    """`run` replaces `value` by its inverse, and leaves 0 as it is."""

    def __init__(self, field: PrimeField) -> None:
        p, rounds = field.modulus, batches(field.modulus)
        self.value = Variable(field(0))
        # A row's entries add up to at most 2^divsteps in magnitude. So f and g never grow, and d
        # and e grow only by the half of p that each reduction may add.
        fg, de = Array(2, p), Array(2, (rounds + 1) * p)
        matrix = Array(4, ENGINE.top_limb << ENGINE.divsteps)

        def step(f: Sum, g: Sum) -> None:
            for number, port, value in zip(
                fg.numbers, ("divstepF", "divstepG"), (f, g), strict=True
            ):
                engine().store(number, value)
                engine().to_divsteps(port, value)
            for cell, entry in zip(matrix.cells, "UVQR", strict=True):
                engine().store(cell, engine().receive(f"divstep{entry}", 1 << ENGINE.divsteps))

        def transformed(pair: Array) -> list[Sum]:
            (u, v, q, r), (a, b) = map(Sum.of, matrix.cells), map(Sum.of, pair.numbers)
            return [(u * a + v * b) * _SCALE, (q * a + r * b) * _SCALE]

        @Block
        def begin() -> None:
            engine().to_divsteps("divstepReset", Sum())
            step(constant(p), engine().wrap(field.least_residue(self.value.get().sum), bound=p))
            engine().store(de.numbers[0], Sum())
            engine().store(de.numbers[1], constant(field.word_of(field.radix**2)))

        @Loop
        def batch() -> None:
            step(*(engine().quotient(row, bound=p) for row in transformed(fg)))
            for number, row in zip(de.numbers, transformed(de), strict=True):
                engine().store(number, engine().divided(row, p, de.bound))

        @Block
        def end() -> None:
            self.value.set(Fp(field, Sum.of(de.numbers[0]) * Sum.of(fg.numbers[0])))

        self.run = Sequence(begin, batch * rounds, end)

    def divide(self, denominator: Callable[[], F], use: Callable[[F], None]) -> Sequence:
        """Inverts an element of this field or of an extension of it, and passes that to `use`."""
        begin = Block(lambda: self.value.set(denominator().norm()), "Inverter.denominator")
        end = Block(lambda: use(denominator().adjugate().scaled(self.value.get())), "Inverter.use")
        return Sequence(begin, self.run, end)


inverter = cache(Inverter)
