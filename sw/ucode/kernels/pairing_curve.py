"""Every operation of a pairing curve, linked into one image."""

from collections.abc import Set
from typing import Generic, Literal

from ucode.algebra.element import E, Element, F
from ucode.algebra.families import Bls12Curve, PairingCurve
from ucode.algebra.field import Fp
from ucode.algebra.tower import Fp12
from ucode.algebra.weierstrass import Point
from ucode.compiler.link import link
from ucode.compiler.routine import Operation, Sequence, Steps, separately
from ucode.emit import Microcode
from ucode.kernels.batch import BASES, LANES, batch_operation
from ucode.kernels.calculator import Calculator
from ucode.kernels.digits import Recoder
from ucode.kernels.fp12 import Fp12Calculator
from ucode.kernels.membership import check_eigenvalue, g1_check, gt_check
from ucode.kernels.multiplication import CompactMultiplier, Multiplier, comb, odd_multiples
from ucode.kernels.pairing import MillerLoops, pairing_operation
from ucode.kernels.points import affine_size, negate_affine, read_points, write_points
from ucode.kernels.scalars import scalar_operations
from ucode.run import Runner

Part = Literal["g1", "g1_batch", "g2", "gt", "pairing"]


def encoding(element: Element) -> bytes:
    size = affine_size(element) if isinstance(element, Point) else None
    return b"".join(a.known.to_bytes(4 * a.field.mailbox_words) for a in element.coordinates[:size])


def _multiplier(
    acc: Calculator[E], recoder: Recoder, *, is_unrolled: bool
) -> Multiplier[E] | CompactMultiplier[E]:
    if is_unrolled:
        return Multiplier(acc.group, recoder, [acc.total])
    return CompactMultiplier(acc, recoder)


class Points(Generic[F]):
    """The steps of G1 or G2. A point is read into `addend`, and written from the accumulator."""

    def __init__(self, acc: Calculator[Point[F]], recoder: Recoder, *, is_unrolled: bool) -> None:
        self.acc, self.recoder = acc, recoder
        self.multiplier = multiplier = _multiplier(acc, recoder, is_unrolled=is_unrolled)
        (self.addend,) = multiplier.addends
        self.read, self.write = read_points([self.addend]), write_points([acc.total])
        self.multiply: Steps = [self.read, multiplier.multiply(), self.write]
        self.add: Steps = [self.read, multiplier.copy, self.read, multiplier.add, self.write]

    def multiply_generator(self) -> Steps:
        group = self.acc.group
        return self.multiplier.multiply_known(odd_multiples(group, group.generic, Point.normalized))


def _combed(g1: Points[Fp]) -> tuple[Steps, Operation]:
    """A quicker multiplication of the generator, and batches."""
    group, total = g1.acc.group, g1.acc.total
    base = comb(group, g1.recoder, total, Point.normalized, affine_size(group.generic))
    lanes = Multiplier(group, g1.recoder, [g1.acc.variable() for _ in range(LANES)])
    return base, batch_operation("g1_batch", lanes, base, total)


def _gt_generator(curve: PairingCurve, pairing: Operation) -> Fp12:
    """The pairing's own microcode computes it, on the model."""
    run = Runner(link([{name: pairing[name] for name in ("pairing_one", "pairing_end")}]))
    run("pairing_one", encoding(curve.g1_generator), encoding(curve.g2_generator))
    data, size = run("pairing_end"), 4 * curve.field.mailbox_words
    return curve.one.rebuilt(
        curve.field(int.from_bytes(data[start : start + size]))
        for start in range(0, len(data), size)
    )


def _gt_kernels(
    acc: Fp12Calculator, recoder: Recoder, generator: Fp12, *, is_unrolled: bool
) -> dict[str, Steps]:
    multiplier = _multiplier(acc, recoder, is_unrolled=is_unrolled)
    (addend,), factor = multiplier.addends, acc.variable()
    base = Sequence(multiplier.multiply_known(odd_multiples(acc.group, generator, Fp12.settled)))
    read, write = Sequence(acc.read(addend)), Sequence(acc.save(addend), acc.write(addend))
    power = Sequence(read, multiplier.multiply())
    return {
        "gt_power": [power, write],
        "gt_power_base": [base.steps, write],
        "gt_power_double": [base.steps, acc.save(factor), power, acc.multiply(factor), write],
        "gt_multiply": [read, acc.load(addend), read, acc.multiply(addend), write],
    }


def compiled(curve: PairingCurve, name: str, unrolled: Set[Part], types: str = "sc") -> Microcode:
    """The parts that are `unrolled` are quicker, and take several times the program memory.

    The names of the generators' C types start with `types`.
    """
    halves, quarters = (Recoder(curve.scalars, group.lattice) for group in (curve.g1, curve.g2))
    g1 = Points(Calculator(curve.g1, "G1"), halves, is_unrolled="g1" in unrolled)
    g2 = Points(Calculator(curve.g2, "G2"), quarters, is_unrolled="g2" in unrolled)
    g1_base, *batch = _combed(g1) if "g1_batch" in unrolled else [g1.multiply_generator()]

    acc = Fp12Calculator(curve.gt, is_unrolled="pairing" in unrolled)
    check_g1 = g1_check(curve, g1.acc)
    loops = MillerLoops(curve, acc.total, check_g1, is_unrolled="pairing" in unrolled)
    pairing = pairing_operation(curve, acc, loops)
    check_g2 = loops.check_g2
    if isinstance(curve, Bls12Curve):  # a quarter of the time of Miller's loop
        check_g2 = [g2.read, g2.multiplier.copy, check_eigenvalue(g2.acc, -curve.u)]

    kernels: dict[str, Steps] = {
        "g1_check": [g1.read.steps, check_g1(g1.addend)],
        "g1_negate": [g1.read, negate_affine(g1.addend)],
        "g1_add": g1.add,
        "g1_multiply": g1.multiply,
        "g1_multiply_base": [g1_base, g1.write],
        "g2_check": check_g2,
        "g2_add": g2.add,
        "g2_multiply": g2.multiply,
        "g2_multiply_base": [g2.multiply_generator(), g2.write],
        "gt_check": gt_check(curve, acc),
        **_gt_kernels(acc, quarters, _gt_generator(curve, pairing), is_unrolled="gt" in unrolled),
    }
    generators = {
        f"{types}_{group} sc_{name}_{group}_generator": encoding(point)
        for group, point in (("g1", curve.g1_generator), ("g2", curve.g2_generator))
    }
    image = link([*scalar_operations(curve.scalars), *separately(kernels), *batch, pairing])
    return Microcode(image, {"LANES": LANES, "BASES": BASES} if batch else {}, generators)
