"""Turns a scheduled block into instructions."""

from dataclasses import dataclass, field

from ucode.compiler.allocate import Allocation, oriented
from ucode.compiler.graph import LATENCY, Node, Result
from ucode.compiler.routine import Block, Loop
from ucode.compiler.words import Cell, Word
from ucode.machine import ENGINE


@dataclass
class Instruction:
    op: str
    fields: dict[str, int] = field(default_factory=dict)
    pause: int = 0

    def pack(self) -> int:
        op = "send" if self.op == "sum" else self.op  # to nowhere
        return ENGINE.instruction.pack(op=ENGINE.ops.index(op), pause=self.pause, **self.fields)


def point(register: int) -> Instruction:
    return Instruction("point", {"a": register, "negate": 1})


def call(entry: int, times: int = 1) -> Instruction:
    high, low = divmod(entry, ENGINE.near_registers)
    return Instruction("call", {"b": times - 1, "c": low, "d": high})


def paused(instruction: Instruction, cycles: int) -> list[Instruction]:
    """The instruction, followed by `cycles` idle ones."""
    code = [instruction]
    while True:
        code[-1].pause = min(cycles, ENGINE.instruction.size("pause") - 1)
        cycles -= code[-1].pause + 1
        if cycles < 0:
            return code
        code.append(Instruction("point"))


def send_fields(sink: str, digit: int = 0, bits: int = ENGINE.digit_bits) -> dict[str, int]:
    shift = ENGINE.digit_bits - bits
    return {"dest": ENGINE.port.pack(sink=ENGINE.sinks.index(sink), digit=digit, shift=shift)}


def _instruction(node: Node, block: Block, allocation: Allocation) -> Instruction:
    schedule = block.compiled[1]

    def destination(producer: Node) -> int:
        if producer in schedule.home:
            return allocation.register(schedule.home[producer])
        return allocation.start[block] + schedule.temporary[producer]

    def register(word: Word) -> int:
        if isinstance(word, Result):
            return destination(word.node)
        assert isinstance(word, Cell)
        return allocation.register(word)

    term = oriented(node)
    fields = dict(zip("abcd", map(register, term.words), strict=True)) | {
        "subtractB": term.x.subtract,
        "subtractD": term.y.subtract,
        "negate": term.weight < 0,
        "double": abs(term.weight) == 2,
        "from": schedule.accumulator[node.adds_to] if node.adds_to else 0,
        "to": schedule.accumulator.get(node, 0),
    }
    if node.op == "send":
        bits = node.digit_bits or ENGINE.digit_bits
        fields |= send_fields(node.port, schedule.digit.get(node, 0), bits)
    elif node.op != "sum":
        fields["dest"] = destination(node)
    if node.op == "receive":
        fields["c"] = ENGINE.sources.index(node.port)

    index = ENGINE.index.pack(
        digit=schedule.digit[node.digit] if node.digit else 0,
        digitToA=node.digit is not None,
        pointerToA=isinstance(term.x.first, Cell) and term.x.first.array.is_window,
        pointerToDest=node in schedule.home and schedule.home[node].array.is_window,
    )
    if index:
        assert term.x.is_single
        fields |= {"indexed": 1, "b": index}
    return Instruction(node.op, fields)


def encode(block: Block, allocation: Allocation) -> list[Instruction]:
    schedule = block.compiled[1]
    ends = [*list(schedule.cycle.values())[1:], _return_cycle(block)]
    code = []
    for (node, start), end in zip(schedule.cycle.items(), ends, strict=True):
        code += paused(_instruction(node, block, allocation), end - start - 1)
    return code


def _settled_cycle(block: Block) -> int:
    """When the block's caller may go on: after one more jump, all its writes have landed."""
    return block.compiled[1].length - 1 + LATENCY.register - LATENCY.jump


def _return_cycle(block: Block) -> int:
    schedule = block.compiled[1]
    resume = schedule.period if isinstance(block, Loop) else _settled_cycle(block)
    return max(schedule.length, resume - LATENCY.jump)


def wait_after(block: Block) -> list[Instruction]:
    """What a caller must do after a loop, whose last round returns before its writes land."""
    cycles = _settled_cycle(block) - _return_cycle(block) - LATENCY.jump
    return paused(Instruction("point"), cycles - 1) if cycles > 0 else []
