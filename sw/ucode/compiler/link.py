"""Joins operations into one image, and proves on the model that it has no hazard."""

from collections.abc import Iterable
from dataclasses import dataclass

from ucode.compiler import loader
from ucode.compiler.allocate import allocate
from ucode.compiler.assemble import Assembler
from ucode.compiler.encode import point
from ucode.compiler.routine import Block, Operation, Sequence, Steps, Unfinished
from ucode.compiler.usage import Usage
from ucode.machine import ByteOrder
from ucode.model import Model


@dataclass(frozen=True)
class Kernel:
    entry: int
    inputs: int  # words
    checks: tuple[str, ...]  # a word each, at the start of the outbox: not zero if it failed
    outputs: int  # words, after the checks
    cycles: int


@dataclass(frozen=True)
class Image:
    """To load one: write `program`, run the kernels that `loader.runs` gives for `constants`."""

    program: list[int]
    constants: list[int]
    kernels: dict[str, Kernel]
    blocks: dict[Block, range]  # where each lies in the program
    scratch: range  # the registers that hold zero between operations
    byteorder: ByteOrder  # of the kernels' mailbox words, and of the words in their numbers


def _as_sequence(steps: Steps) -> Sequence:
    return steps if isinstance(steps, Sequence) else Sequence(steps)


def link(operations: Iterable[Operation], byteorder: ByteOrder = "big") -> Image:
    scopes = [{name: _as_sequence(steps) for name, steps in each.items()} for each in operations]
    own = {name: Usage.of(kernel) for scope in scopes for name, kernel in scope.items()}
    usage = loader.usage() | own
    shared = [[usage[name] for name in scope] for scope in scopes]
    allocation = allocate([*shared, list(loader.usage().values())])
    first, constants = loader.constants(allocation)

    assembler = Assembler(allocation)
    entry = {
        "load_begin": assembler.kernel(loader.BEGIN, point(first)),
        "load_next": assembler.kernel(loader.NEXT),
        "wipe": assembler.kernel(Sequence(), *assembler.wipe(allocation.scratch.stop)),
    }
    for scope in scopes:
        wipe = assembler.wipe(allocation.scratch_end(usage[name] for name in scope))
        for name, kernel in scope.items():
            entry[name] = assembler.kernel(
                kernel, *([] if isinstance(kernel, Unfinished) else wipe)
            )
    program = assembler.program()

    # Timing never depends on data, so one run of each kernel finds every hazard.
    model, kernels = Model(program), {}
    for name, inbox in loader.runs(constants) + [(name, [0] * own[name].inputs) for name in own]:
        assert len(inbox) == usage[name].inputs
        model.run(entry[name], inbox)
        checks = tuple(usage[name].checks)
        outputs = usage[name].outputs - len(checks)
        kernels[name] = Kernel(entry[name], usage[name].inputs, checks, outputs, model.cycle)
    blocks = {r: place for r, place in assembler.placed.items() if isinstance(r, Block)}
    return Image(program, constants, kernels, blocks, allocation.scratch, byteorder)
