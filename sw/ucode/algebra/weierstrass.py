"""Curves y^2 = x^3 + a x + b of odd order, over any field.

The projective formulas are Renes, Costello and Batina's complete ones: no input is special. They
are only two products deep if a and b are small, and with a = 0 its terms cost nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, Self

from ucode.algebra.element import Element, F, coordinates_of
from ucode.algebra.field import Fp, PrimeField
from ucode.algebra.group import Group


@dataclass(frozen=True, eq=False)
class Point(Element, Generic[F]):
    a: F
    b: F
    x: F
    y: F
    z: F

    @classmethod
    def infinity(cls, a: F, b: F) -> "Point[F]":
        return Point(a, b, b.embed(0), b.embed(1), b.embed(0))

    def of(self, x: F, y: F, z: F | None = None) -> Self:
        """Another point of this curve, affine if there is no z."""
        return replace(self, x=x, y=y, z=self.b.embed(1) if z is None else z)

    @property
    def coordinates(self) -> tuple[Fp, ...]:
        return coordinates_of((self.x, self.y, self.z))

    def rebuilt(self, coordinates: Iterator[Fp]) -> Self:
        return self.of(*(self.b.rebuilt(coordinates) for _ in range(3)))

    def settled(self) -> Self:
        return self.of(self.x.settled(), self.y.settled(), self.z.settled())

    def normalized(self) -> Self:
        """The affine form of a point that is known now."""
        factor = self.z.inverse()
        return self.of(self.x * factor, self.y * factor)

    def __neg__(self) -> Self:
        return replace(self, y=-self.y)

    def __add__(self, other: Self) -> Self:
        a, b = self.a, self.b
        x1, y1, z1, x2, y2, z2 = (c.as_operand() for p in (self, other) for c in (p.x, p.y, p.z))

        # The constants go on `other`, which in a multiplication is ready long before.
        factors = 3 * x2, (3 * b) * x2 - (a * a) * z2, (3 * b) * z2 + a * x2, a * z2
        x3, bx3, bz3, az = (factor.settled() for factor in factors)
        xx, yy, zz = (
            (x1 * x3 + z1 * az).settled(),
            (y1 * y2).settled(),
            (z1 * bz3 + x1 * az).settled(),
        )
        xy, yz = (x1 * y2 + y1 * x2).settled(), (y1 * z2 + z1 * y2).settled()
        xz = (x1 * bz3 + z1 * bx3).settled()
        plus, minus = yy + zz, yy - zz
        return self.of(xy * minus - yz * xz, plus * minus + xx * xz, yz * plus + xx * xy)

    def doubling_terms(self, bz: F | None = None) -> tuple[F, F, F]:
        """y^2, 3 b z^2 + 2 a x z and 2 y z, which the tangent line needs too."""
        y, z = self.y.as_operand(), self.z.as_operand()
        zz = ((3 * self.b).times_square(z) if bz is None else bz * z) + 2 * (self.a * self.x * z)
        return (y * y).settled(), zz.settled(), (2 * (y * z)).settled()

    def doubled(self, bz: F | None = None) -> Self:
        """Given `bz`, which is 3 b z, this is two products deep for a large b too."""
        yy, zz, yz = self.doubling_terms(bz)
        a, x, z = self.a, self.x.as_operand(), self.z.as_operand()
        xy, plus, minus = (2 * (x * self.y)).settled(), yy + zz, yy - zz
        xx = (3 * ((x - z) * (x + z)) + (a + a.embed(3)) * z * z).settled()  # 3 x^2 + a z^2
        return self.of(
            xy * minus - 2 * (xy * zz) + a * xx * yz,
            plus * plus + 4 * (zz * minus) - a * xx * xx,
            4 * (yy * yz),
        )

    def doubled_bz(self, bz: F) -> F:
        """The `bz` of this point's double, which is ready as soon as that is."""
        return 8 * ((self.y * self.y) * (self.y * bz))


def group_of(generator: Point[F]) -> Group[Point[F]]:
    infinity = Point.infinity(generator.a, generator.b)
    return Group(generator, infinity, Point.__add__, Point.doubled, Point.__neg__)


class Curve:
    """A curve over a prime field, whose points form a group of prime order."""

    def __init__(self, p: int, a: int, b: int, x: int, y: int, order: int) -> None:
        self.field, self.scalars = field, _ = PrimeField(p), PrimeField(order)
        self.generator = Point.infinity(field(a), field(b)).of(field(x), field(y))
        self.group = group_of(self.generator)

        if pow(2, p, p) != 2 or pow(2, order, order) != 2:
            raise ValueError("p and the order must be prime")
        if (y**2 - x**3 - a * x - b) % p:
            raise ValueError("the generator is not on the curve")
        if (p + 1 - order) ** 2 > 4 * p:  # Hasse's bound
            raise ValueError("the order must be the whole curve's: the cofactor must be 1")
        total = self.group.start
        for bit in f"{order:b}":
            total = total.doubled() + self.generator if bit == "1" else total.doubled()
        if total.z.known:
            raise ValueError("the generator does not have that order")
