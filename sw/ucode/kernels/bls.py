"""Every operation of BLS signatures, so that no call has to load another image."""

from ucode.algebra.element import F
from ucode.algebra.families import Bls12Curve
from ucode.algebra.field import Fp, PrimeField, count_nonzero
from ucode.algebra.group import Group
from ucode.algebra.tower import Fp2
from ucode.algebra.weierstrass import Point
from ucode.compiler.link import Image, link
from ucode.compiler.routine import Block, Operation, Sequence, Steps, Unfinished
from ucode.compiler.trace import engine
from ucode.kernels.calculator import Calculator
from ucode.kernels.digits import Recoder
from ucode.kernels.fp12 import Fp12Calculator
from ucode.kernels.hash_to_curve import clear_cofactor, swu
from ucode.kernels.lifting import Job, Lifter
from ucode.kernels.membership import check_eigenvalue, g1_check
from ucode.kernels.pairing import MillerLoops, pairing_operation
from ucode.kernels.pairing_curve import Points
from ucode.kernels.points import equation, write_affine
from ucode.kernels.transfer import read_integer, read_into, write_element
from ucode.kernels.variable import Variable


def _accept(point: Variable[Point[F]], x: F, y: F) -> None:
    """If y^2 had no root, y is a root of something else."""
    lifted = point.like.of(x, y).settled()
    engine().check("not_on_curve", count_nonzero(equation(lifted)))
    point.set(lifted)


def _write_both(acc: Calculator[Point[F]], point: Variable[Point[F]]) -> Sequence:
    """An affine point and its negative, between which the driver chooses."""
    return Sequence(acc.copy(point), Sequence(write_affine(acc.total), acc.negate) * 2)


def _g1_kernels(curve: Bls12Curve, g1: Points[Fp], lifter: Lifter) -> dict[str, Steps]:
    acc, lane, point = g1.acc, lifter.lane, g1.addend

    def square_of_y() -> Fp:
        x = point.get().x
        return (x * x * x + point.like.b).settled()

    lift: Steps = [
        [read_into(point, 1), Block(lambda: lane.base.set(square_of_y()), "G1 evaluate")],
        lifter.raise_all,
        Block(lambda: _accept(point, point.get().x, lane.power.get() * square_of_y()), "G1 accept"),
    ]
    check = g1_check(curve, acc)(point)
    return {
        "g1_check": [g1.read, check],
        "g1_decompress": [lift, check, _write_both(acc, point)],
        "g1_multiply_base": [g1.multiply_generator(), g1.write],
    }


def _g2_kernels(curve: Bls12Curve, g2: Points[Fp2], lifter: Lifter) -> dict[str, Steps]:
    acc, lane, point, kept = g2.acc, lifter.lane, g2.addend, g2.acc.variable()
    mapping = swu(lifter, acc.total)
    halves = (
        mapping._replace(after=[mapping.after, acc.keep(kept)]),
        mapping._replace(after=[mapping.after, acc.add(kept)]),
    )
    lifting = Job(
        [read_into(lane.x, 2), lifter.evaluate(curve.g2_generator)],
        Block(lambda: lane.base.set(lifter.norm_root()), "G2 norm"),
        Block(lambda: _accept(point, lane.x.get(), lane.w.get()), "G2 accept"),
    )
    clear, write_both = clear_cofactor(acc, curve.u), _write_both(acc, point)
    hashed = Sequence(lifter.run(*halves), clear)
    check = acc.copy(point), check_eigenvalue(acc, -curve.u)
    return {
        "hash": [hashed, g2.write],
        "hash_and_multiply": [hashed, acc.keep(point), g2.multiplier.multiply(), g2.write],
        "hash_and_decompress": [lifter.run(*halves, lifting), clear, g2.write, write_both],
        "g2_check": [g2.read, check],
        "g2_decompress": [lifter.run(lifting), check, write_both],
    }


def _sum(name: str, points: Points[F]) -> Operation:
    acc = points.acc
    clear = Block(lambda: acc.total.set(acc.group.start), f"{acc.name} clear")
    return {
        f"{name}_sum_begin": Unfinished(clear),
        f"{name}_sum_add": Unfinished(points.read, acc.add(points.addend)),
        f"{name}_sum_end": points.write.steps,
    }


def _reduce_secret(scalars: PrimeField) -> Block:
    """48 bytes modulo the order."""

    @Block
    def reduce_secret() -> None:
        high, low = (scalars.from_integer(read_integer(words)) for words in (8, 4))
        write_element(high * scalars(2**128) + low)

    return reduce_secret


def _pairing(curve: Bls12Curve) -> Operation:
    """Its points of G1 are keys, which were checked when they were decompressed."""
    acc = Fp12Calculator(curve.gt, is_unrolled=False)
    loops = MillerLoops(curve, acc.total, check_g1=lambda _: [], is_unrolled=False)
    kernels = pairing_operation(curve, acc, loops)
    return {name: steps for name, steps in kernels.items() if name != "pairing_end"}


def _points(curve: Bls12Curve, group: Group[Point[F]], name: str) -> Points[F]:
    return Points(Calculator(group, name), Recoder(curve.scalars, group.lattice), is_unrolled=False)


def image(curve: Bls12Curve) -> Image:
    g1, g2 = _points(curve, curve.g1, "G1"), _points(curve, curve.g2, "G2")
    lifter = Lifter(curve.field)
    kernels: dict[str, Steps] = {
        "reduce_secret": _reduce_secret(curve.scalars),
        **_g1_kernels(curve, g1, lifter),
        **_g2_kernels(curve, g2, lifter),
    }
    singles = [{name: steps} for name, steps in kernels.items()]
    return link([*singles, _sum("g1", g1), _sum("g2", g2), _pairing(curve)])
