"""The kernels that fill the constant registers from the inbox, starting from nothing at all."""

from ucode.compiler.allocate import Allocation
from ucode.compiler.routine import Advance, Block, Point, Sequence
from ucode.compiler.trace import engine
from ucode.compiler.usage import Usage
from ucode.compiler.words import ONE, ZERO, Array, CompileError, Sum
from ucode.machine import ENGINE

BATCH = 16  # constants a run
WHOLE = ENGINE.word_bits // 32  # mailbox words in a constant, besides one for its top few bits
TOP_BIT = ENGINE.top_limb.bit_length() - 1

# The powers of two that `_begin` can receive, since they are no lower than the top limb.
_SEEDS = (TOP_BIT, TOP_BIT + 1, 32 * WHOLE, ENGINE.limb_bits + 32 * (WHOLE - 1))
SEED_WORDS = [1 << (exponent - TOP_BIT) for exponent in _SEEDS]

_places = Array(WHOLE + 1, ENGINE.bias)  # what moves each received word to its place
_target = Array(1, ENGINE.bias, is_window=True)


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


def usage() -> dict[str, Usage]:
    anywhere = Array(BATCH, ENGINE.bias)  # stands in for the constants, and needs no registers
    loading = Usage.of(Sequence(Point(anywhere.cells[0]), NEXT))
    del loading.arrays[anywhere]
    return {"load_begin": Usage.of(BEGIN), "load_next": loading, "wipe": Usage()}


def constants(allocation: Allocation) -> tuple[int, list[int]]:
    """The first register to load, and the inbox words for it and those after it.

    The pointer wraps, so the constants are one run. Padding falls on the top of scratch space.
    """
    scratch, values = allocation.scratch, allocation.constants()
    first = scratch.stop - (len(scratch) - ENGINE.registers) % BATCH
    if first < allocation.scratch_end(usage().values()):
        raise CompileError("out of registers")
    return first, [
        values.get(register, 0) % ENGINE.radix >> 32 * index & 0xFFFF_FFFF
        for register in (*range(first, ENGINE.registers), *range(scratch.start))
        for index in range(WHOLE + 1)
    ]


def runs(words: list[int]) -> list[tuple[str, list[int]]]:
    """The kernels that load the constants, each with its input."""
    size = BATCH * (WHOLE + 1)
    batches = (words[start : start + size] for start in range(0, len(words), size))
    return [("load_begin", SEED_WORDS), *(("load_next", batch) for batch in batches), ("wipe", [])]
