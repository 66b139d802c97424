"""Cuts a sum of products into terms, each of which takes one issue slot."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from ucode.compiler.words import ZERO, Factor, Sum, Word, constant


class Operand(NamedTuple):
    """What a pre-adder gives: first + second, or first - second."""

    first: Word
    second: Word = ZERO
    subtract: bool = False

    @property
    def is_single(self) -> bool:
        return self.second is ZERO


class Term(NamedTuple):
    """weight * x * y, where the weight is 1, 2, -1 or -2."""

    x: Operand
    y: Operand
    weight: int

    @property
    def words(self) -> tuple[Word, ...]:
        return self.x.first, self.x.second, self.y.first, self.y.second


NOTHING = Term(Operand(ZERO, ZERO, subtract=True), Operand(ZERO), 1)
Columns = defaultdict[int, list[Term]]  # those of column n count R^n times


def operands(factor: Factor) -> Iterator[tuple[Operand, int]]:
    """Pairs up the words whose weights differ at most in sign."""
    by_size = defaultdict(list)
    for word, weight in factor:
        by_size[abs(weight)].append((word, weight))
    for words in by_size.values():
        for (first, weight), (second, other) in zip(words[::2], words[1::2], strict=False):
            yield Operand(first, second, other != weight), weight
        if len(words) % 2:
            yield Operand(words[-1][0]), words[-1][1]


def _weighted(x: Operand, y: Operand, weight: int) -> Iterator[Term]:
    """A single word can be doubled in its pre-adder, so a slot is worth up to eight times x * y."""
    largest = 2 << (x.is_single + y.is_single)
    while weight:
        sign = 1 if weight > 0 else -1
        size = min((s for s in (1, 2, 4, 8) if s <= largest), key=lambda s: abs(abs(weight) - s))
        weight -= sign * size
        pair = [x, y]
        for side in (0, 1):
            if size > 2 and pair[side].is_single:
                pair[side], size = Operand(pair[side].first, pair[side].first), size // 2
        yield Term(pair[0], pair[1], sign * size)


def _as_products(value: Sum, unit: Callable[[int], int]) -> Sum:
    products = Sum(products=value.products)
    for operand, weight in operands(tuple(sorted(value.linear.items()))):
        words = Sum.of(operand.first)
        if not operand.is_single:
            words += Sum.of(operand.second) * (-1 if operand.subtract else 1)
        scale = (1 if weight > 0 else -1) * (2 if abs(weight) == 2 else 1)
        products += words * constant(unit(weight // scale)) * scale
    return products


def _by_place(factor: Factor) -> dict[int, Sum]:
    places: defaultdict[int, Sum] = defaultdict(Sum)
    for word, weight in factor:
        for place, part in enumerate(Sum.of(word).parts):
            places[place] += part * weight
    return places


def columns(value: Sum, unit: Callable[[int], int] = int) -> Columns:
    """The terms of `value`. A word of weight w is multiplied by the constant `unit(w)`."""
    sums: defaultdict[int, Sum] = defaultdict(Sum)
    for (xs, ys), weight in _as_products(value, unit).products.items():
        for (i, left), (j, right) in product(_by_place(xs).items(), _by_place(ys).items()):
            sums[i + j] += left * right * weight
    cut: Columns = defaultdict(list)
    for place, column in sums.items():
        for (xs, ys), weight in column.products.items():
            for (x, x_weight), (y, y_weight) in product(operands(xs), operands(ys)):
                cut[place] += _weighted(x, y, weight * x_weight * y_weight)
    return cut


def terms(value: Sum) -> list[Term]:
    """Those of the lowest column, which is the only one unless a word is wide."""
    return columns(value)[0]
