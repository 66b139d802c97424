"""A calculator for Fp12, with one accumulator. Long chains of its steps take little microcode."""

from ucode.algebra.field import count_nonzero
from ucode.algebra.tower import Fp12
from ucode.compiler.routine import Block, Loop, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.kernels.inversion import inverter
from ucode.kernels.signed import signed_digits
from ucode.kernels.transfer import reader, writer
from ucode.kernels.variable import Variable

_UNROLLED = 6  # squarings in one block, where each starts while the last is still being reduced
_PIECE = 4  # coordinates in one transfer


class Calculator:
    """`tripled` holds three times the accumulator, as `Fp12.tripled_square` wants it."""

    def __init__(self, one: Fp12) -> None:
        self.one, self.tripled = Variable.constant(one), Variable(one)
        tripled, operand, field = self.tripled, Variable(one, is_window=True), self.one.field
        third = field(pow(3, -1, field.modulus))

        def squared(times: int) -> None:
            value = tripled.get()
            for _ in range(times):
                value = value.tripled_square()
            tripled.set(value)

        def require_equal() -> None:
            engine().check("not_in_group", count_nonzero(tripled.get() - 3 * operand.get()))

        self._load = Block(lambda: tripled.set(3 * operand.get()), "Fp12 load")
        self._save = Block(lambda: operand.set(tripled.get().scaled(third)), "Fp12 save")
        self._multiply = Block(lambda: tripled.set(tripled.get() * operand.get()), "Fp12 multiply")
        self._square = Loop(lambda: squared(1), "Fp12 square")
        self._squares = Loop(lambda: squared(_UNROLLED), "Fp12 squares")
        self._require = Block(require_equal, "Fp12 compare")
        self.conjugate = Block(lambda: tripled.set(tripled.get().conjugate()), "Fp12 conjugate")
        self.frobenius = Block(lambda: tripled.set(tripled.get().frobenius()), "Fp12 Frobenius")

    def variable(self) -> Variable[Fp12]:
        return Variable(self.one.like)

    def load(self, value: Variable[Fp12]) -> Steps:
        return self._load.at(value.start)

    def save(self, value: Variable[Fp12]) -> Steps:
        return self._save.at(value.start)

    def multiply(self, value: Variable[Fp12]) -> Steps:
        return self._multiply.at(value.start)

    def require_equal(self, value: Variable[Fp12]) -> Steps:
        return self._require.at(value.start)

    def conjugate_over_itself(self) -> Steps:
        """Raises the accumulator f to the power p^6 - 1: conj(f) / f = conj(f)^2 / (f conj(f))."""
        tripled, shared = self.tripled, inverter(self.one.field)
        denominator = Variable(tripled.like.xi)

        @Block
        def rationalize() -> None:
            conjugate = tripled.get().conjugate()
            factor, norm = (tripled.get() * conjugate).even_adjugate()
            tripled.set((conjugate * conjugate) * factor)
            denominator.set(norm)
            shared.value.set(norm.norm())

        @Block
        def divide() -> None:
            inverse = denominator.get().adjugate().scaled((3 * shared.value.get()).settled())
            tripled.set(tripled.like.of(a * inverse for a in tripled.get().c))

        return [rationalize, shared.run, divide]

    def read(self, value: Variable[Fp12]) -> Steps:
        return [reader(value.field, _PIECE).at(cell) for cell in value.array.cells[::_PIECE]]

    def write(self, value: Variable[Fp12]) -> Steps:
        return [writer(value.field, _PIECE).at(cell) for cell in value.array.cells[::_PIECE]]

    # The rest is right only in the cyclotomic subgroup.

    def square(self, times: int = 1) -> Steps:
        return [self._squares * (times // _UNROLLED), self._square * (times % _UNROLLED)]

    def divide(self, value: Variable[Fp12]) -> Steps:
        return [self.conjugate, self.multiply(value), self.conjugate]

    def power(self, base: Variable[Fp12], exponent: int) -> Sequence:
        """Raises the accumulator to a public power. It is saved in `base` first."""
        steps: list[Steps] = [self.save(base)]
        for doublings, digit in signed_digits(abs(exponent)):
            steps.append(self.square(doublings))
            if digit:
                steps.append(self.multiply(base) if digit > 0 else self.divide(base))
        return Sequence(steps, self.conjugate * (exponent < 0))
