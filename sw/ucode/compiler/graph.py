"""A block as a graph of instructions, before they have cycles or registers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ucode.compiler.terms import NOTHING, Operand, Term
from ucode.compiler.words import (
    ONE,
    Cell,
    CompileError,
    Sum,
    Word,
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


class Graph:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.arrival: dict[Node, int] = {}  # the earliest cycle in which each node could issue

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
