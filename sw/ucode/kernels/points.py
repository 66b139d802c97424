"""Points between their encoding, which is affine with all zeros for infinity, and variables."""

from functools import reduce
from operator import mul

from ucode.algebra.element import F
from ucode.algebra.field import count_nonzero, nonzero
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Sequence, Steps
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.kernels.inversion import inverter
from ucode.kernels.transfer import read_into, write_from
from ucode.kernels.variable import Variable


def affine_size(point: Point[F]) -> int:
    return 2 * len(point.b.coordinates)


def read_affine(point: Variable[Point[F]]) -> Steps:
    return read_into(point, affine_size(point.like))


def equation(point: Point[F]) -> F:
    """Zero if a point with z = 1 lies on the curve, or if one with y = z = 0 has x = 0 too."""
    x, y, z = point.x, point.y, point.z
    return y * y - (x * x) * x - point.a * x * z - point.b * z


def read_points(points: list[Variable[Point[F]]]) -> Sequence:
    """Reads points, and refuses those that are not on the curve."""

    @Block
    def complete() -> None:
        residues = []
        for variable in points:
            point = variable.get()
            one = point.b.embed(1)
            # The order is odd, so no point of the curve has y = 0.
            z = one.embed(variable.field(1).masked(nonzero(point.y)))
            residues.append(equation(point.of(point.x, point.y, z)))
            variable.set(point.of(point.x, point.y + one - z, z))
        engine().check("not_on_curve", count_nonzero(*residues))

    return Sequence([read_affine(point) for point in points], complete)


def write_affine(point: Variable[Point[F]]) -> Steps:
    return write_from(point, affine_size(point.like))


def negate_affine(variable: Variable[Point[F]]) -> Steps:
    """Writes the negative of a point just read. Its z is 1 or 0, so no inversion is needed."""

    @Block
    def negate() -> None:
        point = variable.get()
        variable.set(point.of(point.x, -(point.y * point.z), point.z))

    return [negate, write_affine(variable)]


def make_affine(points: list[Variable[Point[F]]]) -> Steps:
    """Divides x and y by z, with one inversion for all the points."""
    field = points[0].field
    shared = inverter(field)

    @Block
    def multiply_denominators() -> None:
        norms = []
        for variable in points:
            point = variable.get()
            if len(points) > 1:  # infinity's z = 0 would spoil the others: write it as (0 : 0 : 1)
                finite = nonzero(point.z)
                y = point.y.rebuilt(a.masked(finite) for a in point.y.coordinates)
                one = field(1).masked(engine().wrap(constant(1) - finite, bound=1))
                point = point.of(point.x, y, point.z + point.z.embed(one)).settled()
                variable.set(point)
            norms.append(point.z.norm())
        shared.value.set(reduce(mul, norms))

    @Block
    def divide() -> None:
        norms, one = [variable.get().z.norm() for variable in points], field(1)
        for index, variable in enumerate(points):
            point = variable.get()
            others = reduce(mul, norms[:index], one) * reduce(mul, norms[:index:-1], one)
            factor = point.z.adjugate().scaled(others * shared.value.get())
            variable.set(point.of(point.x * factor, point.y * factor, point.z))

    return [multiply_denominators, shared.run, divide]


def write_points(points: list[Variable[Point[F]]]) -> Sequence:
    return Sequence(make_affine(points), map(write_affine, points))
