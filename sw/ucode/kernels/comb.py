"""Lim and Lee's comb with signed bits, for a fixed base: few additions, and fewer doublings.

The scalar's bits stand for 1 or -1, and are cut into rows. A comb takes one bit from each of
`TEETH` rows as a digit, and its table holds every sum that those can make.
"""

from collections.abc import Callable
from functools import reduce
from itertools import accumulate

from ucode.algebra.element import E
from ucode.algebra.field import PrimeField
from ucode.algebra.group import Group
from ucode.compiler.routine import Block, Loop, Repeat, Steps
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.digits import Recoder, Table, advanced, table_words
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE

TEETH = 5
_PIECE = 5  # bits of a row that one lookup spreads out
_SPREAD = Array.of(int(f"{bits:b}", 1 << TEETH) for bits in range(1 << _PIECE))


def _spread(row: Sum, columns: int) -> Sum:
    """The top `columns` bits of `row`, each made a digit of its own at the top of a word."""
    digits = Sum()
    for start in range(0, columns, _PIECE):
        bits = min(_PIECE, columns - start)
        piece = engine().lookup(_SPREAD.cells[0], engine().digit(row * constant(1 << start), bits))
        digits += piece * constant(ENGINE.radix >> TEETH * (start + bits))
    return engine().wrap(digits)


def _transposed(rows: Sum, columns: int) -> Sum:
    """A stream with a digit for each column of the top `TEETH` rows."""
    spread = (_spread(advanced(rows, n, columns) if n else rows, columns) for n in range(TEETH))
    weighted = (digits * constant(1 << (TEETH - 1 - n)) for n, digits in enumerate(spread))
    return engine().wrap(sum(weighted, constant(1)))


def _signed_sums(group: Group[E], teeth: list[E]) -> list[E]:
    """The first tooth plus or minus each of the others, in the order of their digits."""
    sums = teeth[:1]
    for tooth in teeth[1:]:
        sums = [group.add(total, term) for total in sums for term in (group.negate(tooth), tooth)]
    return sums


def signed_comb(
    group: Group[E],
    scalars: PrimeField,
    total: Variable[E],
    normal: Callable[[E], E],
    size: int,
    combs: int,
) -> tuple[Steps, Repeat]:
    """Multiplies the group's generic element by a scalar from the inbox.

    Tables hold `size` coordinates of each entry's `normal` form.
    """
    recoder = Recoder(scalars, step=combs * TEETH, width=1)
    columns, bits = recoder.digits // (combs * TEETH), recoder.streams()
    assert columns * TEETH < ENGINE.word_bits
    streams = Array(combs, ENGINE.bias)
    teeth = accumulate(
        range(combs * TEETH - 1),
        lambda tooth, _: group.doubled(tooth, columns),
        initial=group.generic,
    )
    highest_first = list(teeth)[::-1]
    tables = []
    for comb in range(combs):
        sums = _signed_sums(group, highest_first[comb * TEETH :][:TEETH])
        words = Array.of(table_words(map(normal, sums), size))
        tables.append(Table(group, size, words, width=TEETH))

    @Block
    def transpose() -> None:
        rows = Sum.of(bits.numbers[0])
        for stream in streams.cells:
            engine().store(stream, _transposed(rows, columns))
            rows = advanced(rows, columns, TEETH)
        total.set(group.start)

    @Loop
    def next_column() -> None:
        """Two chains of additions fill each other's gaps."""
        lanes = zip(tables, streams.cells, strict=True)
        entries = [table.entry(Sum.of(stream)) for table, stream in lanes]
        first = reduce(group.add, entries[: combs // 2], group.double(total.get()))
        total.set(group.add(first, reduce(group.add, entries[combs // 2 :])))
        for stream in streams.cells:
            engine().store(stream, advanced(Sum.of(stream), width=TEETH))

    return [recoder.read.at(bits.cells[0]), transpose], next_column * columns
