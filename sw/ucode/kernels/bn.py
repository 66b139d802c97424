"""Every operation of a BN curve, linked into one image."""

from typing import Generic

from ucode.algebra.bn import BnCurve
from ucode.algebra.element import Element, F
from ucode.algebra.group import Group
from ucode.algebra.tower import Fp12
from ucode.algebra.weierstrass import Point
from ucode.compiler.link import Image, link
from ucode.compiler.routine import Operation, Sequence, Steps
from ucode.kernels.batch import LANES, batch_operation
from ucode.kernels.digits import Recoder
from ucode.kernels.fp12 import Calculator
from ucode.kernels.multiplication import Multiplier, comb, odd_multiples
from ucode.kernels.pairing import check_gt, pairing_operations
from ucode.kernels.points import affine_size, negate_affine, read_points, write_points
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.transfer import WORDS
from ucode.kernels.variable import Variable
from ucode.run import Runner


def encoding(element: Element) -> bytes:
    size = affine_size(element) if isinstance(element, Point) else None
    return b"".join(a.known.to_bytes(4 * WORDS) for a in element.coordinates[:size])


class _Points(Generic[F]):
    def __init__(self, group: Group[Point[F]], recoder: Recoder) -> None:
        self.multiplier = Multiplier(group, recoder, [Variable(group.start)])
        self.read = read_points(self.multiplier.addends)
        self.write = write_points(self.multiplier.totals)
        self.multiply: Steps = [self.read, self.multiplier.multiply(), self.write]
        self.add: Steps = [
            self.read,
            self.multiplier.copy,
            self.read,
            self.multiplier.add,
            self.write,
        ]


def _gt_generator(curve: BnCurve, pairing: Operation) -> Fp12:
    """The pairing's own microcode computes it, on the model."""
    run = Runner(link([pairing]))
    run("pairing_one", encoding(curve.g1_generator), encoding(curve.g2_generator))
    data, size = run("pairing_end"), 4 * WORDS
    return curve.one.rebuilt(
        curve.field(int.from_bytes(data[start : start + size]))
        for start in range(0, len(data), size)
    )


def image(curve: BnCurve) -> Image:
    halves, quarters = (Recoder(curve.scalars, group.lattice) for group in (curve.g1, curve.g2))
    g1, g2 = _Points(curve.g1, halves), _Points(curve.g2, quarters)
    (g1_total,), (g1_addend,) = g1.multiplier.totals, g1.multiplier.addends
    g1_base = comb(curve.g1, halves, g1_total, Point.normalized, affine_size(curve.g1_generator))
    g2_base = g2.multiplier.multiply_known(
        odd_multiples(curve.g2, curve.g2_generator, Point.normalized)
    )

    lanes = Multiplier(curve.g1, halves, [Variable(curve.g1.start) for _ in range(LANES)])
    batch = batch_operation("g1_batch", lanes, g1_base, g1_total)

    acc = Calculator(curve.one)
    pairing, g2_check = pairing_operations(curve, acc)
    gt = Multiplier(curve.gt, quarters, [acc.tripled])
    (gt_addend,) = gt.addends
    gt_base = gt.multiply_known(
        odd_multiples(curve.gt, _gt_generator(curve, pairing), Fp12.settled)
    )
    gt_read, factor = Sequence(acc.read(gt_addend)), acc.variable()
    gt_power = Sequence(gt_read, gt.multiply())
    gt_write = Sequence(acc.save(gt_addend), acc.write(gt_addend))

    kernels: dict[str, Steps] = {
        "g1_check": g1.read,
        "g1_negate": [g1.read, negate_affine(g1_addend)],
        "g1_add": g1.add,
        "g1_multiply": g1.multiply,
        "g1_multiply_base": [g1_base, g1.write],
        "g2_add": g2.add,
        "g2_multiply": g2.multiply,
        "g2_multiply_base": [g2_base, g2.write],
        "gt_check": check_gt(curve, acc),
        "gt_power": [gt_power, gt_write],
        "gt_power_base": [gt_base, gt_write],
        "gt_power_double": [gt_base, acc.save(factor), gt_power, acc.multiply(factor), gt_write],
        "gt_multiply": [gt_read, acc.load(gt_addend), gt_read, acc.multiply(gt_addend), gt_write],
    }
    singles = [{name: steps} for name, steps in kernels.items()]
    return link([*scalar_operations(curve.scalars), *singles, batch, pairing, g2_check])
