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
from ucode.algebra.group import Group


@dataclass(frozen=True, eq=False)
class Point(Element, Generic[F]):
    a: Literal[1, -1]
    d: F
    x: F
    y: F
    t: F
    z: F
    is_addend: bool = False  # then `t` holds d t, as the right operand of an addition needs

    @classmethod
    def identity(cls, a: Literal[1, -1], d: F) -> Self:
        return cls(a, d, d.embed(0), d.embed(1), d.embed(0), d.embed(1))

    def of(self, x: F, y: F, t: F, z: F) -> Self:
        """Another point of this curve."""
        return replace(self, x=x, y=y, t=t, z=z, is_addend=False)

    def affine(self, x: F, y: F) -> Self:
        return self.of(x, y, x * y, self.d.embed(1))

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of((self.x, self.y, self.t, self.z))

    def rebuilt(self, coordinates: Iterator[Fp]) -> Self:
        x, y, t, z = (self.d.rebuilt(coordinates) for _ in range(4))
        return replace(self, x=x, y=y, t=t, z=z)

    def settled(self) -> Self:
        x, y, t, z = (c.settled() for c in (self.x, self.y, self.t, self.z))
        return replace(self, x=x, y=y, t=t, z=z)

    def addend(self) -> Self:
        """The same point in the form that tables hold, which saves each addition a product."""
        if self.is_addend:
            return self
        t, d, field = self.t, self.d, self.coordinates[0].field
        if self._skips_reduction:
            t, d = t.unreduced(), d.scaled(field(pow(field.radix, -1, field.modulus)))
        return replace(self, t=d * t, is_addend=True)

    def normalized(self) -> Self:
        """The affine form of a point that is known now."""
        factor = self.z.inverse()
        return self.affine(self.x * factor, self.y * factor)

    def equation(self) -> F:
        """Zero if the point, which is no addend, lies on the curve."""
        x, y, t, z = self._operands()
        return self.a * (x * x) + y * y - z * z - (self.d * t) * t

    def __neg__(self) -> Self:
        return replace(self, x=-self.x, t=-self.t)

    def __add__(self, other: Self) -> Self:
        """The factor d goes on `other`, which in a multiplication is ready long before."""
        x1, y1, t1, z1 = self._augend()._operands()
        x2, y2, dt2, z2 = other.addend()._operands()
        tt, zz = t1 * dt2, z1 * z2
        if self.a == 1:
            e, h = (x1 * y2 + y1 * x2).settled(), (y1 * y2 - x1 * x2).settled()
        else:  # two products in the place of four, which give twice e and h
            plus, minus = ((y1 + x1) * (y2 + x2)).settled(), ((y1 - x1) * (y2 - x2)).settled()
            e, h, tt, zz = plus - minus, plus + minus, 2 * tt, 2 * zz
        tt, zz = tt.settled(), zz.settled()
        return self.from_fractions(e, zz + tt, h, zz - tt)

    def doubled(self) -> Self:
        x, y, z = (c.as_operand() for c in (self.x, self.y, self.z))
        xy, yy, zz = ((2 * product).settled() for product in (x * y, y * y, z * z))
        g = (self.a * (x * x) + y * y).settled()
        return self.from_fractions(xy, g, yy - g, zz - g)

    @property
    def _skips_reduction(self) -> bool:
        coordinates = self.coordinates
        return coordinates[0].field.holds_products and not all(c.is_operand for c in coordinates)

    def _augend(self) -> Self:
        """A left operand. Over a small field it goes unreduced, which only scales the point."""
        point = self
        if self.is_addend:
            x, y, z = (c.as_operand() for c in (self.x, self.y, self.z))
            point = self.of(x * z, y * z, x * y, z * z)
        if point._skips_reduction:
            return point.rebuilt(c.unreduced() for c in point.coordinates)
        return point

    @property
    def group(self) -> Group[Self]:
        """The group that this point generates."""
        kind = type(self)
        identity = self.identity(self.a, self.d)
        return Group(self.addend(), identity, kind.__add__, kind.doubled, kind.__neg__)

    def _operands(self) -> Iterator[F]:
        return (c.as_operand() for c in (self.x, self.y, self.t, self.z))

    def from_fractions(self, e: F, g: F, h: F, f: F) -> Self:
        """The point (e / g, h / f)."""
        return self.of(e * f, g * h, e * h, f * g)
