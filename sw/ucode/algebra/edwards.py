"""Twisted Edwards curves a x^2 + y^2 = 1 + d x^2 y^2 with a = 1 or -1, over any field.

The formulas are Hisil, Wong, Carter and Dawson's, in extended coordinates with t z = x y. If a is a
square and d is not, no input is special. Each is two products deep, and a t that nothing reads
costs nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, Literal, Self

from ucode.algebra.element import Element, F, coordinates_of
from ucode.algebra.field import Fp


@dataclass(frozen=True, eq=False)
class Point(Element, Generic[F]):
    a: Literal[1, -1]
    d: F
    x: F
    y: F
    t: F
    z: F

    @classmethod
    def identity(cls, a: Literal[1, -1], d: F) -> Self:
        return cls(a, d, d.embed(0), d.embed(1), d.embed(0), d.embed(1))

    def of(self, x: F, y: F, t: F, z: F) -> Self:
        """Another point of this curve."""
        return replace(self, x=x, y=y, t=t, z=z)

    def affine(self, x: F, y: F) -> Self:
        return self.of(x, y, x * y, self.d.embed(1))

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of((self.x, self.y, self.t, self.z))

    def rebuilt(self, coordinates: Iterator[Fp]) -> Self:
        return self.of(*(self.d.rebuilt(coordinates) for _ in range(4)))

    def settled(self) -> Self:
        return self.of(*(c.settled() for c in (self.x, self.y, self.t, self.z)))

    def normalized(self) -> Self:
        """The affine form of a point that is known now."""
        norm = self.z.norm()
        factor = self.z.adjugate().scaled(norm.field(pow(norm.known, -1, norm.field.modulus)))
        return self.affine(self.x * factor, self.y * factor)

    def equation(self) -> F:
        """Zero if the point lies on the curve."""
        x, y, t, z = self._operands()
        return self.a * (x * x) + y * y - z * z - (self.d * t) * t

    def __neg__(self) -> Self:
        return replace(self, x=-self.x, t=-self.t)

    def __add__(self, other: Self) -> Self:
        (x1, y1, t1, z1), (x2, y2, t2, z2) = self._operands(), other._operands()

        # The factor d goes on `other`, which in a multiplication is ready long before.
        tt, zz = t1 * (self.d * t2), z1 * z2
        if self.a == 1:
            e, h = (x1 * y2 + y1 * x2).settled(), (y1 * y2 - x1 * x2).settled()
        else:  # two products in the place of four, which give twice e and h
            plus, minus = ((y1 + x1) * (y2 + x2)).settled(), ((y1 - x1) * (y2 - x2)).settled()
            e, h, tt, zz = plus - minus, plus + minus, 2 * tt, 2 * zz
        tt, zz = tt.settled(), zz.settled()
        return self._from_fractions(e, zz + tt, h, zz - tt)

    def doubled(self) -> Self:
        x, y, z = (c.as_operand() for c in (self.x, self.y, self.z))
        xy, yy, zz = ((2 * product).settled() for product in (x * y, y * y, z * z))
        g = (self.a * (x * x) + y * y).settled()
        return self._from_fractions(xy, g, yy - g, zz - g)

    def _operands(self) -> Iterator[F]:
        return (c.as_operand() for c in (self.x, self.y, self.t, self.z))

    def _from_fractions(self, e: F, g: F, h: F, f: F) -> Self:
        """The point (e / g, h / f)."""
        return self.of(e * f, g * h, e * h, f * g)
