"""Lays routines out in the program memory, each once, with the calls between them."""

from ucode.compiler.allocate import Allocation
from ucode.compiler.encode import Instruction, call, encode, paused, point, send_fields, wait_after
from ucode.compiler.graph import LATENCY
from ucode.compiler.routine import Advance, Block, Loop, Point, Repeat, Routine, Sequence
from ucode.compiler.words import CompileError
from ucode.machine import ENGINE

_NOTHING = {"subtractB": 1}  # r0 - r0


class Assembler:
    def __init__(self, allocation: Allocation) -> None:
        self.allocation = allocation
        self.code: list[Instruction] = []
        self.placed: dict[Routine, range] = {}

        # Each instruction of a sweep also zeroes the accumulator of its number.
        at_pointer = _NOTHING | {"indexed": 1, "b": ENGINE.index.pack(pointerToDest=1)}
        sweep = [at_pointer | {"dest": n, "to": n} for n in range(ENGINE.accumulators)]
        self._sweep = self._place(
            *(Instruction("low", fields) for fields in sweep),
            Instruction("point", {"a": len(sweep)}),
        )
        ports = [send_fields(sink) for sink in ("divstepReset", "divstepF", "divstepG")]
        ports += [send_fields("digit", n) for n in range(ENGINE.digits)]
        self._wipe_ports = self._place(*(Instruction("send", _NOTHING | port) for port in ports))

    def kernel(self, sequence: Sequence, *ending: Instruction) -> int:
        """Its entry. It reports that it is done only once its last word has reached the outbox."""
        drain = paused(Instruction("point"), LATENCY.digit)
        return self._place(*self._steps(sequence), *ending, *drain)

    def wipe(self, end: int) -> list[Instruction]:
        """Zeroes the scratch registers below `end`, and everything else that holds data."""
        start, size = self.allocation.scratch.start, ENGINE.accumulators
        whole, rest = divmod(max(end - start, size), size)
        ragged = [point(end - size), call(self._sweep)] if rest else []
        return [point(start), call(self._sweep, whole), *ragged, call(self._wipe_ports)]

    def program(self) -> list[int]:
        if len(self.code) > ENGINE.program_words:
            raise CompileError(f"{len(self.code)} instructions do not fit the program memory")
        return [instruction.pack() for instruction in self.code]

    def _place(self, *code: Instruction) -> int:
        entry = len(self.code)
        self.code += [*code, Instruction("ret")]
        return entry

    def _entry(self, routine: Routine) -> int:
        if routine not in self.placed:
            if isinstance(routine, Block):
                code = encode(routine, self.allocation)
            else:
                assert isinstance(routine, Sequence)
                code = self._steps(routine)
            self.placed[routine] = range(self._place(*code), len(self.code))
        return self.placed[routine].start

    def _steps(self, sequence: Sequence) -> list[Instruction]:
        code = []
        for step in sequence.steps:
            if isinstance(step, Point):
                code.append(point(self.allocation.register(step.cell)))
            elif isinstance(step, Advance):
                code.append(Instruction("point", {"a": step.registers % ENGINE.registers}))
            else:
                repeat = step if isinstance(step, Repeat) else step * 1
                code += self._calls(repeat.routine, repeat.times)
        return code

    def _calls(self, routine: Routine, times: int) -> list[Instruction]:
        if times > (most := ENGINE.instruction.size("b")):
            return self._calls(routine, most) + self._calls(routine, times - most)
        if isinstance(routine, Loop):
            return [call(self._entry(routine), times), *wait_after(routine)]
        if isinstance(routine, Block) and times > 1:  # it counts on two jumps between its runs
            routine = Sequence(routine)
        return [call(self._entry(routine), times)]
