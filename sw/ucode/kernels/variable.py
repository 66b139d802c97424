"""Field elements and points that outlast a block."""

from collections.abc import Iterable
from itertools import chain
from typing import Generic

from ucode.algebra.element import E, Element
from ucode.algebra.field import Fp
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Cell, Word


class Variable(Generic[E]):
    """Registers for an element of the same kind as `like`.

    With a `size` it holds only the first coordinates, and the others stay as in `like`: that is how
    an affine point is kept. It holds a sum of up to `terms` elements without reducing it.
    """

    def __init__(
        self, like: E, size: int | None = None, *, is_window: bool = False, terms: int = 1
    ) -> None:
        self.like, self.field = like, like.coordinates[0].field
        bound = terms * self.field.bound
        self.array = Array(size or len(like.coordinates), bound, is_window=is_window)

    @classmethod
    def constant(cls, value: E, size: int | None = None) -> "Variable[E]":
        variable = cls(value, size)
        words = (variable.field.word_of(a.known) for a in value.coordinates[:size])
        variable.array = Array.of(words, variable.field.bound if variable.field.size > 1 else 0)
        return variable

    @property
    def start(self) -> Cell:
        return self.array.cells[0]

    def get(self) -> E:
        held = (Fp(self.field, engine().load(number)) for number in self.array.numbers)
        return self.like.rebuilt(chain(held, self.like.coordinates[len(self.array.numbers) :]))

    def set(self, value: E) -> None:
        store(self.array.numbers, value)


def store(numbers: Iterable[Word], value: Element) -> None:
    for number, a in zip(numbers, value.settled().coordinates, strict=False):
        if a.sum.word is not number:
            engine().store(number, a.sum if a.sum.bound <= number.bound else a.reduced())
