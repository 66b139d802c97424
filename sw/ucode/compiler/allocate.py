"""Gives every constant, variable and temporary its register.

Registers 0 and 1 hold 0 and 1. Constants that a pre-adder needs follow them, and the others end at
the last register. Between the two is scratch space, which operations share and wipe.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ucode.compiler.graph import Node
from ucode.compiler.routine import Block
from ucode.compiler.terms import Operand, Term
from ucode.compiler.usage import Usage
from ucode.compiler.words import ONE, ZERO, Array, Cell, CompileError, Word
from ucode.machine import ENGINE

Tenant = Array | Block  # a block stands for its temporaries


def oriented(node: Node) -> Term:
    """The node's term, turned so that operand a is the word that is best kept far away."""

    def remoteness(word: Word) -> int:
        if not isinstance(word, Cell) or word in (ZERO, ONE):
            return 0
        return word.array.size + ENGINE.registers * word.array.is_window + bool(word.array.values)

    x, y, weight = node.term
    if node.digit:
        return node.term
    turns = [Term(x, y, weight), Term(y, x, weight)]
    turns += [
        Term(Operand(a.second, a.first, a.subtract), b, -weight if a.subtract else weight)
        for a, b, _ in turns
        if not a.is_single
    ]
    return max(turns, key=lambda term: remoteness(term.x.first))


@dataclass(frozen=True)
class Allocation:
    start: dict[Tenant, int]
    scratch: range

    def register(self, cell: Cell) -> int:
        return cell.offset + (0 if cell.array.is_window else self.start[cell.array])

    def scratch_end(self, usages: Iterable[Usage]) -> int:
        ends = (self.start[tenant] + _size(tenant) for tenant in _tenants(usages))
        return max(ends, default=self.scratch.start)

    def constants(self) -> dict[int, int]:
        return {
            start + offset: value
            for array, start in self.start.items()
            if isinstance(array, Array)
            for offset, value in enumerate(array.values or ())
        }


def _size(tenant: Tenant) -> int:
    if isinstance(tenant, Array):
        return tenant.size
    return max(tenant.compiled[1].temporary.values(), default=-1) + 1


def _tenants(usages: Iterable[Usage]) -> dict[Tenant, None]:
    tenants: dict[Tenant, None] = {}
    for usage in usages:
        tenants |= {array: None for array in usage.arrays if array.values is None}
        tenants |= dict.fromkeys(usage.blocks)
    return tenants


def allocate(operations: Sequence[Sequence[Usage]]) -> Allocation:
    usages = [usage for operation in operations for usage in operation]
    near: set[Tenant] = {block for usage in usages for block in usage.blocks}
    near |= {
        word.array
        for block in near
        if isinstance(block, Block)
        for node in block.compiled[1].cycle
        for word in oriented(node).words[1:]
        if isinstance(word, Cell)
    }

    start: dict[Tenant, int] = {ZERO.array: 0, ONE.array: 1}
    low, high = len(start), ENGINE.registers
    for array in (array for usage in usages for array in usage.arrays):
        if array.values is None or array in start:
            continue
        if array in near:
            start[array], low = low, low + array.size
        else:
            start[array] = high = high - array.size

    # First fit. Small operations choose first, so that they have little to wipe.
    scopes = sorted(map(_tenants, operations), key=lambda scope: sum(map(_size, scope)))
    tenants = {tenant: None for scope in scopes for tenant in scope}
    for tenant in sorted(tenants, key=lambda t: (t not in near, isinstance(t, Block))):
        taken = sorted(
            (start[other], start[other] + _size(other))
            for scope in scopes
            if tenant in scope
            for other in scope
            if other in start and not (isinstance(tenant, Block) and isinstance(other, Block))
        )
        place = low
        for first, end in taken:
            if first < place + _size(tenant):
                place = max(place, end)
        if place + _size(tenant) > (min(ENGINE.near_registers, high) if tenant in near else high):
            raise CompileError(f"out of {'near ' * (tenant in near)}registers")
        start[tenant] = place
    return Allocation(start, range(low, high))
