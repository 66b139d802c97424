"""Montgomery's ladder: one doubling and one addition for every bit, whatever its value."""

from typing import Generic

from ucode.algebra.element import F
from ucode.algebra.kummer import Point
from ucode.compiler.routine import Block, Loop, Sequence
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum
from ucode.kernels.variable import Variable
from ucode.machine import ENGINE

_DIFFER = Array.of([0, 1, 1, 0])


class Ladder(Generic[F]):
    """Multiplies the point with the u in `base` by the scalar given to `begin`, into `product`.

    Nothing is swapped. Each step leaves a double and a sum, and the next step doubles the sum if
    its bit differs from the last, and otherwise the double.
    """

    def __init__(self, like: Point[F], bits: int) -> None:
        self.bits, self._size = bits, ENGINE.size_for(2 << bits)
        self.base, self.product = Variable(like.x), Variable(like)
        self._double, self._sum = Variable(like), Variable(like)
        (self._rest,) = Array(1, ENGINE.reach(self._size)).numbers  # the last bit, then the others
        (self._differs,) = Array(1, 1).numbers
        self._step, self._end = Loop(self._climb), Block(lambda: self.product.set(self._chosen()))

    def begin(self, scalar: Sum) -> None:
        """Starts from infinity and the base, so that leading zeros do no harm."""
        like, u = self.product.like, self.base.get()
        self._double.set(like.of(u.embed(1), u.embed(0)))
        self._sum.set(like.of(u, u.embed(1)))
        shift = 1 << ENGINE.word_bits * self._size - self.bits - 1
        self._advance(engine().wrap(scalar * shift, size=self._size))

    def run(self, doublings: int = 0) -> Sequence:
        """With `doublings`, the scalar has that many more zeros at its end."""
        return Sequence(self._step * (self.bits + doublings), self._end)

    def _advance(self, rest: Sum) -> None:
        engine().store(self._differs, engine().lookup(_DIFFER.cells[0], engine().digit(rest, 2)))
        engine().store(self._rest, engine().wrap(2 * rest))

    def _chosen(self) -> Point[F]:
        pairs = zip(self._double.get().coordinates, self._sum.get().coordinates, strict=True)
        return self.product.like.rebuilt(a.replaced(b, Sum.of(self._differs)) for a, b in pairs)

    def _climb(self) -> None:
        self._double.set(self._chosen().doubled())
        self._sum.set(self._double.get().added(self._sum.get(), self.base.get()))
        self._advance(Sum.of(self._rest))
