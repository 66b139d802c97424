"""Affine points on Python's integers. Slow, plain, and right for every point of the curve."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Generic, Self, TypeVar

from golden import Refusal
from golden.gaussian import Gaussian

Number = TypeVar("Number", int, Gaussian)


@dataclass(frozen=True)
class AffinePoint(Generic[Number]):
    """The identity is the only point that is false. Only decoding checks the coordinates."""

    x: Number
    y: Number
    ORDER: ClassVar[int]
    SIZE: ClassVar[int]

    @classmethod
    def identity(cls) -> Self:
        raise NotImplementedError

    @classmethod
    def generator(cls) -> Self:
        raise NotImplementedError

    @classmethod
    def decode_on_curve(cls, data: bytes) -> Self:
        """Any point of the curve, whatever its order."""
        raise NotImplementedError

    def encode(self) -> bytes:
        raise NotImplementedError

    def __add__(self, other: Self) -> Self:
        raise NotImplementedError

    def __neg__(self) -> Self:
        raise NotImplementedError

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """A point of the group of prime order, or the identity."""
        point = cls.decode_on_curve(data)
        if cls.ORDER * point:
            raise Refusal("not_in_group")
        return point

    def __bool__(self) -> bool:
        return self != self.identity()

    def __sub__(self, other: Self) -> Self:
        return self + -other

    def __mul__(self, k: int) -> Self:
        """`k` is not reduced, so this is right outside the group too."""
        if k < 0:
            return -self * -k
        result = self.identity()
        if self == self.generator():
            for place, digit in enumerate(reversed(f"{k:x}")):
                result += self._base_multiple(int(digit, 16), place)
            return result
        for bit in f"{k:b}":
            result += result
            if bit == "1":
                result += self
        return result

    __rmul__ = __mul__

    @classmethod
    @cache
    def _base_multiple(cls, digit: int, place: int) -> Self:
        """digit * 16^place * G"""
        if digit == 0:
            return cls.identity()
        if digit == 1:
            return cls._base_multiple(16, place - 1) if place else cls.generator()
        return cls._base_multiple(digit - 1, place) + cls._base_multiple(1, place)


class EdwardsPoint(AffinePoint[Number]):
    """A point of a x^2 + y^2 = 1 + d x^2 y^2, where a is a square and d is not."""

    P: ClassVar[int]
    A: ClassVar[int]
    D: Number

    def is_on_curve(self) -> bool:
        xx, yy = self.x * self.x, self.y * self.y
        return not (xx * self.A + yy - self.D * xx * yy - 1) % self.P

    def __add__(self, other: Self) -> Self:
        p, xx, yy = self.P, self.x * other.x, self.y * other.y
        t = self.D * xx * yy % p
        inverse = pow((t + 1) * (t - 1), -1, p)
        x = (self.x * other.y + self.y * other.x) * (t - 1) * inverse
        y = (xx * self.A - yy) * (t + 1) * inverse
        return type(self)(x % p, y % p)

    def __neg__(self) -> Self:
        return type(self)(-self.x % self.P, self.y)


def square_root(n: int, p: int) -> int:
    """One root modulo a prime that is 3 modulo 4. With none, the point is not on its curve."""
    root = pow(n, (p + 1) // 4, p)
    if (root * root - n) % p:
        raise Refusal("not_on_curve")
    return root
