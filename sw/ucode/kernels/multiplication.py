"""Scalar multiplication in any group, by signed windows over the endomorphism's short scalars."""

from collections.abc import Callable
from functools import reduce
from itertools import accumulate
from typing import Generic

from ucode.algebra.element import E
from ucode.algebra.group import Group
from ucode.compiler.routine import Advance, Block, Loop, Point, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum
from ucode.kernels.calculator import Calculator
from ucode.kernels.digits import ENTRIES, WIDTH, Recoder, Table, advanced, table_words
from ucode.kernels.variable import Variable, store


def odd_multiples(group: Group[E], base: E, normal: Callable[[E], E]) -> list[E]:
    """A table's entries for a base that is known now, each put in its `normal` form."""
    twice = group.add(base, base)
    return [normal(entry) for entry in accumulate([base] + [twice] * (ENTRIES - 1), group.add)]


class Multiplier(Generic[E]):
    """Independent multiplications in one stream of instructions, each filling the others' gaps.

    The bases go in `addends`, and the results come out in `totals`.
    """

    def __init__(self, group: Group[E], recoder: Recoder, totals: list[Variable[E]]) -> None:
        self.group, self.totals = group, totals
        self.addends = [Variable(group.start) for _ in totals]
        self.size, bound = len(totals[0].array.numbers), totals[0].array.bound
        lanes = list(zip(totals, self.addends, strict=True))
        streams = [recoder.streams() for _ in totals]
        words = len(totals) * self.size * ENTRIES
        window = Array(words, bound, is_window=True)
        starts = range(0, window.size, window.size // len(lanes))
        tables = [Table(group, self.size, window, start) for start in starts]
        self.scratch = Array(words, bound)

        @Block
        def swap() -> None:
            for total, addend in lanes:
                total.set(addend.get())
                addend.set(total.get())

        @Block
        def copy() -> None:
            for total, addend in lanes:
                total.set(addend.get())

        @Block
        def record_and_add() -> None:
            for (total, addend), table in zip(lanes, tables, strict=True):
                store(table.columns, total.get())
                total.set(group.add(total.get(), addend.get()))

        @Block
        def clear() -> None:
            for total in totals:
                total.set(group.start)

        @Loop
        def next_digit() -> None:
            """The table entries are added to each other while the doublings are under way."""
            for total, table, lane in zip(totals, tables, streams, strict=True):
                term = group.combine([table.entry(Sum.of(stream)) for stream in lane.numbers])
                total.set(group.add(group.doubled(total.get(), WIDTH), term))
                for stream in lane.numbers:
                    engine().store(stream, advanced(Sum.of(stream)))

        self.copy, self.add = copy, record_and_add.at(self.scratch.cells[0])
        self._tabulate: Steps = [
            copy,
            self.add,
            swap,
            Sequence(record_and_add, Advance(1)) * ENTRIES,
        ]
        self._read_scalars = [recoder.read.at(lane.cells[0]) for lane in streams]
        self._loop: Steps = [clear, next_digit * recoder.digits]

    def multiply(self) -> Steps:
        """Takes each lane's scalar from the inbox."""
        return [self._read_scalars, self._tabulate, Point(self.scratch.cells[0]), self._loop]

    def multiply_known(self, multiples: list[E]) -> Steps:
        """The same for one lane, with a table made now."""
        table = Array.of(table_words(multiples, self.size))
        return [self._read_scalars, Point(table.cells[0]), self._loop]


class CompactMultiplier(Generic[E]):
    """A `Multiplier` of one lane that takes little code, as it is made of a calculator's steps."""

    def __init__(self, acc: Calculator[E], recoder: Recoder) -> None:
        group, total, addend = acc.group, acc.total, acc.variable()
        self.acc, self.recoder, self.addends = acc, recoder, [addend]
        self.copy, self.add = acc.copy(addend), acc.add(addend)
        self.size, self.streams = len(total.array.numbers), recoder.streams()
        self.scratch = Array(self.size * ENTRIES, total.array.bound)
        window = Array(self.size * ENTRIES, total.array.bound, is_window=True)
        table = Table(group, self.size, window)

        def fetch() -> None:
            """Takes a digit from the last stream, which then becomes the first."""
            *others, last = map(Sum.of, self.streams.numbers)
            addend.set(table.entry(last))
            for number, stream in zip(self.streams.numbers, [advanced(last), *others], strict=True):
                engine().store(number, stream)

        self._fetch = Block(fetch, f"{acc.name} fetch")
        self._record = Block(lambda: store(table.columns, total.get()), f"{acc.name} record")
        self._clear = Block(lambda: total.set(group.start), f"{acc.name} clear")

    def multiply(self) -> Steps:
        """Takes the scalar from the inbox."""
        acc, twice = self.acc, self.acc.variable()
        first, *others = (self._record.at(cell) for cell in self.scratch.cells[:ENTRIES])
        return [
            [self.copy, first, self.add, acc.keep(twice), self.copy],
            [[acc.add(twice), record] for record in others],
            self._loop(self.scratch),
        ]

    def multiply_known(self, multiples: list[E]) -> Steps:
        return self._loop(Array.of(table_words(multiples, self.size)))

    def _loop(self, table: Array) -> Steps:
        """Horner's rule in the endomorphism, which each digit first undoes on the total."""
        acc, maps = self.acc, len(self.streams.numbers) - 1
        add_entry = [self._fetch.at(table.cells[0]), self.add]
        digit = Sequence(add_entry, Sequence(acc.endomorphism(1), add_entry) * maps)
        shift = [acc.double(WIDTH), acc.endomorphism(acc.group.period - maps)]
        return [
            [self.recoder.read.at(self.streams.cells[0]), self._clear, digit],
            Sequence(shift, digit) * (self.recoder.digits - 1),
        ]


def comb(
    group: Group[E], recoder: Recoder, total: Variable[E], normal: Callable[[E], E], size: int
) -> Steps:
    """Multiplies the group's generic element, with a table for every second digit.

    Each stream and tooth has its own sum, so several additions are always under way, and only
    `WIDTH` doublings are left for the end.
    """
    teeth, streams = 2, recoder.streams()
    count, rest = divmod(recoder.digits, teeth)
    assert rest == 0
    bases = accumulate(
        range(count - 1), lambda base, _: group.doubled(base, teeth * WIDTH), initial=group.generic
    )
    words = [table_words(odd_multiples(group, base, normal), size) for base in bases]
    tables = Array.of(word for table in reversed(words) for word in table)
    window = Array(size * ENTRIES, total.array.bound, is_window=True)
    table = Table(group, size, window)
    sums = [[Variable(group.start) for _ in streams.numbers] for _ in range(teeth)]

    @Block
    def clear() -> None:
        for variable in (variable for tooth in sums for variable in tooth):
            variable.set(group.start)

    @Block
    def next_table() -> None:
        for index, number in enumerate(streams.numbers):
            stream = Sum.of(number)
            for digit, tooth in enumerate(sums):
                entry = table.entry(advanced(stream, digit) if digit else stream)
                tooth[index].set(group.add(tooth[index].get(), entry))
            engine().store(number, advanced(stream, teeth))

    @Block
    def gather() -> None:
        parts = [group.combine([variable.get() for variable in tooth]) for tooth in sums]
        total.set(reduce(lambda high, low: group.add(group.doubled(high, WIDTH), low), parts))

    return [
        recoder.read.at(streams.cells[0]),
        clear,
        Point(tables.cells[0]),
        Sequence(next_table, Advance(window.size)) * count,
        gather,
    ]
