"""Words, which live in registers, and the sums of products that the engine makes of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from math import gcd
from typing import NoReturn, TypeVar

from ucode.machine import ENGINE

K = TypeVar("K")


class CompileError(Exception):
    """The kernel asks for something that the engine cannot do, or that cannot be proved safe."""


class Secret:
    """Python may not ask about its value: it would trace one arm of a branch and drop the other."""

    def _refuse(self, *_: object) -> NoReturn:
        raise CompileError("control flow cannot depend on a value that the kernel computes")

    __bool__ = __index__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __hash__ = object.__hash__


@dataclass(eq=False)
class Word:
    """An integer in a register, or in several if it is `Wide`. `bound` limits its magnitude."""

    bound: int
    serial: int = field(default_factory=count().__next__, init=False)

    def __lt__(self, other: "Word") -> bool:
        return self.serial < other.serial

    @property
    def parts(self) -> tuple["Word", ...]:
        """A word for each register, lowest first."""
        return (self,)

    @property
    def value(self) -> int | None:
        """What its register holds, if that is constant."""
        return None


@dataclass(eq=False)
class Wide(Word):
    words: tuple[Word, ...]

    @property
    def parts(self) -> tuple[Word, ...]:
        return self.words


_wide = cache(Wide)


def wide(parts: Sequence[Word], bound: int) -> Word:
    """The same parts always give the same word, so that equal products meet."""
    return _wide(bound, tuple(parts)) if len(parts) > 1 else parts[0]


class Array:
    """Consecutive registers that outlast a block. One with `values` is constant.

    It holds `count` `numbers`, each in as many of its `cells` as `bound` needs. A window has no
    registers of its own: it stands for those that the pointer names.
    """

    def __init__(self, count: int, bound: int, *, is_window: bool = False) -> None:
        width = ENGINE.size_for(bound)
        self.size, self.bound, self.is_window = count * width, bound, is_window
        self.cells = [Cell(min(bound, ENGINE.bias), self, offset) for offset in range(self.size)]
        self.numbers = [wide(self.cells[n * width : (n + 1) * width], bound) for n in range(count)]
        self.values: tuple[int, ...] | None = None

    @classmethod
    def of(cls, numbers: Iterable[int], bound: int = 0) -> "Array":
        numbers = tuple(numbers)
        array = cls(len(numbers), max(bound, *map(abs, numbers)))
        width = ENGINE.size_for(array.bound)
        if max(numbers) > ENGINE.largest(width):
            raise CompileError("a constant does not fit its words")
        array.values = tuple(word for number in numbers for word in ENGINE.split(number, width))
        return array


@dataclass(eq=False)
class Cell(Word):
    """What a register of an array holds when the block starts."""

    array: Array
    offset: int

    @property
    def value(self) -> int | None:
        return self.array.values[self.offset] if self.array.values else None


def cells_of(number: Word) -> list[Cell]:
    return [part for part in number.parts if isinstance(part, Cell)]


@cache
def constant_cell(value: int) -> Cell:
    return Array.of([value]).cells[0]


ZERO, ONE = constant_cell(0), constant_cell(1)

Factor = tuple[tuple[Word, int], ...]
Product = tuple[Factor, Factor]


def _combined(left: Mapping[K, int], right: Mapping[K, int]) -> dict[K, int]:
    total = Counter(left)
    total.update(right)
    return {key: weight for key, weight in total.items() if weight}


@dataclass(frozen=True, eq=False)
class Sum(Secret):
    """Weighted words plus weighted products of such sums. Building one emits nothing."""

    linear: Mapping[Word, int] = field(default_factory=dict)
    products: Mapping[Product, int] = field(default_factory=dict)

    @classmethod
    def of(cls, word: Word) -> "Sum":
        return cls({word: 1})

    @property
    def is_empty(self) -> bool:
        return not (self.linear or self.products)

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(_combined(self.linear, other.linear), _combined(self.products, other.products))

    def __sub__(self, other: "Sum") -> "Sum":
        return self + -other

    def __neg__(self) -> "Sum":
        return self * -1

    def __mul__(self, other: "Sum | int") -> "Sum":
        if self.is_empty or (other == 0 if isinstance(other, int) else other.is_empty):
            return Sum()
        if isinstance(other, int):
            return Sum(
                {word: weight * other for word, weight in self.linear.items()},
                {product: weight * other for product, weight in self.products.items()},
            )
        if self.products or other.products:
            raise CompileError("a product must be emitted before it is multiplied again")
        (x, x_scale), (y, y_scale) = self._factor(), other._factor()
        return Sum(products={(min(x, y), max(x, y)): x_scale * y_scale})

    __rmul__ = __mul__

    def _factor(self) -> tuple[Factor, int]:
        """One spelling for all multiples of a sum, so that equal products meet."""
        terms = sorted(self.linear.items())
        scale = gcd(*self.linear.values()) * (1 if terms[0][1] > 0 else -1)
        return tuple((word, weight // scale) for word, weight in terms), scale

    @property
    def word(self) -> Word | None:
        """The word that this sum is, if it is just one."""
        if self.is_empty:
            return ZERO
        if self.products or list(self.linear.values()) != [1]:
            return None
        return next(iter(self.linear))

    @property
    def emitted(self) -> Word:
        if self.word is None:
            raise CompileError("a sum must be emitted before its words are used")
        return self.word

    @property
    def parts(self) -> list["Sum"]:
        """The words of a number that has been emitted, lowest first."""
        return [Sum() if part is ZERO else Sum.of(part) for part in self.emitted.parts]

    @property
    def size(self) -> int:
        """How many registers its widest word has."""
        factors = (word for product in self.products for xs in product for word, _ in xs)
        return max((len(word.parts) for word in (*self.linear, *factors)), default=1)

    @property
    def key(self) -> object:
        return frozenset(self.linear.items()), frozenset(self.products.items())

    @property
    def bound(self) -> int:
        """Multiplies the products out first, so that terms that cancel do not count."""
        expanded: Counter[tuple[Word, Word]] = Counter()
        for (xs, ys), weight in self.products.items():
            for x, x_weight in xs:
                for y, y_weight in ys:
                    expanded[min(x, y), max(x, y)] += weight * x_weight * y_weight
        return sum(abs(weight) * x.bound * y.bound for (x, y), weight in expanded.items()) + sum(
            abs(weight) * word.bound for word, weight in self.linear.items()
        )


def constant(value: int) -> Sum:
    size = ENGINE.size_for(abs(value))
    parts = ENGINE.split(value, size + (value > ENGINE.largest(size)))
    return Sum.of(wide([*map(constant_cell, parts)], abs(value))) if value else Sum()


def joined(words: Sequence[Sum], bound: int) -> Sum:
    """The number that has these words, lowest first. The caller claims `bound`."""
    return Sum.of(wide([part for word in words for part in word.emitted.parts], bound))


def fitting(bound: int, size: int) -> int:
    if bound > ENGINE.largest(min(size, ENGINE.size_for(bound))):
        raise CompileError(f"a value of {bound.bit_length()} bits may not fit its words")
    return bound


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2
