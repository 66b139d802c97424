"""Numbers in and out through the mailboxes, as 32-bit words in their image's byte order."""

from collections.abc import Callable
from functools import cache

from ucode.algebra.element import E
from ucode.algebra.field import Fp, PrimeField
from ucode.compiler.routine import Block, Steps
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, Sum, constant
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE, ByteOrder

WORDS = 8  # mailbox words that one register gives
_PIECE = 4  # registers in one block's transfer


def _places(words: int, byteorder: ByteOrder) -> range:
    return range(words)[:: 1 if byteorder == "little" else -1]


def read_integer(words: int = WORDS, byteorder: ByteOrder = "big") -> Sum:
    total = Sum()
    for place in _places(words, byteorder):
        total += engine().receive("inbox", 1 << 32) * constant(1 << ENGINE.limb_bits + 32 * place)
    return engine().quotient(total, (1 << 32 * words) - 1)


def read_flag() -> Sum:
    """A word that the driver makes 0 or 1."""
    return engine().assume(read_integer(1), bound=1)


def shifted_down(value: Sum, bits: int) -> Sum:
    """`value` / 2^bits, rounded down. `bits` is at most a word's."""
    return engine().rounded(value * (ENGINE.radix >> bits) - constant(1) * ENGINE.bias)


def write_integer(value: Sum, words: int = WORDS, byteorder: ByteOrder = "big") -> None:
    """Writes `value` modulo 2^(32 * words)."""
    pieces = [value]
    while len(pieces) * WORDS < words:
        pieces.append(shifted_down(pieces[-1], 32 * WORDS))
    places = (divmod(place, WORDS) for place in _places(words, byteorder))
    engine().output([pieces[n] * constant(ENGINE.top_limb >> 32 * rest) for n, rest in places])


def check_below(limit: int, *values: Sum) -> None:
    excess = (is_negative(constant(limit - 1) - value) for value in values)
    engine().check("not_canonical", sum(excess, Sum()))


def read_number(field: PrimeField) -> Sum:
    """Any number that has the size of an element."""
    return read_integer(field.mailbox_words, field.byteorder)


def write_number(field: PrimeField, value: Sum) -> None:
    write_integer(value, field.mailbox_words, field.byteorder)


def read_elements(field: PrimeField, count: int) -> list[Fp]:
    """Refuses any that is not below the modulus."""
    values = [read_number(field) for _ in range(count)]
    check_below(field.modulus, *values)
    return [field.from_integer(engine().assume(value, field.modulus)) for value in values]


def write_element(element: Fp) -> None:
    write_number(element.field, element.to_integer())


@cache
def reader(field: PrimeField, count: int) -> Block:
    """Reads `count` elements into its window."""
    window = Array(count, field.bound, is_window=True)

    @Block
    def read() -> None:
        for number, element in zip(window.numbers, read_elements(field, count), strict=True):
            engine().store(number, element.reduced())

    return read


@cache
def writer(field: PrimeField, count: int) -> Block:
    """Writes the `count` elements in its window."""
    window = Array(count, field.bound, is_window=True)

    @Block
    def write() -> None:
        for number in window.numbers:
            write_element(Fp(field, engine().load(number)))

    return write


def _in_pieces(
    block: Callable[[PrimeField, int], Block], variable: Variable[E], count: int
) -> Steps:
    field = variable.field
    piece = min(count, _PIECE // field.size)
    starts = variable.array.cells[: count * field.size : piece * field.size]
    return [block(field, piece).at(cell) for cell in starts]


def read_into(variable: Variable[E], count: int) -> Steps:
    """Reads its first `count` coordinates."""
    return _in_pieces(reader, variable, count)


def write_from(variable: Variable[E], count: int) -> Steps:
    return _in_pieces(writer, variable, count)
