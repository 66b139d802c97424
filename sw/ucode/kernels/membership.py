"""Checks that a value lies in the group of prime order. Each rests on its group's endomorphism."""

from collections.abc import Callable
from functools import cache

from ucode.algebra.element import F
from ucode.algebra.families import BnCurve, PairingCurve
from ucode.algebra.field import Fp, count_nonzero
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.kernels.calculator import Calculator
from ucode.kernels.fp12 import Fp12Calculator
from ucode.kernels.variable import Variable

G1Check = Callable[[Variable[Point[Fp]]], Steps]


def check_eigenvalue(acc: Calculator[Point[F]], *factors: int) -> Sequence:
    """Refuses the accumulator's point unless the endomorphism multiplies it by minus the product
    of the `factors`."""
    point, base = acc.variable(), acc.variable()
    chains = {factor: acc.times(base, factor) for factor in factors}

    @Block
    def require_infinity() -> None:
        engine().check("not_in_group", count_nonzero(acc.total.get().z))

    return Sequence(
        [acc.keep(point), [chains[factor] for factor in factors], acc.keep(base)],
        [acc.copy(point), acc.endomorphism(1), acc.add(base), require_infinity],
    )


def g1_check(curve: PairingCurve, acc: Calculator[Point[Fp]]) -> G1Check:
    """Gives the check for a variable, whose point lies on the curve."""
    if isinstance(curve, BnCurve):
        return lambda _: []
    check = check_eigenvalue(acc, abs(curve.u), abs(curve.u))
    return cache(lambda p: [Block(lambda: acc.total.set(p.get()), "g1_check.begin"), check])


def gt_check(curve: PairingCurve, acc: Fp12Calculator) -> Sequence:
    """Reads y, and refuses it unless y^(p^4 - p^2 + 1) is 1, and y to the curve's relation too."""
    y, image, base = (acc.variable() for _ in range(3))
    frobenius = acc.frobenius
    if isinstance(curve, BnCurve):  # p - p^2 + p^3
        rest = [acc.load(image), acc.multiply(y), frobenius, acc.divide(image)]
    else:  # -p
        rest = [acc.load(y), frobenius, acc.conjugate]
    return Sequence(
        [acc.read(y), acc.load(y), frobenius * 2, acc.save(image)],
        [frobenius * 2, acc.multiply(y), acc.require_equal(image)],
        [rest, acc.save(image), acc.load(y), acc.power(base, curve.relation[0])],
        [acc.multiply(image), acc.require_equal(acc.one)],
    )
