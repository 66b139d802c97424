"""Records what a block's Python does: its arithmetic, and its use of variables and ports."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from itertools import chain, repeat

from ucode.compiler.arithmetic import Arithmetic
from ucode.compiler.graph import LATENCY, Node, Result, move
from ucode.compiler.terms import Operand, Term, columns, terms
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
    fitting,
)
from ucode.machine import ENGINE


class Trace(Arithmetic):
    """The block being recorded. Its methods take and give sums, and check that results fit."""

    current: ContextVar["Trace"] = ContextVar("trace")

    def __init__(self) -> None:
        super().__init__()
        self.last_at_port: dict[str, Node] = {}
        self.effects: list[Node] = []
        self.checks: list[str] = []  # what each of the outbox's first words reports
        self.stored: set[Cell] = set()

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
        cells, factor = cells_of(first), (constant(1) if times is None else times).emitted
        if any(cell.offset + (1 << digit.digit_bits) > cell.array.size for cell in cells):
            raise CompileError("a digit could reach past the end of its table")
        bound = first.bound if times is None else fitting(first.bound * factor.bound, len(cells))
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


def engine() -> Trace:
    """The block being recorded."""
    return Trace.current.get()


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
