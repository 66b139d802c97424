"""What kernels do with a point of any Edwards curve."""

from typing import Generic

from ucode.algebra.edwards import Point
from ucode.algebra.element import F, coordinates_of
from ucode.algebra.field import PrimeField, count_nonzero
from ucode.compiler.routine import Block, Loop, Steps
from ucode.compiler.trace import engine
from ucode.kernels.comb import signed_comb
from ucode.kernels.inversion import inverter
from ucode.kernels.signed import signed_digits
from ucode.kernels.transfer import read_elements, write_element
from ucode.kernels.variable import Variable

COMBS = 5  # as many as the registers hold


class Accumulator(Generic[F]):
    """A running `total`, and a second point that is `kept` beside it."""

    def __init__(self, identity: Point[F]) -> None:
        self.total, self.kept = total, kept = Variable(identity), Variable(identity)

        @Block
        def read() -> None:
            """Takes x and y, and refuses a point that is not on the curve."""
            numbers = iter(read_elements(total.field, 2 * len(identity.d.coordinates)))
            point = identity.affine(identity.d.rebuilt(numbers), identity.d.rebuilt(numbers))
            engine().check("not_on_curve", count_nonzero(point.equation()))
            total.set(point)

        def write_scaled(factor: F) -> None:
            point = total.get()
            for coordinate in coordinates_of((point.x * factor, point.y * factor)):
                write_element(coordinate)

        @Block
        def require_identity() -> None:
            point = total.get()
            engine().check("not_in_group", count_nonzero(point.x, point.y - point.z))

        @Block
        def require_equal() -> None:
            p, q = total.get(), kept.get()
            engine().check("rejected", count_nonzero(p.x * q.z - q.x * p.z, p.y * q.z - q.y * p.z))

        self.read, self.require_identity, self.require_equal = read, require_identity, require_equal
        self.write_affine = Block(lambda: write_scaled(identity.z), "Accumulator.write_affine")
        self.write = inverter(total.field).divide(lambda: total.get().z, write_scaled)
        self.keep = Block(lambda: kept.set(total.get()), "Accumulator.keep")
        self.recall = Block(lambda: total.set(kept.get()), "Accumulator.recall")
        self.add = Block(lambda: total.set(total.get() + kept.get()), "Accumulator.add")
        self._subtract = Block(lambda: total.set(total.get() + -kept.get()), "Accumulator.subtract")
        self._double = Loop(lambda: total.set(total.get().doubled()), "Accumulator.double")

    def times(self, number: int) -> Steps:
        """Multiplies by a public number, plainly, so that the result is right for any point."""
        steps: dict[int, Steps] = {1: self.add, 0: [], -1: self._subtract}
        return [self.keep, [[self._double * n, steps[digit]] for n, digit in signed_digits(number)]]

    def check_order(self, order: int) -> Steps:
        return [self.times(order), self.require_identity, self.recall]


def comb(generator: Point[F], scalars: PrimeField, total: Variable[Point[F]]) -> Steps:
    """Multiplies `generator` by a scalar from the inbox. Its tables hold x, y and d t."""
    size = 3 * len(generator.d.coordinates)
    return signed_comb(
        generator.group, scalars, total, lambda p: p.normalized().addend(), size, COMBS
    )
