"""The groups of mcl's BN254 (Fp254BNb, not Ethereum's alt_bn128). mcl does all the arithmetic.

>>> pairing((2 * G1.generator(), 3 * G2.generator())) == GT.generator() ** 6
True
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from operator import add, mul
from typing import ClassVar, Self, TypeVar

from golden import Refusal, mcl

CURVE = "BN254"
U = -(2**62 + 2**55 + 1)
P = 36 * U**4 + 36 * U**3 + 24 * U**2 + 6 * U + 1
ORDER = P - 6 * U**2
WIDTH = 32
"""Bytes in a scalar or a coordinate."""

T = TypeVar("T")


def encode_scalar(k: int) -> bytes:
    return k.to_bytes(WIDTH)


def decode_scalar(data: bytes) -> int:
    return _decode_numbers(data, 1, ORDER)[0]


def _decode_numbers(data: bytes, count: int, bound: int) -> tuple[int, ...]:
    if len(data) != count * WIDTH:
        raise Refusal("bad_length")
    numbers = tuple(int.from_bytes(data[at : at + WIDTH]) for at in range(0, len(data), WIDTH))
    if max(numbers) >= bound:
        raise Refusal("not_canonical")
    return numbers


def _repeat(operation: Callable[[T, T], T], neutral: T, x: T, count: int) -> T:
    result = neutral
    for bit in f"{count:b}":
        result = operation(result, result)
        if bit == "1":
            result = operation(result, x)
    return result


@dataclass(frozen=True)
class Element:
    """Coordinates in the order of their encoding. Only `decode` checks them."""

    coordinates: tuple[int, ...]
    COORDINATES: ClassVar[int]

    @classmethod
    def decode(cls, data: bytes) -> Self:
        element = cls(_decode_numbers(data, cls.COORDINATES, P))
        element.check()
        return element

    def encode(self) -> bytes:
        return b"".join(coordinate.to_bytes(WIDTH) for coordinate in self.coordinates)

    def check(self) -> None:
        """Raises `Refusal` unless the element lies in the group of prime order."""
        raise NotImplementedError

    def _operand(self) -> mcl.Operand:
        return type(self).__name__, " ".join(map(str, self.coordinates))

    @classmethod
    def _parse(cls, numbers: tuple[int, ...]) -> Self:
        return cls(numbers)

    @classmethod
    def _call(cls, function: str, *values: "Element | int") -> Self:
        operands = (("Fr", str(v % ORDER)) if isinstance(v, int) else v._operand() for v in values)
        return cls._parse(tuple(map(int, str(mcl.call(CURVE, function, *operands)).split())))


class Point(Element):
    """An affine point. The identity is all zeros, and the only point that is false."""

    @classmethod
    def identity(cls) -> Self:
        return cls((0,) * cls.COORDINATES)

    def __bool__(self) -> bool:
        return any(self.coordinates)

    def __add__(self, other: Self) -> Self:
        return self._call("add", self, other)

    def __sub__(self, other: Self) -> Self:
        return self._call("sub", self, other)

    def __neg__(self) -> Self:
        return self._call("neg", self)

    def __mul__(self, k: int) -> Self:
        """Any integer multiple of a point of the group."""
        return self._call("mul", self, k)

    __rmul__ = __mul__

    def plain_mul(self, k: int) -> Self:
        """A multiple by doubling and adding, which is right outside the group too."""
        return _repeat(add, self.identity(), self, k)

    def check(self) -> None:
        try:
            in_group = mcl.call(CURVE, "isValidOrder", self._operand())
        except mcl.MclError:
            raise Refusal("not_on_curve") from None
        if not in_group:
            raise Refusal("not_in_group")

    # mcl writes the identity as "0", and any other point as "1" and its coordinates.
    def _operand(self) -> mcl.Operand:
        group, text = super()._operand()
        return group, f"1 {text}" if self else "0"

    @classmethod
    def _parse(cls, numbers: tuple[int, ...]) -> Self:
        return cls(numbers[1:]) if numbers[0] else cls.identity()


class G1(Point):
    """(x, y) on y^2 = x^3 + 2."""

    COORDINATES = 2

    @classmethod
    def generator(cls) -> Self:
        return cls((P - 1, 1))


class G2(Point):
    """(x0, x1, y0, y1) on the twist y^2 = x^3 + 1 - i."""

    COORDINATES = 4

    @classmethod
    def generator(cls) -> Self:
        return cls(
            (
                0x1C2141648FED8BA0F2A3FEBE8B98509BF86398D1FD1050C88FC3D88BE3D15DB1,
                0x093772AA06EA4ACF488CE113F4A56AEB6C23264001C1501C1C59CD47FAAC6D0F,
                0x1EB672F0D5335990C9B12F9839B1A8804393211B198237C5ACFC4D69D51186A0,
                0x118C5D037558E51EFDD3CF3530D8C5CB65C52F9CF639ED6D81DDC6C16B76EEC0,
            )
        )


class GT(Element):
    """An element of Fp12, in the order of mcl's `getStr`."""

    COORDINATES = 12

    @classmethod
    def identity(cls) -> Self:
        return cls((1,) + (0,) * 11)

    @classmethod
    @cache
    def generator(cls) -> Self:
        return cls._call("pairing", G1.generator(), G2.generator())

    def __mul__(self, other: Self) -> Self:
        return self._call("mul", self, other)

    def __truediv__(self, other: Self) -> Self:
        return self._call("div", self, other)

    def __pow__(self, k: int) -> Self:
        """Any integer power of an element of the group."""
        return self._call("pow", self, k)

    def plain_pow(self, k: int) -> Self:
        """A power by squaring and multiplying, which is right outside the group too."""
        return _repeat(mul, self.identity(), self, k)

    def check(self) -> None:
        if self.plain_pow(ORDER) != self.identity():
            raise Refusal("not_in_group")


def pairing(*pairs: tuple[G1, G2]) -> GT:
    """The product of any number of pairings."""
    return reduce(mul, (GT._call("pairing", *pair) for pair in pairs), GT.identity())
