"""Straus's sum of multiples, for endomorphisms that cost too much to apply to each table entry."""

from collections.abc import Callable
from functools import reduce

from ucode.algebra.element import E
from ucode.algebra.group import Group
from ucode.compiler.routine import Advance, Block, Loop, Point, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum
from ucode.kernels.digits import Recoder, Table, advanced
from ucode.kernels.variable import Variable, store


def straus(
    group: Group[E],
    recoder: Recoder,
    total: Variable[E],
    images: Callable[[E], list[E]],
    entry: Callable[[E], E],
) -> Steps:
    """Multiplies `total` by a scalar from the inbox, with a table for each of its `images`.

    `entry` puts an element in the form of the group's generic one, which tables hold.
    """
    streams, width, size = recoder.streams(), recoder.width, len(total.array.numbers)
    multiples = [Variable(group.start) for _ in streams.numbers]
    terms = [Variable(group.generic) for _ in multiples]  # what is added next
    entries = 1 << (width - 1)
    scratch, window = (
        Array(len(multiples) * size * entries, total.array.bound, is_window=is_window)
        for is_window in (False, True)
    )
    starts = range(0, window.size, window.size // len(multiples))
    tables = [Table(group, size, window, start, width) for start in starts]

    @Block
    def begin() -> None:
        for multiple, term, image in zip(multiples, terms, images(total.get()), strict=True):
            multiple.set(image)
            term.set(entry(group.double(image)))
        total.set(group.start)

    def record() -> None:
        for multiple, table in zip(multiples, tables, strict=True):
            store(table.columns, entry(multiple.get()))

    @Block
    def record_and_add() -> None:
        record()
        for multiple, term in zip(multiples, terms, strict=True):
            multiple.set(group.add(multiple.get(), term.get()))

    def look_up() -> None:
        for term, table, stream in zip(terms, tables, streams.numbers, strict=True):
            term.set(table.entry(Sum.of(stream)))
            engine().store(stream, advanced(Sum.of(stream), width=width))

    @Loop
    def next_digit() -> None:
        """The terms are summed during the doublings, and the next ones fetched after them."""
        term = reduce(group.add, (term.get() for term in terms))
        total.set(group.add(group.doubled(total.get(), width), term))
        look_up()

    return [
        recoder.read.at(streams.cells[0]),
        begin,
        Point(scratch.cells[0]),
        Sequence(record_and_add, Advance(1)) * (entries - 1),
        Block(record),
        Point(scratch.cells[0]),
        Block(look_up),
        next_digit * recoder.digits,
    ]
