"""Scalars as streams of signed odd digits, and the tables that those digits choose from.

A scalar k becomes one short scalar for each power of the endomorphism, k = sum(k[i] * lambda^i).
Each k[i] is odd, and a stream holds (k[i] - 1) / 2 + 2^(bits - 1) at the top of a word. Then every
`WIDTH` bits b of the stream stand for the digit 2 b + 1 - 2^WIDTH, which is never zero.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from math import ceil
from typing import Generic

from ucode.algebra.element import E
from ucode.algebra.field import Fp, PrimeField
from ucode.algebra.group import Group
from ucode.algebra.lattice import Lattice
from ucode.compiler.routine import Block
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.transfer import read_integer
from ucode.machine import ENGINE

WIDTH = 4
ENTRIES = 1 << (WIDTH - 1)  # a table holds P, 3P, 5P and so on
_SIGNS = Array.of([-1, 1])


class Recoder:
    """`read` takes a scalar from the inbox and leaves its streams in its window."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        error = Fraction(ENGINE.bias + lattice.order, ENGINE.radix)
        self.digits = ceil((ceil(lattice.longest(error)).bit_length() + 1) / WIDTH)
        self.read = Block(self._read)

    def streams(self, *, is_window: bool = False) -> Array:
        return Array(self.lattice.dimension, ENGINE.bias, is_window=is_window)

    def _read(self) -> None:
        lattice, order = self.lattice, self.lattice.order
        half = constant(PrimeField(order).word_of(pow(2, -1, order)))
        offset = constant(lattice.evaluate([1] * lattice.dimension))
        (k,) = engine().montgomery([(read_integer() - offset) * half], order)
        assert k.bound <= order
        nearest = [
            engine().rounded(k * constant(round(coordinate * ENGINE.radix)))
            for coordinate in lattice.coordinates_of_one
        ]
        shift = ENGINE.radix >> (self.digits * WIDTH)
        for i, cell in enumerate(self.streams(is_window=True).cells):
            # The lowest bit is set so that negating a stream complements its digits.
            stream = constant(ENGINE.wrap(ENGINE.radix // 2 + 1)) + k * (shift if i == 0 else 0)
            for times, row in zip(nearest, lattice.basis, strict=True):
                stream -= times * constant(row[i] * shift)
            engine().store(cell, engine().wrap(stream))


def advanced(stream: Sum, digits: int = 1) -> Sum:
    return engine().wrap(stream * constant(1 << WIDTH * digits))


class Table(Generic[E]):
    """Odd multiples, laid out coordinate by coordinate so that a digit is an offset.

    As in a variable, coordinates beyond `size` are those of the group's generic element.
    """

    def __init__(self, group: Group[E], size: int, array: Array, offset: int = 0) -> None:
        self.group = group
        self.columns = array.cells[offset : offset + size * ENTRIES : ENTRIES]

    def entry(self, stream: Sum) -> E:
        """The multiple that the stream's top digit names."""
        like = self.group.generic
        sign = engine().lookup(_SIGNS.cells[0], engine().digit(stream, 1))
        magnitude = engine().digit(stream * sign * 2, WIDTH - 1)
        found = (
            Fp(like.coordinates[0].field, engine().lookup(cell, magnitude, sign if flips else None))
            for cell, flips in zip(self.columns, self.group.flips, strict=False)
        )
        return like.rebuilt(chain(found, like.coordinates[len(self.columns) :]))


def table_words(multiples: Iterable[E], size: int) -> list[int]:
    """The registers of a table whose entries are known now."""
    columns = list(zip(*(entry.coordinates for entry in multiples), strict=True))[:size]
    return [a.field.word_of(a.known) for column in columns for a in column]
