"""Curves y^2 = x^3 + b of odd order, over any field.

The projective formulas are Renes, Costello and Batina's complete ones: no input is special, and
each is only two products deep.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, Self

from ucode.algebra.element import Element, F, coordinates_of
from ucode.algebra.field import Fp


@dataclass(frozen=True, eq=False)
class Point(Element, Generic[F]):
    b: F
    x: F
    y: F
    z: F

    @classmethod
    def infinity(cls, b: F) -> Self:
        return cls(b, b.embed(0), b.embed(1), b.embed(0))

    def of(self, x: F, y: F, z: F | None = None) -> Self:
        """Another point of this curve, affine if there is no z."""
        return replace(self, x=x, y=y, z=z or self.b.embed(1))

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of((self.x, self.y, self.z))

    def rebuilt(self, coordinates: Iterator[Fp]) -> Self:
        return self.of(*(self.b.rebuilt(coordinates) for _ in range(3)))

    def settled(self) -> Self:
        return self.of(self.x.settled(), self.y.settled(), self.z.settled())

    def normalized(self) -> Self:
        """The affine form of a point that is known now."""
        norm = self.z.norm()
        factor = self.z.adjugate().scaled(norm.field(pow(norm.known, -1, norm.field.modulus)))
        return self.of(self.x * factor, self.y * factor)

    def __neg__(self) -> Self:
        return replace(self, y=-self.y)

    def __add__(self, other: Self) -> Self:
        b = self.b
        x1, y1, z1, x2, y2, z2 = (a.as_operand() for p in (self, other) for a in (p.x, p.y, p.z))

        # The small factors go on `other`, which in a multiplication is ready long before.
        x3, bx3, bz3 = ((3 * a).settled() for a in (x2, b * x2, b * z2))
        xx, yy, zz = (x1 * x3).settled(), (y1 * y2).settled(), (z1 * bz3).settled()
        xy, yz = (x1 * y2 + y1 * x2).settled(), (y1 * z2 + z1 * y2).settled()
        xz = (x1 * bz3 + z1 * bx3).settled()
        plus, minus = yy + zz, yy - zz
        return self.of(xy * minus - yz * xz, plus * minus + xx * xz, yz * plus + xx * xy)

    def doubling_terms(self) -> tuple[F, F, F]:
        """y^2, 3 b z^2 and 2 y z, which the tangent line needs too."""
        y, z = self.y.as_operand(), self.z.as_operand()
        return (y * y).settled(), (3 * (self.b * (z * z))).settled(), (2 * (y * z)).settled()

    def doubled(self) -> Self:
        yy, zz, yz = self.doubling_terms()
        xy, plus, minus = (2 * (self.x * self.y)).settled(), yy + zz, yy - zz
        return self.of(xy * minus - 2 * (xy * zz), plus * plus + 4 * (zz * minus), 4 * (yy * yz))
