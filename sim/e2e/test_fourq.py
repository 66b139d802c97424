"""FourQ through `sealcore batch` and from C, against plain affine arithmetic."""

from random import Random

import pytest

from golden.fourq import COFACTOR, ORDER, G, Point, mixed_order_point
from golden.tests import fourq_cases as cases
from golden.tests.fourq_cases import held, random_point, scalar
from sim.e2e.c_program import initialiser, shown

K = Random(0).getrandbits(256)
ZERO, P, Q = Point.identity(), random_point(1), random_point(2)


def encoded(value):
    if isinstance(value, list):
        return [encoded(item) for item in value]
    if isinstance(value, int):
        return scalar(value)
    return value if isinstance(value, bytes) else value.encode()


def request(op, **arguments):
    return {"op": f"fourq.{op}"} | {name: encoded(value) for name, value in arguments.items()}


def test_the_generator_has_its_published_encoding(batch):
    published = "87b2cb2b46a224b95a7820a19bee3f0e5c8b4c8444c3a74942020e63f84a1c6e"
    assert batch.out(**request("mul", scalar=1)).hex() == published


@pytest.mark.parametrize("base", [{}, {"point": P}], ids=["fixed", "variable"])
def test_multiplication_is_right_and_in_constant_time(batch, base):
    scalars = [K, 0, 1, ORDER - 1, ORDER, cases.TOP - 1]
    answers = batch.warm_answers([request("mul", scalar=k, **base) for k in scalars])
    point = base.get("point", G)
    assert [answer["out"] for answer in answers] == [(k * point).encode().hex() for k in scalars]
    assert len({answer["cycles"] for answer in answers}) == 1


def test_other_operations(batch):
    mixed = mixed_order_point(56)
    for expected, fields in (
        (ZERO, request("mul", scalar=K, point=ZERO)),
        (K * G + 9 * Q, request("mul_double", a=K, b=9, q=Q)),
        (9 * P + K * Q, request("mul_double", a=9, p=P, b=K, q=Q)),
        (ZERO, request("mul_double", a=K % ORDER, b=K, q=-G)),
        (ZERO, request("sum", points=[])),
        (2 * P, request("sum", points=[P, Q, P, -Q])),
        (COFACTOR * mixed, request("clear_cofactor", point=mixed)),
    ):
        assert batch.out(**fields) == expected.encode()


def test_refusals_name_their_cause_and_argument(batch):
    for reason, bad in dict(cases.bad_encodings()).items():
        batch.refuses(reason, "point", **request("mul", scalar=K, point=bad))
        batch.refuses(reason, "p", **request("mul_double", a=1, p=bad, b=1, q=Q))
        batch.refuses(reason, "q", **request("mul_double", a=1, b=1, q=bad))
        batch.refuses(reason, "points[1]", **request("sum", points=[P, bad]))
        if reason != "not_in_group":
            batch.refuses(reason, "point", **request("clear_cofactor", point=bad))
    assert batch.out(**request("mul", scalar=2)) == (2 * G).encode()


def value(data):
    return initialiser([initialiser(data)])


def test_calls_from_c_with_outputs_that_are_inputs():
    on_axes = cases.axis_points()
    declarations = f"""
        static sc_fourq_point p = {value(P.encode())}, q = {value(held(Q))};
        static const sc_fourq_scalar k = {value(scalar(K))};
        static sc_fourq_point on_axes[] = {initialiser(map(value, map(held, on_axes)))};
    """
    body = """
        OK(sc_fourq_decode(&p, p.bytes));
        OK(sc_fourq_mul(&p, &k, &p));
        OK(sc_fourq_add(&p, &p, &q));
        sc_fourq_point off = q;
        off.bytes[0] ^= 1;
        CHECK(sc_fourq_add(&p, &q, &off) == SC_NOT_ON_CURVE);
        OK(sc_fourq_mul_double(&q, &k, &p, &k, &q));
        show(q.bytes, sizeof q);
        for (size_t i = 0; i < sizeof on_axes / sizeof *on_axes; i++) {
            out[0] = sc_fourq_is_identity(&on_axes[i]);
            sc_fourq_encode(out + 1, &on_axes[i]);
            show(out, 33);
        }
    """
    encodings = [bytes([not point]) + point.encode() for point in on_axes]
    assert shown(body, declarations) == [held(K * (K * P + 2 * Q)), *encodings]
