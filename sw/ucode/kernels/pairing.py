"""The optimal ate pairing, and products of pairings."""

from collections.abc import Callable
from itertools import pairwise

from ucode.algebra.families import BnCurve, PairingCurve
from ucode.algebra.field import count_nonzero, nonzero
from ucode.algebra.lines import Line, as_fp12, chord, tangent
from ucode.algebra.tower import Fp2, Fp12
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Loop, Operation, Sequence, Steps, Unfinished
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.kernels.fp12 import Fp12Calculator
from ucode.kernels.membership import G1Check
from ucode.kernels.points import affine_size, equation, read_affine
from ucode.kernels.signed import signed_digits
from ucode.kernels.variable import Variable


class Pair:
    """One pair's part in Miller's loop.

    Each step multiplies f by the line of the step before, so that f never waits for T.
    """

    def __init__(self, curve: PairingCurve, f: Variable[Fp12], *, is_unrolled: bool) -> None:
        self.p = p = Variable(curve.g1_generator, affine_size(curve.g1_generator))
        self.q = q = Variable(curve.g2_generator, affine_size(curve.g2_generator))
        self.t, self.twist = Variable(curve.g2_generator), curve.twist
        self.line = [Variable(curve.xi, terms=terms) for terms in (1, 1, 2)]  # y^2 - 3 b z^2
        loop = curve.relation[0]
        absorb = Block(lambda: f.set(self.times_line(f.get())), "Pair.absorb")

        def after_line(body: Callable[[], None]) -> Steps:
            """Multiplies f by the last line too: in the same block, if the code is unrolled."""

            def both() -> None:
                absorb.body()
                body()

            return Block(both, Block(body).name) if is_unrolled else [absorb, Block(body)]

        @Block
        def begin() -> None:
            residues = equation(p.get()), equation(q.get())
            engine().check("not_on_curve", count_nonzero(*residues))
            start = -q.get() if loop < 0 else q.get()
            q.set(start)
            one, zero = curve.xi.embed(1), curve.xi.embed(0)
            self.step(start, (one, zero, zero))  # 1 or w^3, which the final exponentiation undoes

        @after_line
        def add() -> None:
            self.step(*chord(self.t.get(), q.get(), p.get()))

        @after_line
        def check_subgroup() -> None:
            """T lacks only the last term of the curve's relation, which sums to 0 just in G2."""
            t, expected = self.t.get(), -q.get()
            differences = count_nonzero(t.x - expected.x * t.z, t.y - expected.y * t.z)
            engine().check("not_in_group", differences + constant(1) - nonzero(t.z))

        negate = Block(lambda: q.set(-q.get()), "Pair.negate")
        next_image = Block(lambda: q.set(-curve.psi(q.get())), "Pair.next_image")
        self.begin = begin
        self.additions: dict[int, Steps] = {1: add, 0: [], -1: [negate, add, negate]}

        # Each further term of the relation is the image of the last, with its own sign.
        terms: list[Steps] = [
            [negate * (a * b > 0), next_image] for a, b in pairwise(curve.relation)
        ]
        *middle, last = terms
        self.finish: Steps = [[[term, add] for term in middle], last, check_subgroup]

    def step(self, t: Point[Fp2], line: Line) -> None:
        self.t.set(t)
        for variable, value in zip(self.line, line, strict=True):
            variable.set(value)

    def last_line(self) -> Line:
        y_term, x_term, rest = (variable.get() for variable in self.line)
        return y_term, x_term, rest

    def times_line(self, f: Fp12) -> Fp12:
        return f * as_fp12(self.last_line(), self.twist, f)

    def doubled(self, f: Fp12) -> Fp12:
        """Doubles T, and gives f times the last line."""
        f = self.times_line(f)
        self.step(*tangent(self.t.get(), self.p.get()))
        return f

    def swap(self, other: "Pair") -> None:
        for a, b in (self, other), (other, self):
            a.p.set(b.p.get())
            a.q.set(b.q.get())
            a.step(b.t.get(), b.last_line())


class MillerLoops:
    """`one` and `two` read and check that many pairs. f becomes their Miller product.

    Unless the code is unrolled, only the first pair has any, and the second swaps places with it.
    """

    def __init__(
        self, curve: PairingCurve, f: Variable[Fp12], check_g1: G1Check, *, is_unrolled: bool
    ) -> None:
        pairs = first, second = [Pair(curve, f, is_unrolled=is_unrolled) for _ in range(2)]
        swap = Block(lambda: first.swap(second), "Pair.swap")
        double = Block(lambda: f.set(first.doubled(f.get())), "Pair.double")
        square = Block(lambda: f.set(_squared(f.get())), "MillerLoops.square")
        clear = Block(lambda: f.set(curve.one), "MillerLoops.clear")

        def each(count: int, steps: Callable[[Pair], Steps]) -> Steps:
            if is_unrolled or count == 1:
                return [steps(pair) for pair in pairs[:count]]
            own = Sequence(steps(first))
            return [own, swap, own] if own.steps else []

        def loop(count: int) -> Steps:
            @Loop
            def unrolled() -> None:
                value = f.get()
                for pair in pairs[:count]:
                    value = pair.doubled(value)
                f.set(_squared(value))

            def add(digit: int) -> Steps:
                return each(count, lambda pair: pair.additions[digit])

            step = unrolled if is_unrolled else Sequence(each(count, lambda _: double), square)
            chain = signed_digits(abs(curve.relation[0]))
            return [
                [[step * doublings, add(digit)] for doublings, digit in chain],
                each(count, lambda pair: pair.finish),
            ]

        def read(pair: Pair) -> Steps:
            return [read_affine(pair.p), read_affine(pair.q), pair.begin, check_g1(pair.p)]

        single = Sequence(loop(1))
        self.one: Steps = [clear, read(first), single]
        self.two = Sequence(clear, each(2, read), loop(2))
        any_p = Block(lambda: first.p.set(curve.g1_generator), "MillerLoops.any_p")
        self.check_g2: Steps = [any_p, read_affine(first.q), first.begin, single]


def _squared(value: Fp12) -> Fp12:
    return value * value


def final_exponentiation(curve: PairingCurve, acc: Fp12Calculator, f: Variable[Fp12]) -> Steps:
    """Raises the accumulator to the multiple of (p^12 - 1) / r that mcl uses."""
    base, a, b, c = (acc.variable() for _ in range(4))
    frobenius, to_u = acc.frobenius, acc.power(base, curve.u)
    easy = [
        [acc.conjugate_over_itself(f), acc.save(f)],
        [frobenius * 2, acc.multiply(f), acc.save(f)],
    ]
    if isinstance(curve, BnCurve):
        # Fuentes-Castaneda, Knapp and Rodriguez-Henriquez: with a = f^(12u^3 + 6u^2 + 6u) and
        # b = a / f^(2u), the result is a f^(6u^2) f * b^p * a^(p^2) * (b / f)^(p^3).
        hard = [
            [to_u, acc.square(), acc.save(b)],
            [acc.square(), acc.multiply(b), to_u, acc.save(c), acc.multiply(base), acc.save(a)],
            [acc.load(c), acc.square(), to_u, acc.multiply(a), acc.save(a)],
            [acc.divide(b), acc.save(b), acc.divide(f)],
            [frobenius, acc.multiply(a), frobenius, acc.multiply(b), frobenius],
            [acc.multiply(a), acc.multiply(c), acc.multiply(f)],
        ]
    else:
        # Hayashida, Hayasaka and Teruya: the exponent is (u - 1)^2 (u + p) (u^2 + p^2 - 1) + 3.
        hard = [
            [to_u, acc.divide(base)] * 2,
            [to_u, acc.save(a), acc.load(base), frobenius, acc.multiply(a), acc.save(a)],
            [to_u, to_u, acc.divide(a), acc.save(base)],
            [acc.load(a), frobenius * 2, acc.multiply(base), *[acc.multiply(f)] * 3],
        ]
    return [easy, hard]


def pairing_operation(curve: PairingCurve, acc: Fp12Calculator, loops: MillerLoops) -> Operation:
    """A product is `pairing_one` or `pairing_two`, then any number of `pairing_two_more`, then
    `pairing_end` or `pairing_end_at_one`. Neither point of a pair may be infinity."""
    product = acc.variable()
    final = Sequence(final_exponentiation(curve, acc, product))
    return {
        "pairing_one": Unfinished(loops.one),
        "pairing_two": Unfinished(loops.two),
        "pairing_two_more": Unfinished(acc.save(product), loops.two, acc.multiply(product)),
        "pairing_end": [final, acc.save(product), acc.write(product)],
        "pairing_end_at_one": [final, acc.require_equal(acc.one)],
    }
