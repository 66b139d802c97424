"""The groups of prime order as the schemes see them: all additive, with one set of calls."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Generic, Literal, Protocol, Self, TypeVar

from golden import dl, e521, fourq, p256, require
from golden.formats import CURVE_AT, split
from golden.pairings import BLS12_381, BN254, Curve, Point, Target


class Element(Protocol):
    """The identity is the only element that is false."""

    @classmethod
    def generator(cls) -> Self: ...
    @classmethod
    def decode(cls, data: bytes) -> Self: ...
    def encode(self) -> bytes: ...
    def __add__(self, other: Self) -> Self: ...
    def __mul__(self, k: int) -> Self: ...


E = TypeVar("E", bound=Element)


@dataclass(frozen=True)
class Group(Generic[E]):
    curve: int
    element: type[E]
    size: int
    order: int
    byte_order: Literal["big", "little"] = "big"
    scalar_size: int = 32
    wide_size: int = 48

    @property
    def G(self) -> E:
        return self.element.generator()

    def decode(self, data: bytes) -> E:
        element: E = _decode(self.element, data)
        require(element, "identity")
        return element

    def encode_scalar(self, k: int) -> bytes:
        return k.to_bytes(self.scalar_size, self.byte_order)

    def decode_scalar(self, data: bytes) -> int:
        k = int.from_bytes(data, self.byte_order)
        require(k < self.order, "not_canonical")
        return k

    def nonzero_scalars(self, *fields: bytes) -> list[int]:
        scalars = list(map(self.decode_scalar, fields))
        require(all(scalars))
        return scalars

    def reduce(self, wide: bytes) -> int:
        return int.from_bytes(wide, self.byte_order) % (self.order - 1) + 1

    def invert(self, k: int) -> int:
        return pow(k, -1, self.order)


@lru_cache(maxsize=256)
def _decode(element: type[E], data: bytes) -> E:
    """Checking an order is slow, and tests use the same keys again and again."""
    return element.decode(data)


@dataclass(frozen=True)
class PairingValue:
    """An element of GT. Each curve has a subclass."""

    value: Target
    GT: ClassVar[type[Target]]

    @classmethod
    def generator(cls) -> Self:
        return cls(cls.GT.generator())

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return cls(cls.GT.decode(data))

    def encode(self) -> bytes:
        return self.value.encode()

    def __bool__(self) -> bool:
        return self.value != self.GT.identity()

    def __add__(self, other: Self) -> Self:
        return type(self)(self.value * other.value)

    def __mul__(self, k: int) -> Self:
        return type(self)(self.value**k)


@dataclass(frozen=True)
class Residue:
    value: int

    @classmethod
    def generator(cls) -> Self:
        return cls(dl.GENERATOR)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        value = int.from_bytes(split(data, dl.WIDTH)[0])
        require(value < dl.P, "not_canonical")
        require(pow(value, dl.ORDER, dl.P) == 1, "not_in_group")
        return cls(value)

    def encode(self) -> bytes:
        return self.value.to_bytes(dl.WIDTH)

    def __bool__(self) -> bool:
        return self.value != 1

    def __add__(self, other: Self) -> Self:
        return type(self)(self.value * other.value % dl.P)

    def __mul__(self, k: int) -> Self:
        return type(self)(pow(self.value, k, dl.P))


@dataclass(frozen=True)
class KummerPoint:
    x: int

    @classmethod
    def generator(cls) -> Self:
        return cls(e521.G.kummer())

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return cls(e521.decode_x(data))

    def encode(self) -> bytes:
        return e521.encode_number(self.x)

    def __bool__(self) -> bool:
        return self.x != 0

    def __add__(self, other: Self) -> Self:
        raise TypeError("the Kummer line has no addition")

    def __mul__(self, k: int) -> Self:
        return type(self)(e521.affine(e521.ladder(k, self.x)))


class Pairing:
    """The three groups of a curve that the schemes run on."""

    def __init__(self, number: int, curve: Curve) -> None:
        class Value(PairingValue):
            GT = curve.GT

        self.number, self.curve = number, curve
        self.G1: Group[Point] = Group(number, curve.G1, curve.G1.SIZE, curve.order)
        self.G2: Group[Point] = Group(number, curve.G2, curve.G2.SIZE, curve.order)
        self.GT: Group[PairingValue] = Group(number, Value, curve.GT.SIZE, curve.order)

    def e(self, P: Point, Q: Point) -> PairingValue:
        return self.GT.element(self.curve.pairing((P, Q)))


PAIRINGS = {"bn254": Pairing(1, BN254), "bls12_381": Pairing(6, BLS12_381)}


def curve_of(data: bytes) -> str:
    """The pairing curve that an object's header names. Under any other, bn254 finds the fault."""
    named = data[CURVE_AT : CURVE_AT + 1]
    return next((name for name, p in PAIRINGS.items() if named == bytes([p.number])), "bn254")


P256 = Group(2, p256.Point, 64, p256.ORDER)
DL = Group(3, Residue, dl.WIDTH, dl.ORDER)
E521 = Group(4, e521.Point, 66, e521.ORDER, "little", 66, 84)
KUMMER = Group(4, KummerPoint, 66, e521.ORDER, "little", 66, 84)
FOURQ = Group(5, fourq.Point, 32, fourq.ORDER, "little")
