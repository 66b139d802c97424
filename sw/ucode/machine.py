"""The engine as its generator describes it: sizes, latencies and the instruction encoding."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Literal

ByteOrder = Literal["big", "little"]
DESCRIPTION = Path(__file__).parents[2] / "build/rtl/engine.json"


@dataclass(frozen=True)
class Layout:
    """Named bit fields, lowest first."""

    widths: dict[str, int]

    def pack(self, **fields: int) -> int:
        packed = 0
        for name, width in reversed(self.widths.items()):
            value = fields.pop(name, 0)
            if not 0 <= value < 1 << width:
                raise ValueError(f"{name} = {value} does not fit {width} bits")
            packed = packed << width | value
        if fields:
            raise ValueError(f"no such field: {', '.join(fields)}")
        return packed

    def unpack(self, packed: int) -> dict[str, int]:
        fields = {}
        for name, width in self.widths.items():
            packed, fields[name] = divmod(packed, 1 << width)
        return fields

    def size(self, name: str) -> int:
        """How many values the field can take."""
        return 1 << self.widths[name]


@dataclass(frozen=True)
class Latency:
    """The fewest cycles from one instruction's issue to that of one that depends on it."""

    register: int
    accumulator: int
    digit: int
    divsteps: int
    jump: int


@dataclass(frozen=True)
class Machine:
    limbs: int
    limb_bits: int
    digit_bits: int
    divsteps: int
    weight_limit: int
    program_words: int
    mailbox_words: int
    kernel_cycles: int
    stack_depth: int
    latency: Latency
    instruction: Layout
    index: Layout
    port: Layout
    ops: list[str]
    sinks: list[str]
    sources: list[str]

    @classmethod
    def load(cls, path: Path) -> "Machine":
        facts = json.loads(path.read_text())
        facts |= {name: Layout(widths) for name, widths in facts.pop("layouts").items()}
        return cls(latency=Latency(**facts.pop("latency")), **facts)

    @cached_property
    def word_bits(self) -> int:
        return self.limbs * self.limb_bits

    @cached_property
    def radix(self) -> int:
        """R: `low` works modulo this, and `high` divides by it."""
        return 1 << self.word_bits

    @cached_property
    def top_limb(self) -> int:
        """The weight of the limb that `send` and `receive` move."""
        return self.radix >> self.limb_bits

    @cached_property
    def bias(self) -> int:
        """Limbs are signed, so a word lies in [-bias, R - bias): a little below -R/2 to R/2."""
        return (self.radix - 1) // ((1 << self.limb_bits) - 1) << (self.limb_bits - 1)

    def wrap(self, value: int) -> int:
        """The word that equals `value` modulo R."""
        return (value + self.bias) % self.radix - self.bias

    def reach(self, size: int) -> int:
        """The bias of a number of `size` words: none is larger in magnitude."""
        return self.bias * ((1 << self.word_bits * size) - 1) // (self.radix - 1)

    def largest(self, size: int = 1) -> int:
        return (1 << self.word_bits * size) - self.reach(size) - 1

    def size_for(self, bound: int) -> int:
        """How many words a number needs."""
        return next(size for size in count(1) if bound <= self.reach(size))

    def split(self, value: int, size: int) -> list[int]:
        """The `size` words, lowest first, of `value` modulo R^size."""
        biased = value + self.reach(size)
        return [(biased >> self.word_bits * n) % self.radix - self.bias for n in range(size)]

    @property
    def registers(self) -> int:
        return self.instruction.size("a")

    @property
    def near_registers(self) -> int:
        """The registers that every operand can name. Only operand a reaches the rest."""
        return self.instruction.size("b")

    @property
    def accumulators(self) -> int:
        return self.instruction.size("to")

    @property
    def digits(self) -> int:
        return self.port.size("digit")


ENGINE = Machine.load(DESCRIPTION)
