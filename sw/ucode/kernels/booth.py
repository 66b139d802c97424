"""Scalar multiplication on a Weierstrass curve without an endomorphism.

Such a multiplication waits for one doubling after another, and the pipeline has room to spare. So
it goes from right to left, where the additions can run beside the doublings. Each two bits of the
scalar make one of Booth's digits 0, 1, -2 and -1, whose multiples the doublings pass on their way.
"""

from math import ceil

from ucode.algebra.field import Fp
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Loop, Repeat, Sequence
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.transfer import WORDS, read_integer
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE

DIGITS = 16 * WORDS + 1  # the last is the carry of a negative digit
_ONES, _TWOS = Array.of([0, 1, 0, -1]), Array.of([0, 0, -1, 0])
_NOTHING = Loop(lambda: None) * (DIGITS // 3)


def _multiple(shifted: Sum, once: Point[Fp], twice: Point[Fp]) -> Point[Fp]:
    """The multiple that the top two bits name. (-x : y : -z) is a point's negative, and
    (0 : y : 0) is infinity."""
    digit = engine().digit(shifted, 2)
    one, two = (engine().lookup(table.cells[0], digit) for table in (_ONES, _TWOS))
    x1, y1, z1, x2, y2, z2 = (c.sum for c in once.coordinates + twice.coordinates)
    chosen = x1 * one + x2 * two, y1 + (y1 - y2) * two, z1 * one + z2 * two
    field = once.b.field  # at most one factor is not zero, so the bound stays
    return once.rebuilt(Fp(field, engine().wrap(c, field.bound)) for c in chosen)


def multiply(point: Variable[Point[Fp]], beside: Repeat = _NOTHING) -> Sequence:
    """Multiplies `point` by a scalar from the inbox. Another loop can fill the gaps that remain."""
    like = point.like
    once, twice, bz = Variable(like), Variable(like), Variable(like.b)
    (rest,) = Array(1, 1 << 32 * WORDS).cells

    @Block
    def begin() -> None:
        p = point.get()
        p_bz = (3 * p.b) * p.z
        engine().store(rest, read_integer())
        point.set(Point.infinity(p.a, p.b))
        once.set(p)
        twice.set(p.doubled(p_bz))
        bz.set(p.doubled_bz(p_bz))

    @Loop
    def next_digits() -> None:
        k, total, p, p2, p2_bz = Sum.of(rest), point.get(), once.get(), twice.get(), bz.get()
        for _ in range(ceil(DIGITS / beside.times)):
            shifted = k * constant(ENGINE.radix // 4)
            total, k = total + _multiple(shifted, p, p2), engine().rounded(shifted)
            p, p_bz = p2.doubled(p2_bz).settled(), p2.doubled_bz(p2_bz)
            p2, p2_bz = p.doubled(p_bz).settled(), p.doubled_bz(p_bz)
        engine().store(rest, k)
        point.set(total)
        once.set(p)
        twice.set(p2)
        bz.set(p2_bz)
        assert isinstance(beside.routine, Block)
        beside.routine.body()

    return Sequence(begin, next_digits * beside.times)
