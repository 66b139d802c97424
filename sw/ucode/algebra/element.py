"""What field elements and points have in common: they are made of prime-field coordinates."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from ucode.compiler.words import Secret

if TYPE_CHECKING:
    from ucode.algebra.field import Fp


class Element(Secret, ABC):
    @property
    @abstractmethod
    def coordinates(self) -> tuple["Fp", ...]:
        """In the order of the encoding."""

    @abstractmethod
    def rebuilt(self, coordinates: Iterator["Fp"]) -> Self:
        """An element of the same kind, which takes as many of `coordinates` as it needs."""

    @abstractmethod
    def settled(self) -> Self:
        """The same element, computed: each coordinate is one word."""


class FieldElement(Element):
    """Sums cost nothing until they are needed, and a sum of products is reduced only once."""

    def __add__(self, other: Self) -> Self:
        pairs = zip(self.coordinates, other.coordinates, strict=True)
        return self.rebuilt(a.plus(b) for a, b in pairs)

    def __sub__(self, other: Self) -> Self:
        return self + -other

    def __neg__(self) -> Self:
        return -1 * self

    def __rmul__(self, times: int) -> Self:
        return self.rebuilt(a.times(times) for a in self.coordinates)

    @abstractmethod
    def __mul__(self, other: Self) -> Self: ...

    def scaled(self, by: "Fp") -> Self:
        return self.rebuilt(a * by for a in self.as_operand().coordinates)

    def unreduced(self) -> Self:
        """R times this element, in one pass. Its field must be one that `holds_products`."""
        return self.rebuilt(a.unreduced() for a in self.coordinates)

    def as_operand(self) -> Self:
        """The same element, settled unless the pre-adders can take it as it is."""
        return self if all(a.is_operand for a in self.coordinates) else self.settled()

    def embed(self, value: "Fp | int") -> Self:
        """A prime-field value as an element of this field."""
        field = self.coordinates[0].field
        first = field(value) if isinstance(value, int) else value
        return self.rebuilt(iter([first] + [field(0)] * len(self.coordinates)))

    def __pow__(self, exponent: int) -> Self:
        """For deriving constants. Kernels have `multiplication`."""
        power = self.embed(1)
        for bit in f"{exponent:b}":
            power = power * power * self if bit == "1" else power * power
        return power


class Coordinate(FieldElement):
    """An element of a field that a curve is defined over."""

    @abstractmethod
    def adjugate(self) -> Self:
        """What this must be multiplied by to give its norm. It turns 1 / norm into the inverse."""

    def times_square(self, other: Self) -> Self:
        """This constant times the square of `other`."""
        return self * (other * other)

    def norm(self) -> "Fp":
        return (self * self.adjugate()).coordinates[0]

    def inverse(self) -> Self:
        """Of an element that is known now. Kernels have `inversion`."""
        norm = self.norm()
        return self.adjugate().scaled(norm.field(pow(norm.known, -1, norm.field.modulus)))


E = TypeVar("E", bound=Element)
F = TypeVar("F", bound=Coordinate)


def coordinates_of(elements: Iterable[Element]) -> tuple["Fp", ...]:
    return tuple(a for element in elements for a in element.coordinates)
