"""Montgomery curves B v^2 = u^3 + A u^2 + u over any field, by their u alone.

A point and its negative share their u, so a sum needs the points' difference to be known.
The formulas hold on the twist too.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, Self

from ucode.algebra import edwards
from ucode.algebra.element import Element, F, coordinates_of
from ucode.algebra.field import Fp


@dataclass(frozen=True, eq=False)
class Point(Element, Generic[F]):
    """u = x / z."""

    a24: F  # (A + 2) / 4
    x: F
    z: F

    @classmethod
    def from_edwards(cls, point: edwards.Point[F]) -> Self:
        """u = (1 + y) / (1 - y), on the curve with A = 2 (a + d) / (a - d)."""
        a24 = point.a * (point.d.embed(point.a) - point.d).inverse()
        return cls(a24, point.z + point.y, point.z - point.y)

    @property
    def a(self) -> F:
        return 4 * self.a24 - self.a24.embed(2)

    def of(self, x: F, z: F) -> Self:
        """Another point of this curve."""
        return replace(self, x=x, z=z)

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of((self.x, self.z))

    def rebuilt(self, coordinates: Iterator[Fp]) -> Self:
        return self.of(self.a24.rebuilt(coordinates), self.a24.rebuilt(coordinates))

    def settled(self) -> Self:
        return self.of(self.x.settled(), self.z.settled())

    def doubled(self) -> Self:
        plus, minus = ((side * side).settled() for side in (self.x + self.z, self.x - self.z))
        gap = plus - minus
        return self.of(plus * minus, gap * (minus + (self.a24 * gap).settled()))

    def added(self, other: Self, difference: F) -> Self:
        """`difference` is the u of self - other."""
        left = ((self.x - self.z) * (other.x + other.z)).settled()
        right = ((self.x + self.z) * (other.x - other.z)).settled()
        plus, minus = left + right, left - right
        return self.of(plus * plus, difference * (minus * minus))

    def relation(self, other: Self, u: F) -> F:
        """Renes and Smith's test: zero if `u` belongs to self + other or to self - other."""
        xx, zz, xz, zx = (
            (a * b).settled()
            for a, b in ((self.x, other.x), (self.z, other.z), (self.x, other.z), (self.z, other.x))
        )
        middle = (xx + zz) * (xz + zx) + 2 * ((self.a * xx) * zz)
        leading = ((xz - zx) * u).settled()
        return leading * leading - 2 * (middle * u) + (xx - zz) * (xx - zz)
