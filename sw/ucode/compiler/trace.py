"""Records what a block's Python does as a graph of instructions, proving bounds on the way."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field

from ucode.compiler.terms import NOTHING, Operand, Term, terms
from ucode.compiler.words import ONE, ZERO, Array, Cell, CompileError, Sum, Word, constant
from ucode.machine import ENGINE

LATENCY = ENGINE.latency
LARGEST_WORD = ENGINE.radix - ENGINE.bias - 1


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

    def sums(self, op: str, group: Sequence[list[Term]]) -> list[Node]:
        """The last node of each sum. The terms that all the sums share are added only once."""

        def arrival(term: Term) -> int:
            nodes = [word.node for word in term.words if isinstance(word, Result)]
            return max((self.arrival.get(node, 0) for node in nodes), default=-1)

        def chain(start: Node | None, part: Counter[Term]) -> Node | None:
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
        trunk = chain(None, shared)
        ends = [end for part in parts if (end := chain(trunk, part - shared))]
        for end in ends:
            end.op = op
        return ends

    def wrap(self, value: Sum, bound: int = ENGINE.bias) -> Sum:
        """`value` modulo R. A smaller `bound` is the caller's claim, and is not proved."""
        return self.result(self.sums("low", [terms(value)])[0], bound)

    def assume(self, value: Sum, bound: int) -> Sum:
        """The result `value`, with a bound that the caller has proved by other means."""
        assert isinstance(value.word, Result)
        return self.result(value.word.node, bound)

    def exact(self, value: Sum) -> Sum:
        """`value` as one word."""
        if value.word:
            return value
        if value.bound > LARGEST_WORD:
            raise CompileError(f"a value of {value.bound.bit_length()} bits may not fit a word")
        if value.key not in self.known:
            self.known[value.key] = self.wrap(value, value.bound)
        return self.known[value.key]

    def quotient(self, multiple: Sum, bound: int) -> Sum:
        """`multiple` / R. The caller claims that this is exact, and within `bound`."""
        return self.result(self.sums("high", [terms(multiple)])[0], bound)

    def rounded(self, value: Sum) -> Sum:
        """`value` / R, rounded to a nearest word."""
        low = self.sums("low", [terms(value)])[0]
        return self._divided(low, move(Result(ENGINE.bias, low)), value.bound + ENGINE.bias)

    def montgomery(self, values: Sequence[Sum], modulus: int) -> list[Sum]:
        """For each value, a word congruent to its linear part plus its products / R."""

        def unit(weight: int) -> int:
            return centred(weight * ENGINE.radix, modulus)

        fresh = {(v.key, modulus): v for v in values if (v.key, modulus) not in self.known}
        group = [terms(value, unit) for value in fresh.values()]
        inverse = constant(ENGINE.wrap(pow(modulus, -1, ENGINE.radix)))
        for (key, value), low in zip(fresh.items(), self.sums("low", group), strict=True):
            multiple = self.wrap(self.result(low, ENGINE.bias) * inverse) * constant(modulus)
            linear = sum(word.bound for word in value.linear) * modulus
            bound = Sum(products=value.products).bound + linear + multiple.bound
            self.known[key] = self._divided(low, terms(multiple)[0], bound)
        return [self.known[value.key, modulus] for value in values]

    def _divided(self, low: Node, remainder: Term, bound: int) -> Sum:
        if bound // ENGINE.radix > LARGEST_WORD:
            raise CompileError(f"a sum of {bound.bit_length()} bits may not fit an accumulator")
        high = self.add(Node("high", remainder._replace(weight=-1), low))
        return self.result(high, bound // ENGINE.radix)

    def _at_port(self, node: Node, queue: str, wait: int = 1) -> None:
        if earlier := self.last_at_port.get(queue):
            node.after.append((earlier, wait))
            self.arrival[node] = max(self.arrival[node], self.arrival[earlier] + wait)
        self.effects.append(node)
        self.last_at_port[queue] = node

    def _top_bits(self, values: Sequence[Sum], port: str) -> list[Node]:
        """The lower limbs are signed, so the top one rounds. Taking off their bias truncates."""
        bias = constant(ENGINE.bias % ENGINE.top_limb) * constant(1)
        nodes = self.sums("send", [terms(value - bias) for value in values])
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
        """The top `bits` bits of `value` modulo R, for `lookup`."""
        (node,) = self._top_bits([value], "digit")
        node.digit_bits = bits
        return node

    def lookup(self, first: Cell, digit: Node, times: Sum | None = None) -> Sum:
        """The register `digit` places after `first`, times a word. Any digit takes one slot."""
        entries, factor = 1 << digit.digit_bits, (times or constant(1)).word
        if first.offset + entries > first.array.size:
            raise CompileError("a digit could reach past the end of its table")
        if factor is None or first.bound * factor.bound > LARGEST_WORD:
            raise CompileError("a table entry's factor must be one word, and their product fit one")
        node = Node("low", Term(Operand(first), Operand(factor), 1), digit=digit)
        return self.result(self.add(node), first.bound * factor.bound)

    def check(self, fault: str, count: Sum) -> None:
        """Reports `count` to the driver, which refuses the input with `fault` unless it is 0."""
        self.checks.append(fault)
        self.output([count * constant(ENGINE.top_limb)])

    def load(self, cell: Cell) -> Sum:
        if not cell.array.is_window:
            return Sum.of(cell)
        return self.result(self.add(Node("low", move(cell))), cell.bound)

    def store(self, cell: Cell, value: Sum) -> None:
        """Gives `cell` a new value for later blocks. This block still sees the old one."""
        if value.bound > cell.bound:
            raise CompileError("a value may exceed its variable's bound")
        if (cell.array.values and cell not in (ZERO, ONE)) or cell in self.stored:
            raise CompileError("a constant is stored to, or a variable twice")
        self.stored.add(cell)
        word = self.exact(value).word
        assert word is not None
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


def engine() -> Trace:
    """The block being recorded."""
    return Trace.current.get()


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


FLAGS = Array.of([0, 1])


def is_negative(value: Sum) -> Sum:
    """1 or 0."""
    if value.bound > LARGEST_WORD:
        raise CompileError("a value is too large for its sign to be read")
    return engine().lookup(FLAGS.cells[0], engine().digit(value, 1))
