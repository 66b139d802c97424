"""Groups, written additively: all that scalar multiplication needs to know."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Generic

from ucode.algebra.element import E
from ucode.algebra.lattice import Lattice


@dataclass(frozen=True)
class Group(Generic[E]):
    generic: E  # any known element whose coordinates are not zero by chance
    start: E  # the identity, in the form that `double` works on
    add: Callable[[E, E], E]  # its result has the form of its first operand
    double: Callable[[E], E]
    negate: Callable[[E], E]
    endomorphism: Callable[[E, int], E] = lambda element, _: element  # applied that many times
    lattice: Lattice | None = None  # of that endomorphism
    period: int = 1  # applied this often, it changes nothing

    def doubled(self, element: E, times: int) -> E:
        return reduce(lambda a, _: self.double(a), range(times), element)

    def combine(self, parts: list[E]) -> E:
        """The sum of endomorphism^i(parts[i]), as a balanced tree."""
        if len(parts) == 1:
            return parts[0]
        half = len(parts) // 2
        upper = self.endomorphism(self.combine(parts[half:]), half)
        return self.add(self.combine(parts[:half]), upper)

    @property
    def flips(self) -> list[bool]:
        """Which coordinates change sign in a negation."""
        pairs = zip(self.generic.coordinates, self.negate(self.generic).coordinates, strict=True)
        return [a.known != b.known for a, b in pairs]
