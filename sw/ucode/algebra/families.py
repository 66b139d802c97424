"""The families of pairing curves. Everything here follows from u, b, xi and the twist's type."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ucode.algebra.element import F
from ucode.algebra.field import Fp, PrimeField
from ucode.algebra.group import Group
from ucode.algebra.lattice import Lattice, Matrix
from ucode.algebra.lines import Twist
from ucode.algebra.tower import Fp2, Fp12, frobenius_factor
from ucode.algebra.weierstrass import Point, group_of

Pair = tuple[int, int]
_DEGREE = 12  # the embedding degree, which is a period of each group's endomorphism


class PairingCurve(ABC):
    """y^2 = x^3 + b, with its twist y^2 = x^3 + b / xi or y^2 = x^3 + b xi."""

    def __init__(
        self, u: int, b: int, xi: Pair, twist: Twist, g1: Pair, g2: tuple[Pair, Pair]
    ) -> None:
        self.u, self.twist = u, twist
        self.field = field = PrimeField(self.p)
        self.scalars = PrimeField(self.order)
        self.xi, g2_x, g2_y = (Fp2(field(re), field(im)) for re, im in (xi, *g2))
        twist_b = (self.xi.inverse() if twist == "D" else self.xi).scaled(field(b))
        self.g1_generator = Point.infinity(field(0), field(b)).of(field(g1[0]), field(g1[1]))
        self.g2_generator = Point.infinity(twist_b.embed(0), twist_b).of(g2_x, g2_y)
        self.one = Fp12(self.xi, (self.xi,) * 6).embed(1)

    @property
    @abstractmethod
    def p(self) -> int: ...

    @property
    @abstractmethod
    def order(self) -> int: ...

    @property
    @abstractmethod
    def relation(self) -> tuple[int, ...]:
        """The coefficients of 1, p, p^2 and so on in a multiple of the order. The first is the
        length of Miller's loop, and the others are 1 or -1."""

    @property
    @abstractmethod
    def _g1_facts(self) -> tuple[int, int, Matrix]:
        """A cube root of 1, the multiple that x times it gives, and that one's lattice."""

    @property
    @abstractmethod
    def _frobenius_basis(self) -> Matrix: ...

    def psi(self, point: Point[Fp2], power: int = 1) -> Point[Fp2]:
        """Frobenius's map carried to the twist. On G2 it multiplies by p."""
        x, y, z = (a.as_operand() for a in (point.x, point.y, point.z))
        x, y, z = (a.conjugate() if power % 2 else a for a in (x, y, z))
        factor = frobenius_factor(self.xi, power)
        factor = factor if self.twist == "D" else factor.inverse()
        return point.of(x * factor**2, y * factor**3, z)

    @cached_property
    def g1(self) -> Group[Point[Fp]]:
        root, eigenvalue, basis = self._g1_facts
        return _curve_group(
            self.g1_generator,
            Lattice(self.order, (1, eigenvalue), basis),
            lambda point, n: point.of(point.x * self.field(root) ** n, point.y, point.z),
        )

    @cached_property
    def _frobenius_lattice(self) -> Lattice:
        eigenvalues = [pow(self.p, n, self.order) for n in range(4)]
        return Lattice(self.order, eigenvalues, self._frobenius_basis)

    @cached_property
    def g2(self) -> Group[Point[Fp2]]:
        return _curve_group(self.g2_generator, self._frobenius_lattice, self.psi)

    @cached_property
    def gt(self) -> Group[Fp12]:
        generic = self.one.rebuilt(map(self.field, range(1, 13)))
        operations = Fp12.__mul__, Fp12.tripled_square, Fp12.conjugate, Fp12.frobenius
        return Group(generic, 3 * self.one, *operations, self._frobenius_lattice, _DEGREE)


def _curve_group(
    generator: Point[F], lattice: Lattice, endomorphism: Callable[[Point[F], int], Point[F]]
) -> Group[Point[F]]:
    return replace(group_of(generator), endomorphism=endomorphism, lattice=lattice, period=_DEGREE)


class BnCurve(PairingCurve):
    """Barreto and Naehrig's family. G1 is the whole curve."""

    @property
    def p(self) -> int:
        return self.order + 6 * self.u**2

    @property
    def order(self) -> int:
        u = self.u
        return 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1

    @property
    def relation(self) -> tuple[int, ...]:
        return 6 * self.u + 2, 1, -1, 1

    @property
    def _g1_facts(self) -> tuple[int, int, Matrix]:
        u = self.u
        basis = [(6 * u**2 + 4 * u + 1, 2 * u + 1), (2 * u + 1, -6 * u**2 - 2 * u)]
        return 18 * u**3 + 18 * u**2 + 9 * u + 1, 36 * u**3 + 18 * u**2 + 6 * u + 1, basis

    @property
    def _frobenius_basis(self) -> Matrix:
        u = self.u
        return [
            (2 * u + 1, 0, 2 * u, 1),
            (2 * u, u + 1, -u, u),
            (u + 1, u, u, -2 * u),
            (2 * u + 1, -u, -u - 1, -u),
        ]


class Bls12Curve(PairingCurve):
    """Barreto, Lynn and Scott's family of embedding degree 12. G1's cofactor is (u - 1)^2 / 3."""

    @property
    def p(self) -> int:
        return (self.u - 1) ** 2 * self.order // 3 + self.u

    @property
    def order(self) -> int:
        return self.u**4 - self.u**2 + 1

    @property
    def relation(self) -> tuple[int, ...]:
        return self.u, -1

    @property
    def _g1_facts(self) -> tuple[int, int, Matrix]:
        u = self.u
        return -(u**5) + 3 * u**4 - 3 * u**3 + u - 2, -(u**2), [(u**2, 1), (1, 1 - u**2)]

    @property
    def _frobenius_basis(self) -> Matrix:
        u = self.u
        return [(u, -1, 0, 0), (0, u, -1, 0), (0, 0, u, -1), (1, 0, -1, u)]
