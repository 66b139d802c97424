"""Barreto and Naehrig's family of curves: everything here follows from u, b and xi."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ucode.algebra.element import F
from ucode.algebra.field import Fp, PrimeField
from ucode.algebra.group import Group
from ucode.algebra.lattice import Lattice
from ucode.algebra.tower import Fp2, Fp12, frobenius_factor
from ucode.algebra.weierstrass import Point, group_of

Pair = tuple[int, int]


class BnCurve:
    """y^2 = x^3 + b, with its twist y^2 = x^3 + b / xi."""

    def __init__(self, u: int, b: int, xi: Pair, g1: Pair, g2: tuple[Pair, Pair]) -> None:
        self.u, self.loop = u, 6 * u + 2
        self.field = field = PrimeField(36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1)
        self.scalars = PrimeField(field.modulus - 6 * u**2)
        self.xi, g2_x, g2_y = (Fp2(field(re), field(im)) for re, im in (xi, *g2))
        twist_b = (self.xi ** (field.modulus**2 - 2)).scaled(field(b))
        self.g1_generator = Point.infinity(field(0), field(b)).of(field(g1[0]), field(g1[1]))
        self.g2_generator = Point.infinity(twist_b.embed(0), twist_b).of(g2_x, g2_y)
        self.one = Fp12(self.xi, (self.xi,) * 6).embed(1)

    def psi(self, point: Point[Fp2], power: int = 1) -> Point[Fp2]:
        """Frobenius's map carried to the twist. On G2 it multiplies by p."""
        x, y, z = (a.as_operand() for a in (point.x, point.y, point.z))
        x, y, z = (a.conjugate() if power % 2 else a for a in (x, y, z))
        factor = frobenius_factor(self.xi, power)
        return point.of(x * factor**2, y * factor**3, z)

    @cached_property
    def g1(self) -> Group[Point[Fp]]:
        u = self.u
        cube_root = self.field(18 * u**3 + 18 * u**2 + 9 * u + 1)
        basis = [(6 * u**2 + 4 * u + 1, 2 * u + 1), (2 * u + 1, -6 * u**2 - 2 * u)]
        lattice = Lattice(self.scalars.modulus, (1, 36 * u**3 + 18 * u**2 + 6 * u + 1), basis)
        return _curve_group(
            self.g1_generator, lattice, lambda p, n: p.of(p.x * cube_root**n, p.y, p.z)
        )

    @cached_property
    def _frobenius_lattice(self) -> Lattice:
        u = self.u
        basis = [
            (2 * u + 1, 0, 2 * u, 1),
            (2 * u, u + 1, -u, u),
            (u + 1, u, u, -2 * u),
            (2 * u + 1, -u, -u - 1, -u),
        ]
        return Lattice(self.scalars.modulus, [(6 * u**2) ** i for i in range(4)], basis)

    @cached_property
    def g2(self) -> Group[Point[Fp2]]:
        return _curve_group(self.g2_generator, self._frobenius_lattice, self.psi)

    @cached_property
    def gt(self) -> Group[Fp12]:
        generic = self.one.rebuilt(map(self.field, range(1, 13)))
        operations = Fp12.__mul__, Fp12.tripled_square, Fp12.conjugate, Fp12.frobenius
        return Group(generic, 3 * self.one, *operations, self._frobenius_lattice)


def _curve_group(
    generator: Point[F], lattice: Lattice, endomorphism: Callable[[Point[F], int], Point[F]]
) -> Group[Point[F]]:
    return replace(group_of(generator), endomorphism=endomorphism, lattice=lattice)
