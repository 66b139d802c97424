"""E-521, x^2 + y^2 = 1 - 376014 x^2 y^2, and the Kummer line of its Montgomery form."""

from itertools import count
from typing import Self

from golden import Refusal
from golden.formats import split
from golden.points import EdwardsPoint, square_root

P = 2**521 - 1
D = -376014
ORDER = 2**519 - 337554763258501705789107630418782636071904961214051226618635150085779108655765
COFACTOR = 4
WIDTH = 66
PARITY_BIT = 527
MONTGOMERY_A = 2 * (1 + D) * pow(1 - D, -1, P) % P

Projective = tuple[int, int]
"""(X : Z) on the Kummer line. Z is 0 at the identity."""


def encode_number(number: int) -> bytes:
    return number.to_bytes(WIDTH, "little")


def _decode_number(data: bytes) -> int:
    return int.from_bytes(split(data, WIDTH)[0], "little")


class Point(EdwardsPoint[int]):
    """Encoded as x, little-endian, with the parity of y in the last bit."""

    P, A, D, ORDER, SIZE = P, 1, D, ORDER, WIDTH

    @classmethod
    def identity(cls) -> Self:
        return cls(0, 1)

    @classmethod
    def generator(cls) -> Self:
        high = 0x752CB45C48648B189DF90CB2296B2878A3BFD9F42FC6C818EC8BF3C9C0C6203913
        return cls(
            high << 256 | 0xF6ECC5CCC72434B1AE949D568FC99C6059D0FB13364838AA302A940A2F19BA6C, 12
        )

    @classmethod
    def decode_on_curve(cls, data: bytes) -> Self:
        parity, x = divmod(_decode_number(data), 1 << PARITY_BIT)
        if x >= P:
            raise Refusal("not_canonical")
        y = square_root((1 - x * x) * pow(1 - D * x * x, -1, P), P)
        if parity and not y:
            raise Refusal("not_canonical")
        return cls(x, y if y % 2 == parity else P - y)

    def encode(self) -> bytes:
        return encode_number(self.x | self.y % 2 << PARITY_BIT)

    def kummer(self) -> int:
        """The Montgomery x, or 0 for the identity."""
        return affine((1 + self.y, (1 - self.y) % P))


G = Point.generator()
SMALL_ORDER = {2: Point(0, P - 1), 4: Point(1, 0)}


def mixed_order_point(order: int, k: int = 5) -> Point:
    """A point whose order is `order` times the group's."""
    return k * G + SMALL_ORDER[order]


def off_curve_encoding(start: int = 2) -> bytes:
    """The first Edwards x from `start` that has no y."""
    xs = (x for x in count(start) if pow((1 - x * x) * (1 - D * x * x), P // 2, P) == P - 1)
    return encode_number(next(xs))


def affine(point: Projective) -> int:
    X, Z = point
    return X * pow(Z, -1, P) % P if Z else 0


def ladder(k: int, x: int) -> Projective:
    """k times the point with this x, on the curve or its twist."""
    low, high = (1, 0), (x, 1)
    for bit in f"{k:b}":
        (X0, Z0), (X1, Z1) = low, high
        between = (X0 * X1 - Z0 * Z1) ** 2 % P, x * (X0 * Z1 - Z0 * X1) ** 2 % P
        low, high = (between, _double(*high)) if bit == "1" else (_double(*low), between)
    return low


def _double(X: int, Z: int) -> Projective:
    return (X * X - Z * Z) ** 2 % P, 4 * X * Z * (X * X + MONTGOMERY_A * X * Z + Z * Z) % P


def is_sum_or_difference(first: Projective, second: Projective, x: int) -> bool:
    """Renes and Smith's relation: tells whether x belongs to first + second or first - second."""
    (Xp, Zp), (Xq, Zq) = first, second
    middle = (Xp * Xq + Zp * Zq) * (Xp * Zq + Zp * Xq) + 2 * MONTGOMERY_A * Xp * Xq * Zp * Zq
    return ((Xp * Zq - Zp * Xq) ** 2 * x * x - 2 * middle * x + (Xp * Xq - Zp * Zq) ** 2) % P == 0


def is_on_twist(x: int) -> bool:
    """The Montgomery form's B is not a square, so the squares belong to the twist."""
    return pow(x**3 + MONTGOMERY_A * x * x + x, P // 2, P) == 1


def twist_x(start: int = 2) -> int:
    return next(filter(is_on_twist, count(start)))


def decode_any_x(data: bytes) -> int:
    if (x := _decode_number(data)) >= P:
        raise Refusal("not_canonical")
    return x


def decode_x(data: bytes) -> int:
    """The Montgomery x of a point of prime order."""
    x = decode_any_x(data)
    if is_on_twist(x):
        raise Refusal("not_on_curve")
    if x == 0 or ladder(ORDER, x)[1]:
        raise Refusal("not_in_group")
    return x
