"""Joins operations into one image, and proves on the model that it has no hazard."""

from collections.abc import Iterable
from dataclasses import dataclass

from ucode.compiler import loader
from ucode.compiler.allocate import Allocation, allocate
from ucode.compiler.encode import Instruction, encode, paused, send_fields, wait_after
from ucode.compiler.routine import (
    Advance,
    Block,
    Loop,
    Operation,
    Point,
    Repeat,
    Routine,
    Sequence,
    Unfinished,
)
from ucode.compiler.trace import LATENCY
from ucode.compiler.usage import Usage
from ucode.compiler.words import Array, CompileError
from ucode.machine import ENGINE
from ucode.model import Model

_NOTHING = {"subtractB": 1}  # r0 - r0


@dataclass(frozen=True)
class Kernel:
    entry: int
    inputs: int  # words
    checks: tuple[str, ...]  # a word each, at the start of the outbox: not zero if it failed
    outputs: int  # words, after the checks
    cycles: int


@dataclass(frozen=True)
class Image:
    """To load one: write `program`, run `load_begin` on `seeds`, then `load_next` on `constants`
    until they are used up, then `wipe`."""

    program: list[int]
    seeds: list[int]
    constants: list[int]
    kernels: dict[str, Kernel]
    blocks: dict[Block, range]  # where each lies in the program
    scratch: range  # the registers that hold zero between operations


def loading(seeds: list[int], constants: list[int]) -> list[tuple[str, list[int]]]:
    """The kernels that load the constants, each with its input."""
    size = loader.BATCH * (loader.WHOLE + 1)
    batches = [constants[start : start + size] for start in range(0, len(constants), size)]
    return [("load_begin", seeds), *(("load_next", batch) for batch in batches), ("wipe", [])]


class _Assembler:
    def __init__(self, allocation: Allocation) -> None:
        self.allocation = allocation
        self.code: list[Instruction] = []
        self.placed: dict[Routine, range] = {}
        # Each instruction of a sweep also zeroes the accumulator of its number.
        index = {"indexed": 1, "b": ENGINE.index.pack(pointerToDest=1)}
        self.sweep = self.place(
            *(
                Instruction("low", _NOTHING | index | {"dest": n, "to": n})
                for n in range(ENGINE.accumulators)
            ),
            Instruction("point", {"a": ENGINE.accumulators}),
        )
        self.wipe_ports = self.place(
            *(
                Instruction("send", _NOTHING | send_fields(sink))
                for sink in ("divstepReset", "divstepF", "divstepG")
            ),
            *(
                Instruction("send", _NOTHING | send_fields("digit", n))
                for n in range(ENGINE.digits)
            ),
        )

    def place(self, *code: Instruction) -> int:
        self.code += [*code, Instruction("ret")]
        return len(self.code) - len(code) - 1

    def kernel(self, *code: Instruction) -> int:
        """It reports that it is done only once its last word has reached the outbox."""
        return self.place(*code, *paused(Instruction("point"), LATENCY.digit))

    def entry(self, routine: Routine) -> int:
        if routine not in self.placed:
            if isinstance(routine, Block):
                code = encode(routine, self.allocation)
            else:
                assert isinstance(routine, Sequence)
                code = self.steps(routine)
            self.placed[routine] = range(self.place(*code), len(self.code))
        return self.placed[routine].start

    def steps(self, sequence: Sequence) -> list[Instruction]:
        code = []
        for step in sequence.steps:
            if isinstance(step, Point):
                code.append(point(self.allocation.register(step.cell)))
            elif isinstance(step, Advance):
                code.append(Instruction("point", {"a": step.registers % ENGINE.registers}))
            else:
                repeat = step if isinstance(step, Repeat) else step * 1
                code += self.calls(repeat.routine, repeat.times)
        return code

    def calls(self, routine: Routine, times: int) -> list[Instruction]:
        if times > ENGINE.instruction.size("b"):
            raise CompileError(f"a call cannot repeat {times} times")
        if isinstance(routine, Loop):
            return [call(self.entry(routine), times), *wait_after(routine)]
        if isinstance(routine, Block) and times > 1:  # it counts on two jumps between its runs
            routine = Sequence(routine)
        return [call(self.entry(routine), times)]

    def wipe(self, end: int) -> list[Instruction]:
        """Zeroes the scratch registers below `end`, and everything else that holds data."""
        scratch, size = self.allocation.scratch, ENGINE.accumulators
        whole, rest = divmod(max(end - scratch.start, size), size)
        ragged = [point(end - size), call(self.sweep)] if rest else []
        return [point(scratch.start), call(self.sweep, whole), *ragged, call(self.wipe_ports)]


def point(register: int) -> Instruction:
    return Instruction("point", {"a": register, "negate": 1})


def call(entry: int, times: int = 1) -> Instruction:
    high, low = divmod(entry, ENGINE.near_registers)
    return Instruction("call", {"b": times - 1, "c": low, "d": high})


def link(operations: Iterable[Operation]) -> Image:
    anywhere = Point(Array(loader.BATCH, ENGINE.bias, is_window=True).cells[0])
    sequences = [
        {
            name: steps if isinstance(steps, Sequence) else Sequence(steps)
            for name, steps in each.items()
        }
        for each in operations
    ]
    usages = [{name: Usage.of(steps) for name, steps in each.items()} for each in sequences]
    loading_usage = {
        "load_begin": Usage.of(loader.BEGIN),
        "load_next": Usage.of(Sequence(anywhere, loader.NEXT)),
    }
    del loading_usage["load_next"].arrays[anywhere.cell.array]
    allocation = allocate([list(each.values()) for each in (*usages, loading_usage)])
    scratch, constants = allocation.scratch, allocation.constants()

    # The pointer wraps, so the constants are one run. Padding falls on the top of scratch space.
    count = ENGINE.registers - len(scratch)
    first = scratch.stop - -count % loader.BATCH
    if first < allocation.scratch_end(loading_usage.values()):
        raise CompileError("out of registers")
    registers = [*range(first, ENGINE.registers), *range(scratch.start)]
    words = [word for n in registers for word in loader.words_of(constants.get(n, 0))]

    assembler = _Assembler(allocation)
    entries = {
        "load_begin": assembler.kernel(*assembler.steps(loader.BEGIN), point(first)),
        "load_next": assembler.kernel(*assembler.steps(loader.NEXT)),
        "wipe": assembler.kernel(*assembler.wipe(scratch.stop)),
    }
    for operation, usage in zip(sequences, usages, strict=True):
        for name, steps in operation.items():
            end = allocation.scratch_end(usage.values())
            wipe = [] if isinstance(steps, Unfinished) else assembler.wipe(end)
            entries[name] = assembler.kernel(*assembler.steps(steps), *wipe)
    if len(assembler.code) > ENGINE.program_words:
        raise CompileError(f"{len(assembler.code)} instructions do not fit the program memory")
    program = [instruction.pack() for instruction in assembler.code]

    # Timing never depends on data, so one run of each kernel finds every hazard.
    model, kernels = Model(program), {}
    usage_of = {"wipe": Usage()} | {
        n: u for each in (loading_usage, *usages) for n, u in each.items()
    }
    runs = [(name, [0] * usage.inputs) for each in usages for name, usage in each.items()]
    for name, inbox in loading(loader.SEED_WORDS, words) + runs:
        model.run(entries[name], inbox)
        inputs, checks = usage_of[name].inputs, tuple(usage_of[name].checks)
        outputs = usage_of[name].outputs - len(checks)
        kernels[name] = Kernel(entries[name], inputs, checks, outputs, model.cycle)
    blocks = {r: place for r, place in assembler.placed.items() if isinstance(r, Block)}
    return Image(program, loader.SEED_WORDS, words, kernels, blocks, scratch)
