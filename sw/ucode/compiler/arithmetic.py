"""Turns sums into numbers: wrapped, exact, divided or reduced. Each result's bound is proved."""

from collections import Counter
from collections.abc import Sequence

from ucode.compiler.graph import Graph, Node, Result, move
from ucode.compiler.terms import Columns, Operand, Term, columns
from ucode.compiler.words import (
    CompileError,
    Sum,
    constant,
    joined,
)
from ucode.machine import ENGINE


def fitting(bound: int, size: int) -> int:
    if bound > ENGINE.largest(min(size, ENGINE.size_for(bound))):
        raise CompileError(f"a value of {bound.bit_length()} bits may not fit its words")
    return bound


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def _has_room(modulus: int) -> bool:
    """Whether it has two words, and leaves a limb of them free."""
    return ENGINE.size_for(modulus) == ENGINE.size_for(modulus << ENGINE.limb_bits) == 2


def _word_inverse(modulus: int) -> int:
    return centred(pow(ENGINE.radix, -1, modulus), modulus)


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
            total = Sum(products=value.products).bound + linear * modulus
            if _has_room(modulus):
                total += ENGINE.bias * ENGINE.radix * abs(_word_inverse(modulus))
            return fitting(total // radix, size)

        fresh = {(v.key, modulus): v for v in values if (v.key, modulus) not in self.known}
        cuts = [columns(v, lambda weight: centred(weight * radix, modulus)) for v in fresh.values()]
        shares = _has_room(modulus) and len(cuts) > 1
        words = self._share_upper_columns(list(fresh.values()), cuts) if shares else []
        trunk = len(self.nodes)
        lows = self.sums("low", [cut[0] for cut in cuts])
        if words:  # or the sums could hold every accumulator, and leave none for these
            self.nodes[trunk].after.append((words[-1], 1))
        for (key, value), cut, low in zip(fresh.items(), cuts, lows, strict=True):
            self.known[key] = self._reduce(low, cut, modulus, bound(value), drop=size)
        return [self.known[value.key, modulus] for value in values]

    def _share_upper_columns(self, values: list[Sum], cuts: list[Columns]) -> list[Node]:
        """Sums can fork only before their first carry. So what they share above it is added up
        once, into words that each then takes in, if that saves slots."""
        shared = dict(set.intersection(*(set(value.products.items()) for value in values)))
        common = Sum(products={key: shared[key] for key in values[0].products if key in shared})
        own = columns(common)
        lowest = sum(abs(term.weight) for term in own.pop(0, [])) * 2 * ENGINE.radix
        upper = [own[place] for place in range(1, 3)]
        fits = common.bound // ENGINE.radix + lowest <= ENGINE.largest(len(upper))
        is_whole = all(Counter(own[place]) <= Counter(cut[place]) for cut in cuts for place in own)
        if sum(map(len, upper)) <= len(upper) * len(cuts) or not (fits and is_whole):
            return []
        nodes = self.carried("low", upper)
        for place, node in enumerate(nodes, 1):
            word = move(self.result(node, ENGINE.bias).emitted)
            for cut in cuts:
                cut[place] = [*(Counter(cut[place]) - Counter(own[place])).elements(), word]
        return nodes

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
            if place < drop - 1 and _has_room(modulus) and not folds:
                # A word times 1 / R needs no product to find a multiplier.
                last.op = "carry"
                word = self.result(last, ENGINE.bias)
                for offset, column in columns(word * constant(_word_inverse(modulus))).items():
                    cut[place + 1 + offset] += column
                continue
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
