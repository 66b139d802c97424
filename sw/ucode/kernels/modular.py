"""A calculator modulo an odd number N that is given at run time.

N has at most 256 bits for each of `size` words, and M = R^size is Montgomery's radix. A residue x
is held as any number congruent to x * M, of magnitude below M / 4. A product is then below M / 15.
Nothing is compared with N before the result, so no step depends on how long N really is.
"""

from math import ceil, log2

from ucode.compiler.routine import Advance, Block, Point, Sequence, Steps
from ucode.compiler.trace import engine, is_negative
from ucode.compiler.words import Array, Sum, centred, constant
from ucode.kernels.transfer import WORDS, read_integer, write_integer
from ucode.machine import ENGINE

BITS = 32 * WORDS  # of N, for each word

# For each shift: the top word below which it keeps a number under M / 8, then 1, then its factor.
_SHIFTS = [BITS >> n for n in range(BITS.bit_length())]
_SHIFT_STEPS = Array.of(n for s in _SHIFTS for n in (ENGINE.radix // 8 >> s, 1, 1 << s))
_SIGNS = Array.of([-1, 1])


class Number:
    """A variable of several words."""

    def __init__(self, bound: int) -> None:
        (self.registers,) = Array(1, bound).numbers

    def get(self) -> Sum:
        return Sum.of(self.registers)

    def set(self, value: Sum) -> None:
        engine().store(self.registers, value)

    def assign(self, source: "Number | int") -> Block:
        @Block
        def move() -> None:
            self.set(constant(source) if isinstance(source, int) else source.get())

        return move


class Calculator:
    """Each of its kernels leaves a product in `total`."""

    def __init__(self, size: int) -> None:
        self.size, self.radix = size, ENGINE.radix**size
        self.bound = self.radix // 4
        self.modulus, self.radix_squared, self.previous = (Number(self.bound) for _ in range(3))
        self.total, self.operand = total, operand = Number(self.bound), Number(self.bound)
        self.inverse = Number(ENGINE.reach(size))  # of N, modulo M

        @Block
        def multiply() -> None:
            total.set(self.product(total.get(), operand.get()))

        @Block
        def square() -> None:
            total.set(self.product(total.get(), total.get()))

        @Block
        def read_more() -> None:
            operand.set(self.wrap(operand.get() * constant(1 << BITS) + read_integer()))

        self.multiply, self.square = multiply, square
        self.read = Sequence(operand.assign(0), read_more * size)  # an integer, into `operand`
        self._scale = Sequence(operand.assign(self.radix_squared), multiply)
        self.reset = Sequence(total.assign(1), self._scale)

    def wrap(self, value: Sum) -> Sum:
        return engine().wrap(value, self.bound)

    def product(self, a: Sum, b: Sum) -> Sum:
        """a * b / M. Its three chains of carries overlap in the pipeline."""
        whole = engine().wrap(a * b, size=2 * self.size)
        times = engine().wrap(whole * self.inverse.get(), size=self.size)
        return engine().quotient(whole - times * self.modulus.get(), self.bound, drop=self.size)

    def kernels(self) -> dict[str, Steps]:
        total, operand = self.total, self.operand

        @Block
        def add() -> None:
            total.set(self.wrap(total.get() + operand.get()))

        @Block
        def subtract() -> None:
            self.previous.set(self.wrap(total.get() - self.previous.get()))

        @Block
        def write() -> None:
            """The total is a product with 1, so its magnitude is little more than half of N."""
            residue = total.get() + self.modulus.get() * is_negative(total.get())
            write_integer(self.wrap(residue), WORDS * self.size)

        read_and_add = Sequence(self.read, add, self._scale)
        times_previous = Sequence(operand.assign(self.previous), self.multiply)
        return {
            "begin": [self.read, self.modulus.assign(operand), self._invert(), self._find_scale()],
            "enter": [self.previous.assign(total), total.assign(0), read_and_add],
            "append": [operand.assign(1 << BITS * self.size), self.multiply, read_and_add],
            "multiply": times_previous,
            "subtract": [subtract, self.reset, times_previous],
            "square": self.square,
            "result": [operand.assign(1), self.multiply, write, self._scale],
        }

    def begin_known(self, modulus: int) -> Steps:
        """What "begin" does, for a modulus that is known now."""
        return [
            self.modulus.assign(modulus),
            self.inverse.assign(centred(pow(modulus, -1, self.radix), self.radix)),
            self.radix_squared.assign(self.radix**2 % modulus),
        ]

    def _invert(self) -> Steps:
        """Newton's iteration doubles the bits that are right. N is its own inverse modulo 8."""

        @Block
        def refine() -> None:
            inverse = self.inverse.get()
            error = engine().wrap(constant(2) - self.modulus.get() * inverse)
            self.inverse.set(engine().wrap(inverse * error))

        return [self.inverse.assign(self.modulus), refine * ceil(log2(log2(self.radix) / 3))]

    def _find_scale(self) -> Steps:
        """M^2 modulo N, which holds 2 to the power log2(M): by squaring and doubling.

        Doublings are modulo N shifted up to between M / 17 and M / 8, where top words give signs.
        """
        total, shifted = self.total, self.operand
        limit, factors, _ = Array(3, _SHIFT_STEPS.bound, is_window=True).cells

        @Block
        def shift() -> None:
            fits = engine().digit(shifted.get().parts[-1] - engine().load(limit), 1)
            shifted.set(self.wrap(shifted.get() * engine().lookup(factors, fits)))

        @Block
        def double() -> None:
            sign = engine().lookup(_SIGNS.cells[0], engine().digit(total.get().parts[-1], 1))
            total.set(self.wrap(2 * total.get() + shifted.get() * sign))

        bits = f"{ENGINE.word_bits * self.size:b}"[1:]
        return [
            Point(_SHIFT_STEPS.cells[0]),
            shift * self.size,
            Sequence(Advance(3), shift) * (len(_SHIFTS) - 1),
            total.assign(self.radix >> 5),
            double * 6,
            [[self.square, double * int(bit)] for bit in bits],
            self.radix_squared.assign(total),
        ]
