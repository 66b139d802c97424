"""The steps of Miller's loop. Lines are right up to a factor in Fp4."""

from typing import Literal

from ucode.algebra.field import Fp
from ucode.algebra.tower import Fp2, Fp12
from ucode.algebra.weierstrass import Point

Line = tuple[Fp2, Fp2, Fp2]  # its terms in y, in x and in neither
Twist = Literal["D", "M"]  # whether b is divided or multiplied by xi
_POWERS_OF_W = {"D": (0, 1, 3), "M": (3, 2, 0)}


def as_fp12(line: Line, twist: Twist, like: Fp12) -> Fp12:
    terms = dict(zip(_POWERS_OF_W[twist], line, strict=True))
    return like.of(terms.get(power, like.xi.embed(0)) for power in range(6))


def tangent(t: Point[Fp2], p: Point[Fp]) -> tuple[Point[Fp2], Line]:
    """2T, and the tangent at T evaluated at the affine point P."""
    yy, zz, yz = t.doubling_terms()
    return t.doubled(), (yz.scaled(p.y), (t.x * t.x).scaled((-3 * p.x).settled()), yy - zz)


def chord(t: Point[Fp2], q: Point[Fp2], p: Point[Fp]) -> tuple[Point[Fp2], Line]:
    """T + Q for an affine Q, and the line through them evaluated at P.

    If T is Q or -Q, z becomes 0 and stays so through all later steps.
    """
    rise, run = (t.y - q.y * t.z).settled(), (t.x - q.x * t.z).settled()
    run2 = (run * run).settled()
    run3, shift = (run * run2).settled(), (t.x * run2).settled()
    h = (run3 + t.z * (rise * rise) - 2 * shift).settled()
    total = t.of(run * h, rise * (shift - h) - t.y * run3, t.z * run3)
    return total, (run.scaled(p.y), -rise.scaled(p.x), rise * q.x - run * q.y)
