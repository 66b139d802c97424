"""List scheduling of one block, which also hands out accumulators and digit registers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random

from ucode.compiler.graph import LATENCY, Node, Result, move
from ucode.compiler.words import Cell, CompileError
from ucode.machine import ENGINE

SEARCH_STEPS = 100


@dataclass
class Schedule:
    cycle: dict[Node, int] = field(default_factory=dict)  # in order of issue
    accumulator: dict[Node, int] = field(default_factory=dict)
    digit: dict[Node, int] = field(default_factory=dict)
    home: dict[Node, Cell] = field(default_factory=dict)
    temporary: dict[Node, int] = field(default_factory=dict)  # of the results that have no home

    @property
    def length(self) -> int:
        return max(self.cycle.values()) + 1

    @property
    def landings(self) -> dict[Cell, int]:
        """The cycle from which each variable's new value can be read."""
        return {cell: self.cycle[node] + LATENCY.register for node, cell in self.home.items()}

    @property
    def period(self) -> int:
        """The fewest cycles from one start of the block to the next, when it is repeated."""
        landings = self.landings
        waits = (
            landings.get(c, 0) - cycle for n, cycle in self.cycle.items() for c in cells_read(n)
        )
        return max(self.length + LATENCY.jump, *waits)


def cells_read(node: Node) -> list[Cell]:
    cells = [word for word in node.term.words if isinstance(word, Cell)]
    if node.digit:
        first = cells[0]
        cells += first.array.cells[first.offset : first.offset + (1 << node.digit.digit_bits)]
    return cells


class Scheduler:
    """Each cycle, issues the ready node that has the longest way to go to the block's end."""

    def __init__(self, nodes: list[Node], bias: list[float], ready: Mapping[Cell, int]) -> None:
        """`bias` adds to each node's urgency. `ready` says when a variable can first be read."""
        self.out = Schedule(home={node: node.home for node in nodes if node.home})
        self.free_accumulators = list(range(ENGINE.accumulators - 1, 0, -1))
        self.free_digits = list(range(ENGINE.digits - 1, -1, -1))
        self.branches = Counter(node.adds_to for node in nodes)
        self.lookups = Counter(node.digit for node in nodes)
        self.readers: defaultdict[Cell, set[Node]] = defaultdict(set)
        self.dependants: defaultdict[Node, list[tuple[Node, int]]] = defaultdict(list)
        self.missing: Counter[Node] = Counter()
        self.earliest: Counter[Node] = Counter()
        self.urgency: dict[Node, float] = {}

        needs = {node: node.needs for node in nodes}
        for node in reversed(nodes):
            ways = (self.urgency[later] + wait for later, wait in self.dependants[node])
            self.urgency[node] = max(ways, default=0)
            for needed, wait in needs[node]:
                self._depend(node, needed, wait)
            for cell in cells_read(node):
                self.readers[cell].add(node)
                self.earliest[node] = max(self.earliest[node], ready.get(cell, 0))
        for node, extra in zip(nodes, bias, strict=True):
            self.urgency[node] += extra
        self._gate_sums(nodes)
        self.candidates = [node for node in nodes if not self.missing[node]]

    def _depend(self, node: Node, needed: Node, wait: int) -> None:
        self.dependants[needed].append((node, wait))
        self.missing[node] += 1

    def _gate_sums(self, nodes: list[Node]) -> None:
        """A sum takes an accumulator only when all its operands are under way, so it can finish."""
        root: dict[Node, Node] = {}
        emitting: set[Node] = set()  # what follows these may depend on the sum's own words
        for node in nodes:
            root[node] = root[node.adds_to] if node.adds_to else node
            if node.op != "sum" or node.adds_to in emitting:
                emitting.add(node)
            if node.adds_to and node.adds_to not in emitting:
                for needed, _ in node.needs:
                    if root[needed] is not root[node]:
                        self._depend(root[node], needed, 1)

    def _takes_accumulator(self, node: Node) -> bool:
        inherits = node.adds_to is not None and self.branches[node.adds_to] == 1
        return self.branches[node] > 0 and not inherits

    def _has_room(self, node: Node) -> bool:
        if node.digit_bits and not self.free_digits:
            return False
        # The last accumulator is kept for a sum that forks, which would otherwise wait for ever.
        spare = 0 if node.adds_to else 1
        return not self._takes_accumulator(node) or len(self.free_accumulators) > spare

    def _overwrites(self, node: Node) -> bool:
        """Would it destroy an old value that is still to be read?"""
        return node in self.out.home and bool(self.readers[self.out.home[node]] - {node})

    def _store_later(self, node: Node) -> None:
        """Sends a result to a temporary, and moves it home afterwards."""
        home = self.out.home.pop(node)
        later = Node("low", move(Result(home.bound, node)))
        self.out.home[later] = home
        self.urgency[later] = 0
        self._depend(later, node, LATENCY.register)

    def _holds_others_up(self, node: Node) -> bool:
        """Does anything wait for its result, its accumulator, or a variable that it reads?"""
        blocked = {self.out.home.get(other) for other in self.candidates if other is not node}
        return bool(
            self.dependants[node]
            or (node.adds_to and len(self.free_accumulators) < 2)
            or blocked.intersection(cells_read(node))
        )

    def _choose(self, cycle: int) -> Node | None:
        ready = [n for n in self.candidates if self.earliest[n] <= cycle and self._has_room(n)]
        if free := [node for node in ready if not self._overwrites(node)]:
            return max(free, key=self.urgency.__getitem__)
        for node in sorted(ready, key=self.urgency.__getitem__, reverse=True):
            if node.home and not node.home.array.is_window and self._holds_others_up(node):
                self._store_later(node)
                return node
        if all(self.earliest[node] <= cycle for node in self.candidates):
            raise CompileError("the block needs more accumulators or digits than the engine has")
        return None

    def _issue(self, node: Node, cycle: int) -> None:
        out = self.out
        out.cycle[node] = cycle
        self.candidates.remove(node)
        if node.adds_to:
            self.branches[node.adds_to] -= 1
            if not self.branches[node.adds_to]:
                self.free_accumulators.append(out.accumulator[node.adds_to])
        if self.branches[node]:
            out.accumulator[node] = self.free_accumulators.pop()
        if node.digit:
            self.lookups[node.digit] -= 1
            if not self.lookups[node.digit]:
                self.free_digits.append(out.digit[node.digit])
        if node.digit_bits:
            out.digit[node] = self.free_digits.pop()
        for cell in cells_read(node):
            self.readers[cell].discard(node)
        for later, wait in self.dependants[node]:
            self.earliest[later] = max(self.earliest[later], cycle + wait)
            self.missing[later] -= 1
            if not self.missing[later]:
                self.candidates.append(later)

    def run(self) -> Schedule:
        for cycle in count():
            if not self.candidates:
                break
            if node := self._choose(cycle):
                self._issue(node, cycle)
        first = min(self.out.cycle.values())
        self.out.cycle = {node: cycle - first for node, cycle in self.out.cycle.items()}
        return self.out


def _allocate_temporaries(out: Schedule) -> None:
    """Linear scan, lowest register first, so that there are few to wipe."""
    order, temporary = list(out.cycle), out.temporary
    last_use = {node: node for node in order}
    for node in order:
        last_use |= {word.node: node for word in node.term.words if isinstance(word, Result)}
    held: dict[int, Node] = {}
    for node in order:
        held = {register: owner for register, owner in held.items() if last_use[owner] is not node}
        if node.op in ("low", "carry", "high", "receive") and node not in out.home:
            temporary[node] = next(register for register in count() if register not in held)
            if last_use[node] is not node:
                held[temporary[node]] = node


def schedule(nodes: list[Node], *, loops: bool) -> Schedule:
    """A loop is worth a search: stretches of it are made more or less urgent at random, and the
    end of one round overlaps the start of the next."""
    random, bias = Random(0), [0.0] * len(nodes)
    best = Scheduler(nodes, bias, {}).run()
    for _ in range(SEARCH_STEPS if loops else 0):
        start, change = random.randrange(len(nodes)), random.gauss(0, LATENCY.register)
        stretch = range(start, start + random.randrange(4, 40))
        changed = [old + change * (index in stretch) for index, old in enumerate(bias)]
        period = best.length + LATENCY.jump
        ready = {cell: cycle - period for cell, cycle in best.landings.items()}
        attempt = Scheduler(nodes, changed, ready).run()
        if attempt.period <= best.period:
            best, bias = attempt, changed
    _allocate_temporaries(best)
    return best
