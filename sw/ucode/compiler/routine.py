"""Straight-line blocks, and the routines and operations that are built of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ucode.compiler.schedule import Schedule, schedule
from ucode.compiler.trace import Trace
from ucode.compiler.words import Cell, CompileError


class Routine:
    """Code that can be called."""

    def at(self, cell: Cell) -> list["Step"]:
        """Calls this with its windows on the registers from `cell` up."""
        return [Point(cell), self]

    def __mul__(self, times: int) -> "Repeat":
        return Repeat(self, times)


class Block(Routine):
    """A Python function, traced and scheduled once. Use it as a decorator."""

    def __init__(self, body: Callable[[], None], name: str = "") -> None:
        self.body = body
        self.name = name or body.__qualname__.replace(".<locals>", "").replace(".__init__", "")

    @cached_property
    def compiled(self) -> tuple[Trace, Schedule]:
        try:
            trace = Trace.record(self.body)
            return trace, schedule(trace.live_nodes(), loops=isinstance(self, Loop))
        except CompileError as error:
            raise CompileError(f"{self.name}: {error}") from error


class Loop(Block):
    """A block that is scheduled to follow itself closely. Its windows are only read."""


@dataclass(frozen=True)
class Repeat:
    routine: Routine
    times: int


@dataclass(frozen=True)
class Point:
    """Sets the pointer, which says where windows lie."""

    cell: Cell


@dataclass(frozen=True)
class Advance:
    """Moves the pointer on."""

    registers: int


Step = Routine | Repeat | Point | Advance
Steps = Step | Iterable["Steps"]


def _flattened(steps: Steps) -> Iterator[Step]:
    if isinstance(steps, Iterable):
        for inner in steps:
            yield from _flattened(inner)
    elif not (isinstance(steps, Repeat) and steps.times == 0):
        yield steps


class Sequence(Routine):
    """Steps in order. There is no way to branch, so time cannot depend on data."""

    def __init__(self, *steps: Steps) -> None:
        self.steps = list(_flattened(steps))

    def unrolled(self) -> Iterator[Block | Point | Advance]:
        """Every step that a run takes."""
        for step in self.steps:
            inner, times = (step.routine, step.times) if isinstance(step, Repeat) else (step, 1)
            for _ in range(times):
                if isinstance(inner, Sequence):
                    yield from inner.unrolled()
                else:
                    assert isinstance(inner, Block | Point | Advance)
                    yield inner


class Unfinished(Sequence):
    """A kernel that leaves its variables for another kernel of its operation."""


Operation = Mapping[str, Steps]
"""Named kernels that share their variables. Each wipes them at its end, unless `Unfinished`."""


def separately(kernels: Mapping[str, Steps]) -> list[Operation]:
    """Each kernel as an operation of its own."""
    return [{name: steps} for name, steps in kernels.items()]
