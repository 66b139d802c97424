"""The Kummer line of an Edwards curve: multiplication by the u of its Montgomery form."""

from ucode.algebra import edwards
from ucode.algebra.field import Fp, PrimeField
from ucode.algebra.kummer import Point
from ucode.compiler.routine import Block, Steps
from ucode.kernels.inversion import inverter
from ucode.kernels.ladder import Ladder
from ucode.kernels.scalars import read_scalar
from ucode.kernels.transfer import writer
from ucode.kernels.variable import Variable


class Line:
    """Scalars have at most `bits` bits. `divide` leaves the u of `product`, or 0, for `write`."""

    def __init__(
        self, scalars: PrimeField, bits: int, comb: Steps, combed: Variable[edwards.Point[Fp]]
    ) -> None:
        """`comb` leaves a multiple of the Edwards generator in `combed`."""
        field, self._comb, self._combed = combed.field, comb, combed
        self.ladder = Ladder(Point.from_edwards(combed.like), bits)
        self.product = product = self.ladder.product
        self._read_scalar = Block(lambda: self.ladder.begin(read_scalar(scalars)), "Line.begin")

        def scale(factor: Fp) -> None:
            point = product.get()
            product.set(point.of(point.x * factor, point.z))

        self.divide = inverter(field).divide(lambda: product.get().z, scale)
        self.write = writer(field, 1).at(product.start)

    def multiply(self, doublings: int = 0) -> Steps:
        """Takes the scalar from the inbox, and the u from the ladder's `base`."""
        return [self._read_scalar, self.ladder.run(doublings)]

    def multiply_base(self, into: Variable[Point[Fp]]) -> Steps:
        """A comb on the Edwards form is several times quicker than the ladder."""
        convert = Block(lambda: into.set(Point.from_edwards(self._combed.get())), "Line.convert")
        return [self._comb, convert]
