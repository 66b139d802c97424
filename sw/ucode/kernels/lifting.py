"""From x to y on a curve over Fp2, for several x at once. The prime is 3 modulo 4.

A root in Fp2 takes two powers in Fp. With t = w.re + sqrt(norm(w)), the square of t + i w.im is
2 t w, so what is left is to divide that by a root of 2 t.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ucode.algebra.field import Fp, PrimeField, nonzero
from ucode.algebra.tower import Fp2
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Loop, Sequence, Steps
from ucode.compiler.trace import FLAGS, engine
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.digits import advanced
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE


class Lane:
    def __init__(self, field: PrimeField) -> None:
        self.u, self.x, self.w = (Variable(Fp2(field(0), field(0))) for _ in range(3))
        self.base, self.power = Variable(field(0)), Variable(field(0))


class Job(NamedTuple):
    """What a caller does on its lane, around the two powers."""

    before: Steps  # sets x, and ends with `evaluate`
    between: Steps  # puts a root of the norm of w in `base`
    after: Steps  # finds y in w


class Lifter:
    """The powers wait for their own squarings, so three lanes take as long as one.

    Every other step is written once, for `lane`, and each lane moves there in its turn. A lane's w
    is first the square of y, and at the end y. Its u is the caller's. `raise_all` sets each lane's
    `power` to its `base` to the (p - 3) / 4.
    """

    LANES = 3

    def __init__(self, field: PrimeField) -> None:
        self.field, self._lanes = field, [Lane(field) for _ in range(self.LANES)]
        self.lane = self._lanes[0]
        self.raise_all = self._powers((field.modulus - 3) // 4)
        self._rotate, self._halve, self._divide = map(
            Block, (self._next_lane, self._halve_angle, self._divide_by_root)
        )

    def run(self, *jobs: Job) -> Steps:
        def in_turn(steps: Iterable[Steps]) -> Steps:
            return [[step, self._rotate] for step in steps], self._rotate * (self.LANES - len(jobs))

        return [
            [in_turn(job.before for job in jobs), self.raise_all],
            [in_turn([job.between, self._halve] for job in jobs), self.raise_all],
            in_turn([self._divide, job.after] for job in jobs),
        ]

    def evaluate(self, curve: Point[Fp2]) -> Block:
        """Finds w, and has its norm raised."""

        @Block
        def evaluate() -> None:
            x = self.lane.x.get()
            w = ((x * x + curve.a).settled() * x + curve.b).settled()
            self.lane.w.set(w)
            self.lane.base.set(w.norm())

        return evaluate

    def norm_root(self) -> Fp:
        """A root of the norm of w, or of its negative if w is no square."""
        return (self.lane.power.get() * self.lane.w.get().norm()).settled()

    def _halve_angle(self) -> None:
        """If w is real, t may be 0. The norm's other root then gives 2 w."""
        re, im = self.lane.w.get().coordinates
        t = Fp(self.field, (re + self.lane.base.get()).reduced())
        t = Fp(self.field, (2 * re).replaced(t, nonzero(t)).reduced())
        self.lane.w.set(Fp2(t, im))
        self.lane.base.set(2 * t)

    def _divide_by_root(self) -> None:
        """If 2 t is no square, its roots are i times those of -2 t."""
        one, reciprocal, w = self.field(1), self.lane.power.get(), self.lane.w.get()
        y = w.scaled(reciprocal).settled()
        legendre = (2 * y.re) * reciprocal
        is_other = nonzero(legendre - one)
        self.lane.w.set(Fp2(y.re.replaced(-y.im, is_other), y.im.replaced(y.re, is_other)))

    def _next_lane(self) -> None:
        for lane, following in zip(self._lanes, [*self._lanes[1:], self.lane], strict=True):
            for name, variable in vars(lane).items():
                variable.set(getattr(following, name).get())

    def _powers(self, exponent: int) -> Sequence:
        """Right to left, so that only the squarings wait for each other. They use up `base`."""
        one, size, bits = self.field(1), self.field.size, f"{exponent:b}"[::-1]
        (stream,) = Array(1, ENGINE.reach(size)).numbers
        factors = [Variable(one) for _ in self._lanes]  # the last square, or 1

        @Block
        def begin() -> None:
            at_top = int(bits, 2) << ENGINE.word_bits * size - len(bits)
            engine().store(stream, engine().wrap(constant(at_top), size=size))
            for lane, factor in zip(self._lanes, factors, strict=True):
                lane.power.set(one)
                factor.set(one)

        @Loop
        def next_bit() -> None:
            bit = engine().lookup(FLAGS.cells[0], engine().digit(Sum.of(stream), 1))
            engine().store(stream, advanced(Sum.of(stream), width=1))
            for lane, factor in zip(self._lanes, factors, strict=True):
                base = lane.base.get()
                lane.base.set(base * base)
                lane.power.set(lane.power.get() * factor.get())
                factor.set(one.replaced(base, bit))

        return Sequence(begin, next_bit * (len(bits) + 1))
