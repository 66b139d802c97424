"""Follows an operation's control flow to find what it touches, and checks its windows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from ucode.compiler.routine import Advance, Block, Loop, Point, Sequence
from ucode.compiler.schedule import cells_read
from ucode.compiler.words import Array, Cell, CompileError
from ucode.machine import ENGINE


@cache
def accesses(block: Block) -> dict[Cell, bool]:
    """The cells that a block reads or writes, and for each whether it writes it."""
    schedule = block.compiled[1]
    read = dict.fromkeys((cell for node in schedule.cycle for cell in cells_read(node)), False)
    return read | dict.fromkeys(schedule.home.values(), True)


def _through_window(block: Block, target: Cell | None, offset: int) -> Iterator[Array]:
    for cell, writes in accesses(block).items():
        if not cell.array.is_window:
            continue
        if target is None or not 0 <= target.offset + offset + cell.offset < target.array.size:
            raise CompileError(f"{block.name}: its window lies outside the array pointed to")
        actual = target.array.cells[target.offset + offset + cell.offset]
        if cell.bound > actual.bound if writes else actual.bound > cell.bound:
            raise CompileError(f"{block.name}: a value may exceed its bound through the window")
        if writes and actual.array.values:
            raise CompileError(f"{block.name}: it stores to a constant through its window")
        if writes and isinstance(block, Loop):
            raise CompileError(f"{block.name}: a loop cannot write through its window")
        if actual in accesses(block) and (writes or accesses(block)[actual]):
            raise CompileError(f"{block.name}: its window overlaps a variable that it names")
        yield actual.array


@dataclass
class Usage:
    """Dictionaries serve as ordered sets here, so that every build is the same."""

    blocks: dict[Block, None] = field(default_factory=dict)
    arrays: dict[Array, None] = field(default_factory=dict)
    inputs: int = 0  # words
    checks: list[str] = field(default_factory=list)  # what the first output words report
    outputs: int = 0  # words, checks included

    @classmethod
    def of(cls, kernel: Sequence) -> "Usage":
        usage, target, offset = cls(), None, 0
        for step in kernel.unrolled():
            if isinstance(step, Point):
                target, offset = step.cell, 0
            elif isinstance(step, Advance):
                offset += step.registers
            else:
                usage.arrays |= dict.fromkeys(_through_window(step, target, offset))
                usage._add(step)
        if max(usage.inputs, usage.outputs) > ENGINE.mailbox_words:
            raise CompileError("a kernel's input or output does not fit the mailbox")
        return usage

    def _add(self, block: Block) -> None:
        trace = block.compiled[0]
        if trace.checks and self.outputs > len(self.checks):
            raise CompileError(f"{block.name}: checks must come before results")
        self.checks += trace.checks
        ports = Counter(node.port for node in set(trace.effects))
        self.inputs += ports["inbox"]
        self.outputs += ports["outbox"]
        if block not in self.blocks:
            self.blocks[block] = None
            self.arrays |= {c.array: None for c in accesses(block) if not c.array.is_window}
