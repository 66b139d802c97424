"""FourQ, -x^2 + y^2 = 1 + d x^2 y^2 over the field of (2^127 - 1)^2 elements."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Self

from golden import Refusal
from golden.formats import split
from golden.gaussian import Gaussian
from golden.points import EdwardsPoint

P = 2**127 - 1
D = Gaussian(0xE40000000000000142, 0x5E472F846657E0FCB3821488F1FC0C8D)
ORDER = 0x29CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7
COFACTOR = 392
WIDTH = 32
ENCODED_I = 1 << 128


def _sign(x: Gaussian) -> int:
    return (x.real or x.imag) >> 126


class Point(EdwardsPoint[Gaussian]):
    """Encoded as in FourQlib: y's halves, little-endian, with the sign of x in the last bit."""

    P, A, D, ORDER, SIZE = P, -1, D, ORDER, WIDTH

    @classmethod
    def identity(cls) -> Self:
        return cls(Gaussian(0), Gaussian(1))

    @classmethod
    def generator(cls) -> Self:
        return cls(
            Gaussian(0x1A3472237C2FB305286592AD7B3833AA, 0x1E1F553F2878AA9C96869FB360AC77F6),
            Gaussian(0x0E3FEE9BA120785AB924A2462BCBB287, 0x6E1C4AF8630E024249A7C344844C8B5C),
        )

    @classmethod
    def decode_on_curve(cls, data: bytes) -> Self:
        real, rest = (int.from_bytes(half, "little") for half in split(data, 16, 16))
        sign, imag = divmod(rest, 1 << 127)
        if max(real, imag) >= P:
            raise Refusal("not_canonical")
        y = Gaussian(real, imag)
        x = ((y * y - 1) * pow(D * y * y + 1, -1, P) % P).square_root(P)
        if sign and not x:
            raise Refusal("not_canonical")
        return cls(x if _sign(x) == sign else -x % P, y)

    def encode(self) -> bytes:
        return (self.y.real | self.y.imag << 128 | _sign(self.x) << 255).to_bytes(WIDTH, "little")


G = Point.generator()


def curve_points(start: int = 2) -> Iterator[Point]:
    """The points whose y is i plus an integer from `start`. Few of them are in the group."""
    for y in count(ENCODED_I + start):
        with suppress(Refusal):
            yield Point.decode_on_curve(y.to_bytes(WIDTH, "little"))


@cache
def small_order_point(order: int) -> Point:
    """There are points of every order that divides 56."""
    assert 56 % order == 0
    torsion = (ORDER * point for point in curve_points())
    return 56 // order * next(point for point in torsion if 28 * point and 8 * point)


def mixed_order_point(order: int, k: int = 5) -> Point:
    """A point whose order is `order` times the group's."""
    return k * G + small_order_point(order)


def off_curve_encoding(start: int = 2) -> bytes:
    """The first such y that has no x: it belongs to the twist."""
    ys = zip(count(start), curve_points(start))
    return next(ENCODED_I + y for y, point in ys if point.y.real != y).to_bytes(WIDTH, "little")
