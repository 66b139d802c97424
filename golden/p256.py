"""NIST's P-256 (SP 800-186): y^2 = x^3 - 3 x + b."""

from itertools import count
from typing import Self

from golden import Refusal
from golden.formats import split
from golden.points import AffinePoint, square_root

P = 2**256 - 2**224 + 2**192 + 2**96 - 1
B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B
ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
WIDTH = 32


def _right_side(x: int) -> int:
    return (x**3 - 3 * x + B) % P


def _coordinate(data: bytes) -> int:
    if (number := int.from_bytes(data)) >= P:
        raise Refusal("not_canonical")
    return number


class Point(AffinePoint[int]):
    """Encoded as x and y, big-endian. The identity is all zeros."""

    ORDER, SIZE = ORDER, 2 * WIDTH

    @classmethod
    def identity(cls) -> Self:
        return cls(0, 0)

    @classmethod
    def generator(cls) -> Self:
        return cls(
            0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
            0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
        )

    @classmethod
    def decode_on_curve(cls, data: bytes) -> Self:
        point = cls(*map(_coordinate, split(data, WIDTH, WIDTH)))
        if point and point.y**2 % P != _right_side(point.x):
            raise Refusal("not_on_curve")
        return point

    def encode(self) -> bytes:
        return self.x.to_bytes(WIDTH) + self.y.to_bytes(WIDTH)

    @classmethod
    def decompress(cls, data: bytes) -> Self:
        (prefix,), field = split(data, 1, WIDTH)
        if prefix not in (2, 3):
            raise Refusal("not_canonical")
        x = _coordinate(field)
        y = square_root(_right_side(x), P)
        return cls(x, y if y % 2 == prefix % 2 else P - y)

    def compress(self) -> bytes:
        """SEC 1's short form."""
        return bytes([2 + self.y % 2]) + self.x.to_bytes(WIDTH)

    def __add__(self, other: Self) -> Self:
        if not (self and other):
            return self or other
        if self == -other:
            return self.identity()
        if self == other:
            slope = 3 * (self.x**2 - 1) * pow(2 * self.y, -1, P)
        else:
            slope = (other.y - self.y) * pow(other.x - self.x, -1, P)
        x = (slope**2 - self.x - other.x) % P
        return type(self)(x, (slope * (self.x - x) - self.y) % P)

    def __neg__(self) -> Self:
        return type(self)(self.x, -self.y % P)


G = Point.generator()


def twist_point(start: int = 1) -> Point:
    """The first x from `start` that the curve lacks, with the y for which -y^2 fits."""
    x = next(x for x in count(start) if pow(_right_side(x), P // 2, P) == P - 1)
    return Point(x, square_root(-_right_side(x), P))
