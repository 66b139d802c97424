"""Records what a block's Python does as a graph of instructions, proving bounds on the way."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain, repeat

from ucode.compiler.terms import NOTHING, Columns, Operand, Term, columns, terms
from ucode.compiler.words import (
    ONE,
    ZERO,
    Array,
    Cell,
    CompileError,
    Sum,
    Word,
    cells_of,
    constant,
    joined,
)
from ucode.machine import ENGINE

LATENCY = ENGINE.latency


@dataclass(eq=False)
class Node:
    """One instruction, before it has a cycle or registers."""

    op: str
    term: Term = NOTHING
    adds_to: "Node | None" = None  # whose accumulator it continues
    port: str = ""  # the sink of a send or the source of a receive
    digit_bits: int = 0  # of a send to a digit register
    digit: "Node | None" = None  # the send whose digit is added to operand a's address
    home: Cell | None = None  # where the result must go, if not to a temporary
    after: list[tuple["Node", int]] = field(default_factory=list)

    @property
    def needs(self) -> list[tuple["Node", int]]:
        """The nodes that must issue first, and by how many cycles."""
        return [
            *((w.node, LATENCY.register) for w in self.term.words if isinstance(w, Result)),
            *([(self.adds_to, LATENCY.accumulator)] if self.adds_to else []),
            *([(self.digit, LATENCY.digit)] if self.digit else []),
            *self.after,
        ]


@dataclass(eq=False)
class Result(Word):
    node: Node


def move(word: Word) -> Term:
    return Term(Operand(word), Operand(ONE), 1)


class Trace:
    """The block being recorded. Its methods take and give sums, and check that results fit."""

    current: ContextVar["Trace"] = ContextVar("trace")

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.arrival: dict[Node, int] = {}  # the earliest cycle in which each node could issue
        self.known: dict[object, Sum] = {}
        self.last_at_port: dict[str, Node] = {}
        self.effects: list[Node] = []
        self.checks: list[str] = []  # what each of the outbox's first words reports
        self.stored: set[Cell] = set()

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        try:
            self.arrival[node] = max((self.arrival[n] + wait for n, wait in node.needs), default=0)
        except KeyError:
            raise CompileError("a value from another block must pass through a variable") from None
        return node

    def result(self, node: Node, bound: int) -> Sum:
        return Sum.of(Result(bound, node))

    def sums(self, op: str, group: Sequence[list[Term]], start: Node | None = None) -> list[Node]:
        """The last node of each sum. The terms that all the sums share are added only once."""

        def arrival(term: Term) -> int:
            nodes = [word.node for word in term.words if isinstance(word, Result)]
            return max((self.arrival.get(node, 0) for node in nodes), default=-1)

        def added(start: Node | None, part: Counter[Term]) -> Node | None:
            for term in sorted(part.elements(), key=arrival):
                start = self.add(Node("sum", term, start))
            return start

        parts = [Counter(each or [NOTHING]) for each in group]
        if any(sum(abs(t.weight) for t in p.elements()) >= ENGINE.weight_limit for p in parts):
            raise CompileError("a sum has more terms than the accumulator's guard bits hold")
        shared = Counter(parts[0] if len(parts) > 1 else ())
        for part in parts:
            shared &= part
        if shared and shared in parts:  # each sum needs a last term of its own
            shared[max(shared, key=arrival)] -= 1
        trunk = added(start, shared)
        ends = [end for part in parts if (end := added(trunk, part - shared))]
        for end in ends:
            end.op = op
        return ends

    def carried(
        self, op: str, group: Sequence[list[Term]], start: Node | None = None
    ) -> list[Node]:
        """One sum, column by column. Each column's last node carries, apart from the last `op`."""
        nodes = []
        for column in group:
            nodes.append(start := self.sums("carry", [column], start)[0])
        nodes[-1].op = op
        return nodes

    def number(self, nodes: Sequence[Node], bound: int) -> Sum:
        return joined([self.result(node, min(bound, ENGINE.bias)) for node in nodes], bound)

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
            self.known[value.key] = self.wrap(value, _fitting(value.bound, size or value.size))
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
            return _fitting((Sum(products=value.products).bound + linear * modulus) // radix, size)

        fresh = {(v.key, modulus): v for v in values if (v.key, modulus) not in self.known}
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

    def _at_port(self, node: Node, queue: str, wait: int = 1) -> None:
        if earlier := self.last_at_port.get(queue):
            node.after.append((earlier, wait))
            self.arrival[node] = max(self.arrival[node], self.arrival[earlier] + wait)
        self.effects.append(node)
        self.last_at_port[queue] = node

    def _top_bits(self, values: Sequence[Sum], port: str, size: int = 1) -> list[Node]:
        """The lower limbs are signed, so the top one rounds. Taking off their bias truncates."""
        bias = ENGINE.reach(size) % (ENGINE.top_limb << ENGINE.word_bits * (size - 1))
        cuts = [columns(value - constant(bias) * constant(1)) for value in values]
        if size == 1:
            nodes = self.sums("send", [cut[0] for cut in cuts])
        else:
            nodes = [self.carried("send", [cut[n] for n in range(size)])[-1] for cut in cuts]
        for node in nodes:
            node.port = port
        return nodes

    def output(self, words: Sequence[Sum]) -> None:
        """Sends 32 bits of each value to the outbox, from the top limb's place upwards."""
        for node in self._top_bits(words, "outbox"):
            self._at_port(node, "outbox")

    def to_divsteps(self, port: str, value: Sum) -> None:
        """Sends the low bits of `value`."""
        (node,) = self.sums("send", [terms(value * ENGINE.top_limb)])
        node.port = port
        self._at_port(node, "divsteps")

    def receive(self, port: str, bound: int) -> Sum:
        """A number from a port, times the top limb's weight."""
        node = self.add(Node("receive", port=port))
        queue = "inbox" if port == "inbox" else "divsteps"
        self._at_port(node, queue, LATENCY.divsteps if port == "divstepU" else 1)
        return self.result(node, bound * ENGINE.top_limb)

    def digit(self, value: Sum, bits: int) -> Node:
        """The top `bits` bits of `value`, wrapped to the size of its widest word, for `lookup`."""
        (node,) = self._top_bits([value], "digit", value.size)
        node.digit_bits = bits
        return node

    def lookup(self, first: Word, digit: Node, times: Sum | None = None) -> Sum:
        """The number whose registers lie `digit` places after those of `first`, times a word."""
        cells, factor = cells_of(first), (times or constant(1)).emitted
        if any(cell.offset + (1 << digit.digit_bits) > cell.array.size for cell in cells):
            raise CompileError("a digit could reach past the end of its table")
        bound = _fitting(first.bound * factor.bound, len(cells)) if times else first.bound
        nodes = self.carried("low", [[Term(Operand(cell), Operand(factor), 1)] for cell in cells])
        for node in nodes:
            node.digit = digit
            self.arrival[node] = max(self.arrival[node], self.arrival[digit] + LATENCY.digit)
        return self.number(nodes, bound)

    def check(self, fault: str, count: Sum) -> None:
        """Reports `count` to the driver, which refuses the input with `fault` unless it is 0."""
        self.checks.append(fault)
        self.output([count * constant(ENGINE.top_limb)])

    def load(self, number: Word) -> Sum:
        """What one of an array's numbers held when the block began."""
        cells = cells_of(number)
        if not cells[0].array.is_window:
            return Sum.of(number)
        return self.number([self.add(Node("low", move(cell))) for cell in cells], number.bound)

    def store(self, number: Word, value: Sum) -> None:
        """Gives one of an array's numbers a new value. This block still sees the old one."""
        cells = cells_of(number)
        words = self.exact(value, len(cells)).emitted.parts
        if value.bound > number.bound or len(words) > len(cells):
            raise CompileError("a value may exceed its variable's bound")
        for cell, word in zip(cells, chain(words, repeat(ZERO)), strict=False):
            if (cell.array.values and cell not in (ZERO, ONE)) or cell in self.stored:
                raise CompileError("a constant is stored to, or a variable twice")
            self.stored.add(cell)
            if isinstance(word, Result) and word.node.home is None and not cell.array.is_window:
                node = word.node
            else:
                node = self.add(Node("low", move(word)))
            node.home = cell
            self.effects.append(node)

    def live_nodes(self) -> list[Node]:
        live, stack = set(), list(self.effects)
        while stack:
            if (node := stack.pop()) not in live:
                live.add(node)
                stack += [needed for needed, _ in node.needs]
        return [node for node in self.nodes if node in live]

    @classmethod
    def record(cls, body: Callable[[], None]) -> "Trace":
        trace = cls()
        token = cls.current.set(trace)
        try:
            body()
        finally:
            cls.current.reset(token)
        return trace


def _fitting(bound: int, size: int) -> int:
    if bound > ENGINE.largest(min(size, ENGINE.size_for(bound))):
        raise CompileError(f"a value of {bound.bit_length()} bits may not fit its words")
    return bound


def engine() -> Trace:
    """The block being recorded."""
    return Trace.current.get()


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


FLAGS = Array.of([0, 1])


def is_negative(value: Sum) -> Sum:
    """1 or 0."""
    if value.bound > ENGINE.largest(value.size):
        raise CompileError("a value is too large for its sign to be read")
    return engine().lookup(FLAGS.cells[0], engine().digit(value, 1))


def is_odd(value: Sum) -> Sum:
    """1 or 0."""
    lowest_bit = engine().wrap(value * (ENGINE.radix // 2), size=1)
    return engine().lookup(FLAGS.cells[0], engine().digit(lowest_bit, 1))
