"""The calculator for Fp12."""

from ucode.algebra.field import count_nonzero
from ucode.algebra.group import Group
from ucode.algebra.tower import Fp12
from ucode.compiler.routine import Block, Steps
from ucode.compiler.trace import engine
from ucode.kernels.calculator import Calculator
from ucode.kernels.inversion import inverter
from ucode.kernels.transfer import read_into, write_from
from ucode.kernels.variable import Variable

_SQUARINGS = 6  # in one block, if it is unrolled


class Fp12Calculator(Calculator[Fp12]):
    """`total` holds three times the accumulator, as `Fp12.tripled_square` wants it.

    `square`, `divide` and `power` are right only in the cyclotomic subgroup.
    """

    multiply, divide = Calculator.add, Calculator.subtract
    square, power = Calculator.double, Calculator.times

    def __init__(self, gt: Group[Fp12], *, is_unrolled: bool) -> None:
        super().__init__(gt, "Fp12", _SQUARINGS if is_unrolled else 1)
        self.one = Variable.constant(gt.start.embed(1))
        self.conjugate, self.frobenius = self.negate, self.endomorphism(1)
        tripled, operand, field = self.total, self.operand, self.one.field
        third = field(pow(3, -1, field.modulus))

        def require_equal() -> None:
            engine().check("not_in_group", count_nonzero(tripled.get() - 3 * operand.get()))

        self._load = Block(lambda: tripled.set(3 * operand.get()), "Fp12 load")
        self._save = Block(lambda: operand.set(tripled.get().scaled(third)), "Fp12 save")
        self._require = Block(require_equal, "Fp12 compare")

    def load(self, value: Variable[Fp12]) -> Steps:
        return self._load.at(value.start)

    def save(self, value: Variable[Fp12]) -> Steps:
        return self._save.at(value.start)

    def require_equal(self, value: Variable[Fp12]) -> Steps:
        return self._require.at(value.start)

    def conjugate_over_itself(self, spare: Variable[Fp12]) -> Steps:
        """Raises the accumulator f to the power p^6 - 1: conj(f) / f = conj(f)^2 / (f conj(f))."""
        tripled, shared = self.total, inverter(self.one.field)
        denominator = Variable(tripled.like.xi)

        def rationalize(numerator: Fp12, even: Fp12) -> None:
            factor, norm = even.even_adjugate()
            tripled.set(numerator * factor)
            denominator.set(norm)
            shared.value.set(norm.norm())

        def at_once() -> None:
            conjugate = tripled.get().conjugate()
            rationalize(conjugate * conjugate, tripled.get() * conjugate)

        @Block
        def divide() -> None:
            inverse = denominator.get().adjugate().scaled((3 * shared.value.get()).settled())
            tripled.set(tripled.like.of(a * inverse for a in tripled.get().c))

        in_steps: Steps = [
            [self.conjugate, self.keep(spare), self.conjugate, self.multiply(spare)],
            Block(lambda: rationalize(self.one.like, tripled.get()), "Fp12 adjugate"),
            [self.multiply(spare)] * 2,
        ]
        first = Block(at_once, "Fp12 rationalize") if self.unrolled > 1 else in_steps
        return [first, shared.run, divide]

    def read(self, value: Variable[Fp12]) -> Steps:
        return read_into(value, len(value.array.numbers))

    def write(self, value: Variable[Fp12]) -> Steps:
        return write_from(value, len(value.array.numbers))
