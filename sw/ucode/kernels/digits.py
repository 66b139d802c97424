"""Scalars as streams of signed odd digits, and the tables that those digits choose from.

A scalar k becomes one short scalar for each endomorphism, k = sum(k[i] * eigenvalues[i]).
Each k[i] is odd, and a stream holds (k[i] - 1) / 2 + 2^(bits - 1) at the top of a word. Then every
`width` bits b of the stream stand for the digit 2 b + 1 - 2^width, which is never zero.
"""

from collections.abc import Iterable, Iterator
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
from ucode.compiler.words import Array, Sum, constant, wide
from ucode.kernels.scalars import read_scalar
from ucode.machine import ENGINE

WIDTH = 4
ENTRIES = 1 << (WIDTH - 1)  # a table holds P, 3P, 5P and so on
_SIGNS = Array.of([-1, 1])


class Recoder:
    """`read` takes a scalar from the inbox and leaves its streams in its window.

    Without a `lattice` there is one stream. The number of `digits` is a multiple of `step`.
    """

    def __init__(
        self, scalars: PrimeField, lattice: Lattice | None = None, step: int = 1, width: int = WIDTH
    ) -> None:
        self.scalars, self.lattice, self.width = scalars, lattice, width
        bits = scalars.modulus.bit_length()
        if lattice:
            error = Fraction(ENGINE.bias + lattice.order, ENGINE.radix)
            bits = ceil(lattice.longest(error)).bit_length() + 1
        self.digits = step * ceil(bits / (step * width))
        self.size = self.digits * width // ENGINE.word_bits + 1  # a bit is left below the digits
        self.read = Block(self._read)

    def streams(self, *, is_window: bool = False) -> Array:
        count = self.lattice.dimension if self.lattice else 1
        return Array(count, ENGINE.reach(self.size), is_window=is_window)

    def _halved(self, offset: int) -> Sum:
        """(scalar - offset) / 2, modulo the order and smaller than it."""
        scalars, order = self.scalars, self.scalars.modulus
        half = constant(scalars.word_of(pow(2, -1, order)))
        return Fp(scalars, (read_scalar(scalars) - constant(offset % order)) * half).reduced()

    def _short_scalars(self, lattice: Lattice, shift: int) -> Iterator[Sum]:
        """Each (k[i] - 1) / 2, times `shift`."""
        k = self._halved(lattice.evaluate([1] * lattice.dimension))
        nearest = [
            engine().rounded(k * constant(round(coordinate * ENGINE.radix)))
            for coordinate in lattice.coordinates_of_one
        ]
        for i, column in enumerate(zip(*lattice.basis, strict=True)):
            pairs = zip(nearest, column, strict=True)
            vector = sum((times * constant(entry * shift) for times, entry in pairs), Sum())
            yield k * (shift if i == 0 else 0) - vector

    def _read(self) -> None:
        span, radix = 1 << self.digits * self.width, 1 << ENGINE.word_bits * self.size
        # The lowest bit is set so that negating a stream complements its digits.
        if self.lattice:
            offset = constant(1 - radix // 2)
            streams = [k + offset for k in self._short_scalars(self.lattice, radix // span)]
        else:
            digits = self.scalars.least_residue(self._halved(1 - span))
            streams = [digits * (radix // span) + constant(1)]
        for number, stream in zip(self.streams(is_window=True).numbers, streams, strict=True):
            engine().store(number, engine().wrap(stream, size=self.size))


def advanced(stream: Sum, digits: int = 1, width: int = WIDTH) -> Sum:
    return engine().wrap(stream * constant(1 << width * digits), size=stream.size)


class Table(Generic[E]):
    """Odd multiples, laid out register by register so that a digit is an offset.

    As in a variable, coordinates beyond `size` are those of the group's generic element.
    """

    def __init__(
        self, group: Group[E], size: int, array: Array, offset: int = 0, width: int = WIDTH
    ) -> None:
        self.group, field = group, group.generic.coordinates[0].field
        self.width, entries = width, 1 << (width - 1)
        firsts = array.cells[offset : offset + size * field.size * entries : entries]
        self.columns = [
            wide(firsts[n * field.size : (n + 1) * field.size], field.bound) for n in range(size)
        ]

    def entry(self, stream: Sum) -> E:
        """The multiple that the stream's top digit names."""
        like = self.group.generic
        field = like.coordinates[0].field
        sign = engine().lookup(_SIGNS.cells[0], engine().digit(stream, 1))
        magnitude = engine().digit(stream * sign * 2, self.width - 1)
        found = (
            Fp(field, engine().lookup(first, magnitude, sign if flips else None))
            for first, flips in zip(self.columns, self.group.flips, strict=False)
        )
        return like.rebuilt(chain(found, like.coordinates[len(self.columns) :]))


def table_words(multiples: Iterable[E], size: int) -> list[int]:
    """The registers of a table whose entries are known now."""
    rows = [
        [word for a in entry.coordinates[:size] for word in a.field.registers_of(a.known)]
        for entry in multiples
    ]
    return [word for column in zip(*rows, strict=True) for word in column]
