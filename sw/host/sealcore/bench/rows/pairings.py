"""The primitives of the pairing curves, checked against mcl."""

from collections.abc import Iterator
from functools import partial

from golden.groups import Pairing
from golden.pairings import CURVES
from sealcore.bench.row import Inputs, Row, Trial, gives, row
from sealcore.bench.rows.arithmetic import element, mul_rows, multiples, scalar, scalar_rows


def _product(count: int, groups: Pairing, inputs: Inputs) -> Trial:
    pairs = [(element(groups.G1, inputs), element(groups.G2, inputs)) for _ in range(count)]
    encoded = b"".join(p.encode() + q.encode() for p, q in pairs)
    return gives(groups.curve.pairing(*pairs).encode(), pairs=encoded)


def _is_one(groups: Pairing, inputs: Inputs) -> Trial:
    p, q, k = element(groups.G1, inputs), element(groups.G2, inputs), scalar(groups.G1, inputs)
    return gives(b"\1", pairs=b"".join(point.encode() for point in (k * p, q, -p, k * q)))


def _four_products(groups: Pairing, inputs: Inputs) -> Trial:
    terms = [(scalar(groups.G1, inputs), element(groups.G1, inputs)) for _ in range(4)]
    jobs = [groups.G1.encode_scalar(k) + p.encode() for k, p in terms]
    return gives(b"".join((k * p).encode() for k, p in terms), jobs=jobs)


def _negation(groups: Pairing, inputs: Inputs) -> Trial:
    p = element(groups.G1, inputs)
    return gives((-p).encode(), a=p.encode())


def rows(curve: str) -> Iterator[Row]:
    groups = Pairing(0, CURVES[curve])
    yield row(f"{curve}.pairing", partial(_product, 1, groups))
    for count in 2, 10, 100:
        trial = partial(_product, count, groups)
        yield row(f"{curve}.pairing", trial, f"_x{count}", is_long=count == 100)
    yield row(f"{curve}.pairing_is_one", partial(_is_one, groups), "_x2")
    yield from mul_rows(f"{curve}.g1_mul", groups.G1)
    yield row(f"{curve}.g1_mul_many", partial(_four_products, groups), "_x4")
    yield from mul_rows(f"{curve}.g2_mul", groups.G2)
    yield from mul_rows(f"{curve}.gt_pow", groups.GT)
    yield row(f"{curve}.g1_add", multiples(groups.G1, "1*a", "1*b"))
    yield row(f"{curve}.g1_negate", partial(_negation, groups))
    yield row(f"{curve}.g2_add", multiples(groups.G2, "1*a", "1*b"))
    yield from scalar_rows(curve, groups.G1)
