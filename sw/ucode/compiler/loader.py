"""The kernels that fill the constant registers from the inbox, starting from nothing at all."""

from ucode.compiler.routine import Advance, Block, Sequence
from ucode.compiler.trace import engine
from ucode.compiler.words import ONE, ZERO, Array, Sum
from ucode.machine import ENGINE

BATCH = 16  # constants a run
WHOLE = ENGINE.word_bits // 32  # mailbox words in a constant, besides one for its top few bits
TOP_BIT = ENGINE.top_limb.bit_length() - 1

# The powers of two that `_begin` can receive, since they are no lower than the top limb.
_SEEDS = (TOP_BIT, TOP_BIT + 1, 32 * WHOLE, ENGINE.limb_bits + 32 * (WHOLE - 1))
SEED_WORDS = [1 << (exponent - TOP_BIT) for exponent in _SEEDS]

_places = Array(WHOLE + 1, ENGINE.bias)  # what moves each received word to its place
_target = Array(1, ENGINE.bias, is_window=True)


def words_of(value: int) -> list[int]:
    return [value % ENGINE.radix >> 32 * index & 0xFFFF_FFFF for index in range(WHOLE + 1)]


@Block
def _zero() -> None:
    engine().store(ZERO, engine().wrap(Sum(), bound=0))


@Block
def _begin() -> None:
    top_limb, one_word_down, top_word, place = (engine().receive("inbox", 1 << 26) for _ in _SEEDS)
    for cell in reversed(_places.cells[1:WHOLE]):
        engine().store(cell, place)
        place = engine().quotient(place * one_word_down, ENGINE.bias)
    engine().store(_places.cells[0], place)
    engine().store(_places.cells[WHOLE], engine().quotient(place * top_word, ENGINE.bias))
    engine().store(ONE, engine().quotient(place * top_limb, bound=1))


@Block
def _load() -> None:
    *lower, top = (engine().receive("inbox", 1 << 32) * Sum.of(cell) for cell in _places.cells)
    value = engine().quotient(sum(lower, Sum()), 1 << 32 * WHOLE) + top
    engine().store(_target.cells[0], engine().wrap(value))


BEGIN = Sequence(_zero, _begin)
NEXT = Sequence(Sequence(_load, Advance(1)) * BATCH)
