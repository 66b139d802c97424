"""EIP-196 and EIP-197, against go-ethereum's cases and mcl."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal, ethereum
from golden.outsiders import curve_point
from golden.pairings import ALT_BN128, BN254

G1, G2, P, ORDER = ALT_BN128.G1, ALT_BN128.G2, ALT_BN128.p, ALT_BN128.order
G, H = G1.generator(), G2.generator()
A, B = 5 * G, 7 * H
YES, NO = (1).to_bytes(32), bytes(32)


def numbers(*values):
    return b"".join(value.to_bytes(32) for value in values)


def pairs(*points):
    return b"".join(p.encode() + ethereum.swap_halves(q.encode()) for p, q in points)


def shifted(point, index, by):
    return type(point)(tuple(a + by * (n == index) for n, a in enumerate(point.coordinates)))


@pytest.mark.skipif("EVM_VECTORS" not in os.environ, reason="EVM_VECTORS names no folder")
@pytest.mark.parametrize(
    ("op", "name", "count"),
    [("ecadd", "Add", 16), ("ecmul", "ScalarMul", 19), ("ecpairing", "Pairing", 14)],
)
def test_go_ethereums_cases(batch, op, name, count):
    cases = json.loads(Path(os.environ["EVM_VECTORS"], f"bn256{name}.json").read_text())
    assert len(cases) >= count
    for case in cases:
        assert batch.out(op=f"evm.{op}", msg=case["Input"]).hex() == case["Expected"], case["Name"]


def test_the_generators_are_those_of_the_eips():
    assert G.coordinates == (1, 2)
    assert ethereum.swap_halves(H.encode()).hex().startswith("198e9393920d483a")


def test_sums(batch):
    zero = G1.identity()
    for a, b in (A, G), (A, A), (A, -A), (A, zero), (zero, A), (zero, zero):
        assert batch.out(op="evm.ecadd", msg=a.encode() + b.encode()) == (a + b).encode()


def test_any_scalar(batch):
    for k in 0, 1, ORDER - 1, ORDER, ORDER + 1, 2**256 - 1:
        assert batch.out(op="evm.ecmul", msg=A.encode() + numbers(k)) == (k * A).encode()
    assert batch.out(op="evm.ecmul", msg=numbers(0, 0, 9)) == bytes(64)


def test_short_input_is_padded_on_the_right_and_long_input_is_cut(batch):
    assert batch.out(op="evm.ecadd", msg=b"") == batch.out(op="evm.ecmul", msg=b"") == bytes(64)
    assert batch.out(op="evm.ecadd", msg=A.encode()) == A.encode()
    assert batch.out(op="evm.ecmul", msg=A.encode() + b"\3") == ((3 << 248) * A).encode()
    assert batch.out(op="evm.ecadd", msg=2 * A.encode() + b"\xff" * 65) == (2 * A).encode()
    assert batch.out(op="evm.ecmul", msg=A.encode() + numbers(3) + b"\xff") == (3 * A).encode()
    batch.refuses("not_on_curve", "msg", op="evm.ecadd", msg=G.encode()[:63])


BAD_G1 = [
    (G1((1 + P, 2)), "not_canonical"),
    (G1((1, 2 + P)), "not_canonical"),
    (G1((P, 0)), "not_canonical"),
    (G1((1, 3)), "not_on_curve"),
    (G1((0, 1)), "not_on_curve"),
    (G1((1, 0)), "not_on_curve"),
    (G1(BN254.G1.generator().coordinates), "not_on_curve"),
]


@pytest.mark.parametrize(("bad", "error"), BAD_G1)
def test_a_bad_point_of_g1_fails_wherever_it_stands(batch, bad, error):
    for msg in bad.encode() + A.encode(), A.encode() + bad.encode():
        batch.refuses(error, "msg", op="evm.ecadd", msg=msg)
    batch.refuses(error, "msg", op="evm.ecmul", msg=bad.encode() + numbers(0))
    batch.refuses(error, "msg", op="evm.ecpairing", msg=pairs((bad, G2.identity())))
    batch.refuses(error, "msg", op="evm.ecpairing", msg=pairs((bad, B)))


def test_a_bad_point_of_g2_fails_even_beside_infinity(batch):
    unswapped = G2((H.coordinates[1], H.coordinates[0], H.coordinates[3], H.coordinates[2]))
    cases = [(shifted(B, n, P), "not_canonical") for n in range(4)]
    cases += [(unswapped, "not_on_curve"), (curve_point(G2, 1), "not_in_group")]
    for bad, error in cases:
        for p in A, G1.identity():
            batch.refuses(error, "msg", op="evm.ecpairing", msg=pairs((p, bad)))
    late = pairs((A, B), (-A, B), (A, curve_point(G2, 2)))
    batch.refuses("not_in_group", "msg", op="evm.ecpairing", msg=late)


@pytest.mark.parametrize("size", [1, 64, 191, 193, 383])
def test_only_whole_pairs(batch, size):
    batch.refuses(
        "bad_length", "msg: must be a multiple of 192", op="evm.ecpairing", msg=bytes(size)
    )


def test_products(batch):
    trivial = [(G1.identity(), B), (A, G2.identity()), (G1.identity(), G2.identity())]
    for points, expected in [
        ([], YES),
        (trivial, YES),
        ([(A, B)], NO),
        ([(A, B), trivial[0], (-35 * G, H)], YES),
        ([(A, B), (-34 * G, H), trivial[1]], NO),
        ([(A, B), (-34 * G, H), (G, -H)], YES),
    ]:
        assert batch.out(op="evm.ecpairing", msg=pairs(*points)) == expected


@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    op=st.sampled_from(["ecadd", "ecmul"]),
    multiples=st.lists(st.integers(-2, 2), max_size=2),
    tail=st.binary(max_size=40),
)
def test_any_input_agrees_with_the_model(batch, op, multiples, tail):
    data = b"".join((k * A).encode() for k in multiples) + tail
    answer = batch.ask(op=f"evm.{op}", msg=data)
    try:
        assert answer.get("out") == getattr(ethereum, op)(data).hex()
    except Refusal as refusal:
        assert answer.get("error") == str(refusal)
