"""The instruction-set model. It is exact to the cycle, and refuses a read that is too early."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ucode.machine import ENGINE

Fields = dict[str, int]


class HazardError(Exception):
    """The hardware's result would be undefined."""


@dataclass(frozen=True)
class Write:
    """A register write, with the cycle in which its instruction issued."""

    cycle: int
    register: int
    value: int


class Store:
    """Values that can be read only some cycles after their writer has issued."""

    def __init__(self, name: str, size: int, latency: int) -> None:
        self.name, self.latency = name, latency
        self.values: list[int | None] = [None] * size
        self.ready = [0] * size

    def read(self, index: int, cycle: int) -> int:
        value = self.values[index]
        if value is None:
            raise HazardError(f"{self.name} {index} is read before it is written")
        if cycle < self.ready[index]:
            raise HazardError(f"{self.name} {index} is read {self.ready[index] - cycle} too early")
        return value

    def write(self, index: int, value: int, cycle: int) -> None:
        self.values[index], self.ready[index] = value, cycle + self.latency


def divsteps(zeta: int, f: int, g: int) -> tuple[int, tuple[int, ...]]:
    """One batch: the new zeta, which is -(delta + 1/2), and the matrix (u, v, q, r)."""
    u, v, q, r = 1, 0, 0, 1
    for _ in range(ENGINE.divsteps):
        if g & 1 and zeta < 0:
            zeta, f, g, u, v, q, r = ~zeta, g, g - f, q, r, q - u, r - v
        elif g & 1:
            g, q, r = g + f, q + u, r + v
        zeta, g, u, v = zeta - 1, g >> 1, 2 * u, 2 * v
    return zeta, (u, v, q, r)


class Model:
    """An engine with a program loaded. Its state lasts from one run to the next."""

    def __init__(self, program: Sequence[int]) -> None:
        self.program = [ENGINE.instruction.unpack(word) for word in program]
        latency = ENGINE.latency
        self.registers = Store("register", ENGINE.registers, latency.register)
        self.accumulators = Store("accumulator", ENGINE.accumulators, latency.accumulator)
        self.digits = Store("digit", ENGINE.digits, latency.digit)
        self.matrix = Store("divstep entry", 4, latency.divsteps)
        self.accumulators.values[0] = 0
        self.weights = [(0, 0)] * ENGINE.accumulators  # of the terms in each half
        self.pointer = self.zeta = self.cycle = 0
        self.f: int | None = None
        self.inbox: deque[int] = deque()
        self.outbox: list[int] = []
        self.writes: list[Write] = []

    def run(self, entry: int, inbox: Iterable[int] = ()) -> list[int]:
        """Runs a kernel and returns its outbox. `cycle` and `writes` then describe the run."""
        self.inbox, self.outbox, self.writes = deque(inbox), [], []
        for store in (self.registers, self.accumulators, self.digits, self.matrix):
            store.ready = [ready - self.cycle for ready in store.ready]
        self.cycle = 0
        for instruction in self._issued(entry):
            self._execute(instruction)
        if self.cycle >= ENGINE.kernel_cycles - ENGINE.latency.register:
            raise HazardError("the kernel is so long that the engine would stop it")
        if self.inbox:
            raise HazardError(f"{len(self.inbox)} words were left in the inbox")
        return self.outbox

    def _issued(self, pc: int) -> Iterator[Fields]:
        stack: list[tuple[int, int, int]] = []
        while True:
            instruction = self.program[pc]
            op, cycles = ENGINE.ops[instruction["op"]], ENGINE.latency.jump
            if op == "call":
                entry = instruction["d"] * ENGINE.near_registers + instruction["c"]
                stack.append((entry, pc + 1, instruction["b"]))
                if len(stack) >= ENGINE.stack_depth:
                    raise HazardError("calls nest too deeply")
                pc = entry
            elif op != "ret":
                yield instruction
                pc, cycles = pc + 1, 1
            elif not stack:
                return
            else:
                entry, pc, repeats = stack.pop()
                if repeats:
                    stack.append((entry, pc, repeats - 1))
                    pc = entry
            self.cycle += cycles + instruction["pause"]

    def _execute(self, fields: Fields) -> None:
        op = ENGINE.ops[fields["op"]]
        if op == "point":
            kept = 0 if fields["negate"] else self.pointer
            self.pointer = (kept + fields["a"]) % ENGINE.registers
            return

        fields = self._resolve(fields)
        total = self._accumulate(fields, carries=op == "carry")
        if op in ("low", "carry"):
            self._write(fields["dest"], ENGINE.wrap(total))
        elif op == "high":
            if total % ENGINE.radix:
                raise HazardError("`high` of a sum whose low half is not zero")
            self._write(fields["dest"], ENGINE.wrap(total // ENGINE.radix))
        elif op == "send":
            limb = (ENGINE.wrap(total) + ENGINE.bias % ENGINE.top_limb) // ENGINE.top_limb
            self._send(ENGINE.port.unpack(fields["dest"]), limb)
        elif op == "receive":
            if total:
                raise HazardError("`receive` with a sum that is not zero")
            self._write(fields["dest"], self._receive(fields["c"]) * ENGINE.top_limb)

    def _resolve(self, fields: Fields) -> Fields:
        if not fields["indexed"]:
            return fields
        index = ENGINE.index.unpack(fields["b"])
        digit = self.digits.read(index["digit"], self.cycle) if index["digitToA"] else 0
        a = fields["a"] + digit + self.pointer * index["pointerToA"]
        dest = fields["dest"] + self.pointer * index["pointerToDest"]
        return fields | {"a": a % ENGINE.registers, "b": 0, "dest": dest % ENGINE.registers}

    def _operand(self, left: int, right: int, subtract: int) -> int:
        x, y = (self.registers.read(register, self.cycle) for register in (left, right))
        return x - y if subtract else x + y

    def _accumulate(self, fields: Fields, *, carries: bool) -> int:
        x = y = 0  # r[a] - r[a] is zero whatever the registers hold, written or not
        if not (fields["subtractB"] and fields["a"] == fields["b"]):
            x = self._operand(fields["a"], fields["b"], fields["subtractB"])
            y = self._operand(fields["c"], fields["d"], fields["subtractD"])
        scale = 1 + fields["double"]
        total = self.accumulators.read(fields["from"], self.cycle)
        total += x * y * (-scale if fields["negate"] else scale)
        low, high = (weight + scale for weight in self.weights[fields["from"]])
        if low > ENGINE.weight_limit:
            raise HazardError("a sum has more terms than its guard bits hold")
        if fields["to"]:
            kept = (total + ENGINE.bias) // ENGINE.radix if carries else total
            self.accumulators.write(fields["to"], kept, self.cycle)
            self.weights[fields["to"]] = (high, 0) if carries else (low, high)
        return total

    def _write(self, register: int, value: int) -> None:
        self.registers.write(register, value, self.cycle)
        self.writes.append(Write(self.cycle, register, value))

    def _send(self, port: Fields, limb: int) -> None:
        sink, bits = ENGINE.sinks[port["sink"]], limb % (1 << ENGINE.limb_bits)
        if sink == "nowhere":
            return
        if sink == "digit":
            digit = bits >> (ENGINE.limb_bits - ENGINE.digit_bits + port["shift"])
            self.digits.write(port["digit"], digit, self.cycle)
        elif sink == "outbox":
            self.outbox.append(bits & 0xFFFF_FFFF)
        elif self.cycle < self.matrix.ready[0]:
            raise HazardError("the divstep unit is written while it runs")
        elif sink == "divstepReset":
            self.zeta = -1
        elif sink == "divstepF":
            self.f = limb
        elif self.f is None:
            raise HazardError("a batch of divsteps needs a fresh f")
        else:
            (self.zeta, matrix), self.f = divsteps(self.zeta, self.f, limb), None
            for index, entry in enumerate(matrix):
                self.matrix.write(index, entry, self.cycle)

    def _receive(self, source: int) -> int:
        if ENGINE.sources[source] != "inbox":
            return self.matrix.read(source, self.cycle)
        if not self.inbox:
            raise HazardError("the inbox is empty")
        return self.inbox.popleft()
