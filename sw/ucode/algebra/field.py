"""Prime fields. An element is either a number known now, or a sum in the block being traced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ucode.algebra.element import Coordinate, FieldElement
from ucode.compiler.terms import operands
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, CompileError, Sum, centred, constant, wide
from ucode.machine import ENGINE, ByteOrder

SMALL = 12  # a known factor up to this is a weight, and needs no multiplication of its own
LIGHT = 8  # a product can have a weight of up to this in one slot


class PrimeField:
    """Registers hold x * `radix` in Montgomery's form, as any number that is congruent to it."""

    def __init__(self, modulus: int, byteorder: ByteOrder = "big") -> None:
        self.modulus, self.byteorder = modulus, byteorder
        self.bound = modulus - 1  # of every variable, so that only the word 0 stands for zero
        self.size = ENGINE.size_for(modulus)  # registers
        self.radix = 1 << ENGINE.word_bits * self.size
        self.holds_products = ENGINE.size_for(ENGINE.weight_limit * modulus**2) == 1  # in one word
        self.mailbox_words = -(-modulus.bit_length() // 32)
        corrections = Array.of(n for part in ENGINE.split(modulus, self.size) for n in (0, part))
        self._no_correction = wide(corrections.cells[::2], modulus)

    def __call__(self, value: int) -> "Fp":
        return Fp(self, centred(value, self.modulus))

    def word_of(self, value: int) -> int:
        return centred(value * self.radix, self.modulus)

    def registers_of(self, value: int) -> list[int]:
        return ENGINE.split(self.word_of(value), self.size)

    def from_integer(self, value: Sum) -> "Fp":
        return Fp(self, value * constant(self.word_of(self.radix)))

    def least_residue(self, value: Sum) -> Sum:
        """`value`, which is smaller in magnitude than the modulus, in [0, modulus)."""
        if value.bound > self.bound:
            raise CompileError("a value is too large to be corrected by one addition")
        return value + engine().lookup(self._no_correction, engine().digit(value, 1))


@dataclass(frozen=True, eq=False)
class Fp(Coordinate):
    field: PrimeField
    value: int | Sum  # a sum stands for (its linear part + its products / radix) / radix

    @property
    def coordinates(self) -> tuple["Fp", ...]:
        return (self,)

    def rebuilt(self, coordinates: Iterator["Fp"]) -> "Fp":
        return next(coordinates)

    @property
    def sum(self) -> Sum:
        value = self.value
        return constant(self.field.word_of(value)) if isinstance(value, int) else value

    @property
    def known(self) -> int:
        if not isinstance(self.value, int):
            raise CompileError("a value is needed now, but is known only when the kernel runs")
        return self.value % self.field.modulus

    @property
    def is_small(self) -> bool:
        return isinstance(self.value, int) and abs(self.value) <= SMALL

    @property
    def is_operand(self) -> bool:
        value = self.value
        if isinstance(value, int):
            return True
        weights = [abs(weight) for _, weight in operands(tuple(value.linear.items()))]
        return not value.products and len(weights) <= 2 and max(weights, default=0) <= LIGHT

    @property
    def needs_reduction(self) -> bool:
        """It has products, or holds `unreduced` ones."""
        return bool(self.sum.products) or self.sum.bound > self.field.bound << ENGINE.limb_bits

    def _of(self, value: Sum) -> "Fp":
        return Fp(self.field, 0 if value.is_empty else value)

    def plus(self, other: "Fp") -> "Fp":
        if isinstance(self.value, int) and isinstance(other.value, int):
            return self.field(self.value + other.value)
        return self._of(self.sum + other.sum)

    def times(self, weight: int) -> "Fp":
        value = self.value
        return self.field(value * weight) if isinstance(value, int) else self._of(value * weight)

    def __mul__(self, other: Self) -> "Fp":
        for a, b in ((self, other), (other, self)):
            if isinstance(a.value, int) and (a.is_small or isinstance(b.value, int)):
                return b.times(a.value)
        return self._of(self.as_operand().sum * other.as_operand().sum)

    def adjugate(self) -> "Fp":
        return self.field(1)

    def settled(self) -> "Fp":
        return settle([self])[0]

    def unreduced(self) -> "Fp":
        if isinstance(self.value, int):
            return self.times(self.field.radix)
        linear = Sum(self.value.linear) * constant(self.field.word_of(1))
        return self._of(engine().exact(Sum(products=self.value.products) + linear))

    def reduced(self) -> Sum:
        """One number within the field's bound."""
        value = self.settled().sum
        if value.bound > self.field.bound:
            (value,) = engine().montgomery([self.sum], self.field.modulus)
        return value

    def masked(self, flag: Sum) -> "Fp":
        """This if `flag` is 1, and zero if it is 0."""
        return self._of(engine().exact(self.settled().sum * flag, self.field.size))

    def replaced(self, other: "Fp", flag: Sum) -> "Fp":
        """`other` if `flag` is 1, and this if it is 0."""
        old, new = self.settled().sum, other.settled().sum
        choice = old + (new - old) * flag
        return self._of(engine().wrap(choice, max(old.bound, new.bound), self.field.size))

    def to_integer(self) -> Sum:
        (value,) = engine().montgomery([self.settled().sum * constant(1)], self.field.modulus)
        return self.field.least_residue(value)


def settle(elements: Sequence[Fp]) -> list[Fp]:
    """Computes elements together, so that products common to them all are computed once."""
    pending = [a for a in elements if a.needs_reduction] if any(map(_is_traced, elements)) else []
    words = (
        engine().montgomery([a.sum for a in pending], pending[0].field.modulus) if pending else []
    )
    done = dict(zip(pending, words, strict=True))

    def computed(a: Fp) -> Fp:
        return Fp(a.field, done[a] if a in done else engine().exact(a.sum, a.field.size))

    return [computed(a) if _is_traced(a) else a for a in elements]


def _is_traced(element: Fp) -> bool:
    return isinstance(element.value, Sum)


def count_nonzero(*elements: FieldElement) -> Sum:
    """How many of the elements' coordinates are not zero."""
    words = [a.reduced() for element in elements for a in element.settled().coordinates]
    if any(word.bound >= elements[0].coordinates[0].field.modulus for word in words):
        raise CompileError("a value is too large to be compared with zero")
    return sum((is_negative(word) + is_negative(-word) for word in words), Sum())


def nonzero(element: FieldElement) -> Sum:
    """1 or 0."""
    count = count_nonzero(element)
    return engine().wrap(count, bound=1) if isinstance(element, Fp) else is_negative(-count)
