"""Exponentiation on the calculator, by windows of 4 bits."""

from ucode.compiler.routine import Advance, Block, Loop, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, Sum, Word, constant, wide
from ucode.kernels.digits import WIDTH, advanced
from ucode.kernels.modular import Calculator
from ucode.kernels.transfer import WORDS, read_integer
from ucode.machine import ENGINE

ENTRIES = 1 << WIDTH
# Words of exponent in a kernel. The short ones allow any length, and the long ones save calls.
STRIDES = {"short": 1, "long": WORDS}
OVERLAPPED = 8  # up to this size, a window's products are worth the room of one long block


class Powers:
    """A base's first powers, and the next bits of its exponent."""

    def __init__(self, calculator: Calculator, *, is_window: bool = False) -> None:
        self.table = Array(ENTRIES * calculator.size, ENGINE.bias, is_window=is_window)
        self.first: Word = wide(self.table.cells[::ENTRIES], calculator.bound)
        (self.stream,) = Array(1, ENGINE.bias).cells

    def reader(self, words: int) -> Block:
        @Block
        def read() -> None:
            to_top = constant(ENGINE.radix >> 32 * words)
            engine().store(self.stream, engine().wrap(read_integer(words) * to_top))

        return read

    def next(self) -> Sum:
        stream = Sum.of(self.stream)
        engine().store(self.stream, advanced(stream))
        return engine().lookup(self.first, engine().digit(stream, WIDTH))


def power_kernels(calculator: Calculator) -> dict[str, Steps]:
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
    digit = whole_digit if calculator.size <= OVERLAPPED else in_steps
    previous = calculator.previous
    tabulate = Sequence(
        previous.assign(total),
        calculator.reset,
        operand.assign(previous),
        Sequence(record, multiply, Advance(1)) * (ENTRIES - 1),
        record,
        calculator.reset,
    )
    both_digits = Sequence(digit, choose_other, multiply)
    kernels: dict[str, Steps] = {
        "tabulate": tabulate.at(own.table.cells[0]),
        "tabulate_other": tabulate.at(other.table.cells[0]),
    }
    for name, words in STRIDES.items():
        read, digits = own.reader(words), 32 * words // WIDTH
        kernels[f"raise_{name}"] = [read, digit * digits]
        kernels[f"raise_both_{name}"] = [read, other.reader(words), both_digits * digits]
    return kernels
