"""Several multiplications on one curve, which share the pipeline and the last inversion."""

from ucode.algebra.element import F
from ucode.algebra.weierstrass import Point
from ucode.compiler.routine import Block, Operation, Steps, Unfinished
from ucode.kernels.multiplication import Multiplier
from ucode.kernels.points import read_points, write_points
from ucode.kernels.transfer import read_flag
from ucode.kernels.variable import Variable

LANES = 4  # variable-base multiplications that fill the pipeline
BASES = 2  # fixed-base products that can join them


def batch_operation(
    name: str, lanes: Multiplier[Point[F]], multiply_base: Steps, base_product: Variable[Point[F]]
) -> Operation:
    """`_base` up to `BASES` times, then `_lanes`, then perhaps `_sum`, then `_write`.

    The products stand in a row: the fixed-base ones, the newest last, and then the lanes'.
    """
    infinity = lanes.group.start
    bases = [Variable(infinity) for _ in range(BASES)]
    products, previous = bases + lanes.totals, Variable(infinity)
    current = Variable(infinity, is_window=True)

    @Block
    def keep_base() -> None:
        for place, newer in zip(bases, [*bases[1:], base_product], strict=True):
            place.set(newer.get())

    @Block
    def add_previous() -> None:
        """Adds the product before this one to it, if the next word in the inbox is 1."""
        flag, point = read_flag(), previous.get()
        differences = zip(point.coordinates, infinity.coordinates, strict=True)
        chosen = point.rebuilt((a - zero).masked(flag) + zero for a, zero in differences)
        total = current.get() + chosen
        current.set(total)
        previous.set(total)

    begin_sum = Block(lambda: previous.set(products[0].get()), "batch_operation.begin_sum")
    return {
        f"{name}_base": Unfinished(multiply_base, keep_base),
        f"{name}_lanes": Unfinished(read_points(lanes.addends), lanes.multiply()),
        f"{name}_sum": Unfinished(begin_sum, [add_previous.at(p.start) for p in products[1:]]),
        f"{name}_write": write_points(products),
    }
