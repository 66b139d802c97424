"""The optimal ate pairing on a BN curve, and products of pairings."""

from ucode.algebra.bn import BnCurve
from ucode.algebra.field import count_nonzero, nonzero
from ucode.algebra.lines import Line, as_fp12, chord, tangent
from ucode.algebra.tower import Fp2, Fp12
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Loop, Operation, Sequence, Steps, Unfinished
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.kernels.fp12 import Calculator
from ucode.kernels.points import affine_size, equation, read_affine
from ucode.kernels.signed import signed_digits
from ucode.kernels.variable import Variable


class Pair:
    """One pair's part in Miller's loop.

    Each step multiplies f by the line of the step before, so that f never waits for T.
    """

    def __init__(self, curve: BnCurve, f: Variable[Fp12]) -> None:
        p = Variable(curve.g1_generator, affine_size(curve.g1_generator))
        q = Variable(curve.g2_generator, affine_size(curve.g2_generator))
        self.p, self.t = p, Variable(curve.g2_generator)
        self.line = [Variable(curve.xi) for _ in range(3)]

        @Block
        def begin() -> None:
            residues = equation(p.get()), equation(q.get())
            engine().check("not_on_curve", count_nonzero(*residues))
            start = -q.get() if curve.loop < 0 else q.get()
            q.set(start)
            self.step(start, (curve.xi.embed(1), curve.xi.embed(0), curve.xi.embed(0)))

        @Block
        def add() -> None:
            f.set(self.times_line(f.get()))
            self.step(*chord(self.t.get(), q.get(), p.get()))

        @Block
        def check_subgroup() -> None:
            """T is now (6u + 2 + psi - psi^2) Q. That is -psi^3 Q exactly when Q lies in G2."""
            f.set(self.times_line(f.get()))  # the last line
            t, expected = self.t.get(), -q.get()
            differences = count_nonzero(t.x - expected.x * t.z, t.y - expected.y * t.z)
            engine().check("not_in_group", differences + constant(1) - nonzero(t.z))

        negate = Block(lambda: q.set(-q.get()), "Pair.negate")
        next_image = Block(lambda: q.set(-curve.psi(q.get())), "Pair.next_image")
        self.read: Steps = [read_affine(p), read_affine(q), begin]
        self.additions: dict[int, Steps] = {1: add, 0: [], -1: [negate, add, negate]}
        self.finish: Steps = [
            negate * (curve.loop > 0),
            [next_image, add] * 2,
            [next_image, check_subgroup],
        ]

    def step(self, t: Point[Fp2], line: Line) -> None:
        self.t.set(t)
        for variable, value in zip(self.line, line, strict=True):
            variable.set(value)

    def times_line(self, f: Fp12) -> Fp12:
        constant, linear, cubic = (variable.get() for variable in self.line)
        return f * as_fp12((constant, linear, cubic), f)


def miller_loop(curve: BnCurve, f: Variable[Fp12], pairs: list[Pair]) -> Steps:
    """Reads and checks the pairs. f becomes their Miller product, up to a factor in Fp2."""

    @Loop
    def double() -> None:
        value = f.get()
        for pair in pairs:
            value = pair.times_line(value)
            pair.step(*tangent(pair.t.get(), pair.p.get()))
        f.set(value * value)

    return [
        Block(lambda: f.set(curve.one), "miller_loop.clear"),
        [pair.read for pair in pairs],
        [
            [double * doublings, [pair.additions[digit] for pair in pairs]]
            for doublings, digit in signed_digits(abs(curve.loop))
        ],
        [pair.finish for pair in pairs],
    ]


def final_exponentiation(curve: BnCurve, acc: Calculator, f: Variable[Fp12]) -> Steps:
    """Raises the accumulator to (p^12 - 1) / r * 2u (6u^2 + 3u + 1), the multiple that mcl uses."""
    base, a, b, c = (acc.variable() for _ in range(4))
    frobenius, to_u = acc.frobenius, acc.power(base, curve.u)
    easy = [
        [acc.conjugate_over_itself(), acc.save(f)],
        [frobenius * 2, acc.multiply(f), acc.save(f)],
    ]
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
    return [easy, hard]


def pairing_operations(curve: BnCurve, acc: Calculator) -> tuple[Operation, Operation]:
    """A product of pairings, and the check of G2 that is its first step.

    The product is `pairing_one` or `pairing_two`, then any number of `pairing_two_more`, then
    `pairing_end` or `pairing_end_at_one`. Neither point of a pair may be infinity.
    """
    product, pairs = acc.variable(), [Pair(curve, acc.tripled) for _ in range(2)]
    one, two = (Sequence(miller_loop(curve, acc.tripled, pairs[:n])) for n in (1, 2))
    final = Sequence(final_exponentiation(curve, acc, product))
    return {
        "pairing_one": Unfinished(one),
        "pairing_two": Unfinished(two),
        "pairing_two_more": Unfinished(acc.save(product), two, acc.multiply(product)),
        "pairing_end": [final, acc.save(product), acc.write(product)],
        "pairing_end_at_one": [final, acc.require_equal(acc.one)],
    }, {"g2_check": one}


def check_gt(curve: BnCurve, acc: Calculator) -> Sequence:
    """Reads y, and refuses it unless y^(p^4 - p^2 + 1) and y^(6u + 2 + p - p^2 + p^3) are 1."""
    y, image, base = (acc.variable() for _ in range(3))
    return Sequence(
        [acc.read(y), acc.load(y), acc.frobenius * 2, acc.save(image)],
        [acc.frobenius * 2, acc.multiply(y), acc.require_equal(image)],
        [acc.load(image), acc.multiply(y), acc.frobenius, acc.divide(image), acc.save(image)],
        [acc.load(y), acc.power(base, curve.loop), acc.multiply(image), acc.require_equal(acc.one)],
    )
