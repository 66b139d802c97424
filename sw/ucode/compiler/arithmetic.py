"""Turns sums into numbers: wrapped, exact, divided or reduced. Each result's bound is proved."""

from collections.abc import Sequence

from ucode.compiler.folding import fold, has_room
from ucode.compiler.graph import Graph, Node, Result
from ucode.compiler.terms import Columns, Operand, Term, columns
from ucode.compiler.words import Sum, centred, constant, fitting, joined
from ucode.machine import ENGINE


class Arithmetic(Graph):
    def __init__(self) -> None:
        super().__init__()
        self.known: dict[object, Sum] = {}

    def wrap(self, value: Sum, bound: int | None = None, size: int | None = None) -> Sum:
        """`value` modulo R^size. A `bound` is the caller's claim, and is not proved.

        The size is by default what the bound needs, or else that of the widest word in `value`.
        """
        size = size or (value.size if bound is None else ENGINE.size_for(bound))
        cut = columns(value)
        nodes = self.carried("low", [cut[n] for n in range(size)])
        return self.number(nodes, ENGINE.reach(size) if bound is None else bound)

    def assume(self, value: Sum, bound: int) -> Sum:
        """The result `value`, with a bound that the caller has proved by other means."""
        nodes = [part.node for part in value.emitted.parts if isinstance(part, Result)]
        assert len(nodes) == value.size
        return self.number(nodes[: ENGINE.size_for(bound)], bound)

    def exact(self, value: Sum, size: int | None = None) -> Sum:
        """`value` as one number, of at most `size` words or else as many as its widest."""
        if value.word:
            return value
        if value.key not in self.known:
            self.known[value.key] = self.wrap(value, fitting(value.bound, size or value.size))
        return self.known[value.key]

    def quotient(self, multiple: Sum, bound: int, drop: int = 1) -> Sum:
        """`multiple` / R^drop. The caller claims that this is exact, and within `bound`.

        Columns more than two below the cut only cancel what rounding drops, and are left out.
        """
        cut, size, first = columns(multiple), ENGINE.size_for(bound), max(drop - 2, 0)
        if size == 1 and first == 0 and not cut[drop]:
            return self.result(self.carried("high", [cut[n] for n in range(drop)])[-1], bound)
        nodes = self.carried("low", [cut[n] for n in range(first, drop + size)])
        return self.number(nodes[-size:], bound)

    def rounded(self, value: Sum, drop: int = 1) -> Sum:
        """`value` / R^drop, rounded to the nearest give or take a hair: `ENGINE.reach` is added."""
        bound = (value.bound + ENGINE.reach(drop)) >> ENGINE.word_bits * drop
        size = ENGINE.size_for(2 * bound)
        return self.assume(joined(self.wrap(value, size=drop + size).parts[drop:], bound), bound)

    def montgomery(self, values: Sequence[Sum], modulus: int) -> list[Sum]:
        """For each value, a number congruent to its linear part plus its products / R^n, where n is
        the size of the modulus."""
        size = ENGINE.size_for(modulus)
        radix = 1 << ENGINE.word_bits * size

        def bound(value: Sum) -> int:
            linear = sum(word.bound for word in value.linear) + ENGINE.reach(size)
            return fitting((Sum(products=value.products).bound + linear * modulus) // radix, size)

        fresh = {(v.key, modulus): v for v in values if (v.key, modulus) not in self.known}
        if fresh and has_room(modulus):
            self.known |= zip(fresh, fold(self, list(fresh.values()), modulus), strict=True)
            fresh = {}
        cuts = [columns(v, lambda weight: centred(weight * radix, modulus)) for v in fresh.values()]
        lows = self.sums("low", [cut[0] for cut in cuts])
        for (key, value), cut, low in zip(fresh.items(), cuts, lows, strict=True):
            self.known[key] = self._reduce(low, cut, modulus, bound(value), drop=size)
        return [self.known[value.key, modulus] for value in values]

    def divided(self, value: Sum, modulus: int, bound: int) -> Sum:
        """`value` / R modulo `modulus`, whatever their sizes. The caller claims `bound`."""
        cut = columns(value)
        return self._reduce(self.sums("low", [cut[0]])[0], cut, modulus, bound, drop=1)

    def _reduce(self, last: Node, cut: Columns, modulus: int, bound: int, drop: int) -> Sum:
        """Montgomery's reduction, a word at a time, of a sum whose first column ends in `last`."""
        inverse, size = ENGINE.wrap(pow(modulus, -1, ENGINE.radix)), ENGINE.size_for(bound)
        folds = abs(inverse) == 1  # as modulo 2^521 - 1: a word is its own multiplier
        for place in range(drop):
            if place:
                (last,) = self.sums("low", [cut[place]], last)
            multiple = columns(-self._low_times(last, inverse) * constant(modulus))
            if folds:
                last.op = "carry"
            else:
                (last,) = self.sums("carry", [multiple[0]], last)
            for offset in range(1, ENGINE.size_for(modulus)):
                cut[place + offset] += multiple[offset]
        if size == 1 and not (folds or cut[drop]):
            last.op = "high"
            return self.result(last, bound)
        return self.number(self.carried("low", [cut[drop + n] for n in range(size)], last), bound)

    def _low_times(self, low: Node, factor: int) -> Sum:
        """The word that `low` gives, times `factor` modulo R."""
        word = self.result(low, ENGINE.bias)
        if abs(factor) == 1:
            return word * factor
        x, y, weight = low.term
        for known, other in () if low.adds_to else ((x, y), (y, x)):
            # A product with a constant need not be waited for, which saves a pass.
            if known.is_single and (value := known.first.value) is not None:
                low.op = "sum"
                scaled = constant(ENGINE.wrap(value * factor * weight)).emitted
                node = self.add(Node("low", Term(other, Operand(scaled), 1)))
                return self.result(node, ENGINE.bias)
        return self.wrap(word * constant(factor))
