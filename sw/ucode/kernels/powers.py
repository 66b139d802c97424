"""Exponentiation on the calculator, 32 bits of exponent to a kernel, by windows of 4 bits."""

from ucode.compiler.routine import Advance, Block, Loop, Operation, Sequence, Unfinished
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, Word, wide
from ucode.kernels.digits import WIDTH, advanced
from ucode.kernels.modular import BITS, Calculator
from ucode.machine import ENGINE

ENTRIES = 1 << WIDTH
DIGITS = 32 // WIDTH
OVERLAPPED = 8  # up to this size, a window's products are worth the room of one long block


class Powers:
    """A base's first powers, and the next bits of its exponent."""

    def __init__(self, calculator: Calculator, *, is_window: bool = False) -> None:
        self.table = Array(ENTRIES * calculator.size, ENGINE.bias, is_window=is_window)
        self.first: Word = wide(self.table.cells[::ENTRIES], calculator.bound)
        (self.stream,) = Array(1, ENGINE.bias).cells

    def read(self) -> None:
        engine().store(self.stream, engine().wrap(2 * engine().receive("inbox", 1 << 32)))

    def next(self) -> Sum:
        stream = Sum.of(self.stream)
        engine().store(self.stream, advanced(stream))
        return engine().lookup(self.first, engine().digit(stream, WIDTH))


def modular_operation(size: int) -> Operation:
    calculator = Calculator(size)
    total, operand, multiply = calculator.total, calculator.operand, calculator.multiply
    own, other, window = (Powers(calculator, is_window=flag) for flag in (False, False, True))

    @Block
    def record() -> None:
        engine().store(window.first, total.get())

    @Block
    def choose() -> None:
        operand.set(own.next())

    @Block
    def choose_other() -> None:
        operand.set(other.next())

    @Loop
    def whole_digit() -> None:
        power = total.get()
        for _ in range(WIDTH):
            power = calculator.product(power, power)
        total.set(calculator.product(power, own.next()))

    in_steps = Sequence(calculator.square * WIDTH, choose, multiply)
    digit = whole_digit if size <= OVERLAPPED else in_steps
    previous = calculator.previous
    tabulate = Sequence(
        previous.assign(total),
        calculator.reset,
        operand.assign(previous),
        Sequence(record, multiply, Advance(1)) * (ENTRIES - 1),
        record,
        calculator.reset,
    )
    read, read_other = Block(own.read), Block(other.read)
    kernels = calculator.kernels() | {
        "tabulate": tabulate.at(own.table.cells[0]),
        "tabulate_other": tabulate.at(other.table.cells[0]),
        "raise": [read, digit * DIGITS],
        "raise_both": [read, read_other, Sequence(digit, choose_other, multiply) * DIGITS],
    }
    unfinished = {name: Unfinished(steps) for name, steps in kernels.items()}
    return {f"{name}_{BITS * size}": steps for name, steps in (unfinished | {"end": []}).items()}
