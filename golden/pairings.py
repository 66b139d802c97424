"""The groups of the three pairing curves. mcl does all the arithmetic.

>>> p, q, g = (group.generator() for group in BLS12_381.groups)
>>> BLS12_381.pairing((2 * p, 3 * q)) == g**6
True
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from operator import add, mul
from typing import ClassVar, Self, TypeVar

from golden import Refusal, mcl

SCALAR_SIZE = 32

T = TypeVar("T")


def encode_scalar(k: int) -> bytes:
    return k.to_bytes(SCALAR_SIZE)


def _decode_numbers(data: bytes, count: int, width: int, bound: int) -> tuple[int, ...]:
    if len(data) != count * width:
        raise Refusal("bad_length")
    numbers = tuple(int.from_bytes(data[at : at + width]) for at in range(0, len(data), width))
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
    curve: ClassVar["Curve"]
    COORDINATES: ClassVar[int]
    SIZE: ClassVar[int]

    @classmethod
    def decode(cls, data: bytes) -> Self:
        element = cls(_decode_numbers(data, cls.COORDINATES, cls.curve.width, cls.curve.p))
        element.check()
        return element

    def encode(self) -> bytes:
        return b"".join(n.to_bytes(self.curve.width) for n in self.coordinates)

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
        order = cls.curve.order
        operands = (("Fr", str(v % order)) if isinstance(v, int) else v._operand() for v in values)
        text = str(mcl.call(cls.curve.mcl_name, function, *operands))
        return cls._parse(tuple(map(int, text.split())))


class Point(Element):
    """An affine point. The identity is all zeros, and the only point that is false."""

    GENERATOR: ClassVar[tuple[int, ...]]

    @classmethod
    def generator(cls) -> Self:
        return cls(cls.GENERATOR)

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
            in_group = mcl.call(self.curve.mcl_name, "isValidOrder", self._operand())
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


class Target(Element):
    """An element of Fp12, in the order of mcl's `getStr`."""

    @classmethod
    def identity(cls) -> Self:
        return cls((1,) + (0,) * 11)

    @classmethod
    @cache
    def generator(cls) -> Self:
        return cls._call("pairing", cls.curve.G1.generator(), cls.curve.G2.generator())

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
        if self.plain_pow(self.curve.order) != self.identity():
            raise Refusal("not_in_group")


class Curve:
    """y^2 = x^3 + b modulo p. Its G2 lies on a twist, and `mcl_name` is what mcl calls it."""

    def __init__(
        self, name: str, mcl_name: str, u: int, g1: tuple[int, ...], g2: tuple[int, ...]
    ) -> None:
        self.name, self.mcl_name, self.u = name, mcl_name, u
        self.is_bls = name.startswith("bls")
        if self.is_bls:
            self.order = u**4 - u**2 + 1
            self.p = (u - 1) ** 2 * self.order // 3 + u
        else:
            self.p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
            self.order = self.p - 6 * u**2
        self.width = -(-self.p.bit_length() // 8)  # bytes in a coordinate

        class G1(Point):
            """(x, y)"""

            curve, COORDINATES, SIZE = self, 2, 2 * self.width
            GENERATOR = tuple(n % self.p for n in g1)

        class G2(Point):
            """(x0, x1, y0, y1)"""

            curve, COORDINATES, SIZE = self, 4, 4 * self.width
            GENERATOR = g2

        class GT(Target):
            curve, COORDINATES, SIZE = self, 12, 12 * self.width

        self.G1: type[Point] = G1
        self.G2: type[Point] = G2
        self.GT: type[Target] = GT
        self.groups = self.G1, self.G2, self.GT

    def __repr__(self) -> str:
        return self.name

    def decode_scalar(self, data: bytes) -> int:
        return _decode_numbers(data, 1, SCALAR_SIZE, self.order)[0]

    def pairing(self, *pairs: tuple[Point, Point]) -> Target:
        """The product of any number of pairings."""
        return reduce(mul, (self.GT._call("pairing", *pair) for pair in pairs), self.GT.identity())


BN254 = Curve(  # Fp254BNb, the papers' curve
    "bn254",
    "BN254",
    u=-(2**62 + 2**55 + 1),
    g1=(-1, 1),
    g2=(
        0x1C2141648FED8BA0F2A3FEBE8B98509BF86398D1FD1050C88FC3D88BE3D15DB1,
        0x093772AA06EA4ACF488CE113F4A56AEB6C23264001C1501C1C59CD47FAAC6D0F,
        0x1EB672F0D5335990C9B12F9839B1A8804393211B198237C5ACFC4D69D51186A0,
        0x118C5D037558E51EFDD3CF3530D8C5CB65C52F9CF639ED6D81DDC6C16B76EEC0,
    ),
)
ALT_BN128 = Curve(  # Ethereum's, which others call BN254 too
    "alt_bn128",
    "BN_SNARK1",
    u=4965661367192848881,
    g1=(1, 2),
    g2=(
        0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
        0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
        0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
        0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
    ),
)
BLS12_381 = Curve(
    "bls12_381",
    "BLS12_381",
    u=-0xD201000000010000,
    g1=(
        0x17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905 << 192
        | 0xA14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB,
        0x08B3F481E3AAA0F1A09E30ED741D8AE4FCF5E095D5D00AF6 << 192
        | 0x00DB18CB2C04B3EDD03CC744A2888AE40CAA232946C5E7E1,
    ),
    g2=(
        0x024AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02 << 192
        | 0xB4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8,
        0x13E02B6052719F607DACD3A088274F65596BD0D09920B61A << 192
        | 0xB5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E,
        0x0CE5D527727D6E118CC9CDC6DA2E351AADFD9BAA8CBDD3A7 << 192
        | 0x6D429A695160D12C923AC9CC3BACA289E193548608B82801,
        0x0606C4A02EA734CC32ACD2B02BC28B99CB3E287E85A763AF << 192
        | 0x267492AB572E99AB3F370D275CEC1DA1AAA9075FF05F79BE,
    ),
)
CURVES = {curve.name: curve for curve in (BN254, ALT_BN128, BLS12_381)}
