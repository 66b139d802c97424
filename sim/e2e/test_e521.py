"""E-521 through `sealcore batch` and the driver, against the affine model."""

from random import Random

import pytest

from golden import e521
from golden.e521 import ORDER, SMALL_ORDER, G, P, Point, encode_number
from sim.e2e.c_program import initialiser, shown

RANDOM = Random(0)
K, L = (RANDOM.getrandbits(521) for _ in range(2))
A = RANDOM.randrange(ORDER) * G
FORMS = {"mul": Point.encode, "ladder": lambda point: encode_number(point.kummer())}


@pytest.mark.parametrize("op", FORMS)
def test_products_in_constant_time(batch, op):
    encode, scalars = FORMS[op], (K, 0, 2**521 - 1)
    for base, fields in (G, {}), (A, {"point": encode(A)}):
        requests = [{"op": f"e521.{op}", "scalar": encode_number(k)} | fields for k in scalars]
        answers = batch.warm_answers(requests)
        assert [answer["out"] for answer in answers] == [encode(k * base).hex() for k in scalars]
        assert len({answer["cycles"] for answer in answers}) == 1


def test_sums(batch):
    scalars = {"a": encode_number(K), "b": encode_number(L)}
    total, kummer = K * G + L * A, FORMS["ladder"]
    assert batch.out(op="e521.add", a=A.encode(), b=G.encode()) == (A + G).encode()
    assert batch.out(op="e521.mul_double", point=A.encode(), **scalars) == total.encode()
    verify = {"op": "e521.ladder_verify", "point": kummer(A), **scalars}
    assert batch.out(**verify, sum=kummer(total)) == b""
    batch.refuses("rejected", "sum", **verify, sum=kummer(total + G))
    batch.refuses("not_canonical", "b", **verify | {"b": b"\xff" * 66}, sum=kummer(total))


@pytest.mark.parametrize(
    ("op", "error", "point"),
    [
        ("mul", "not_canonical", encode_number(P)),
        ("mul", "not_canonical", encode_number(G.x | 1 << 526)),
        ("mul", "not_on_curve", e521.off_curve_encoding()),
        ("mul", "not_in_group", SMALL_ORDER[2].encode()),
        ("mul", "not_in_group", e521.mixed_order_point(4).encode()),
        ("mul", "bad_length", G.encode()[1:]),
        ("ladder", "not_canonical", encode_number(G.kummer() + P)),
        ("ladder", "not_on_curve", encode_number(e521.twist_x())),
        ("ladder", "not_in_group", encode_number(0)),
        ("ladder", "not_in_group", encode_number(e521.mixed_order_point(2).kummer())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_points(batch, op, error, point):
    batch.refuses(error, "point", op=f"e521.{op}", scalar=encode_number(3), point=point)


@pytest.mark.parametrize("op", FORMS)
def test_a_scalar_too_long(batch, op):
    batch.refuses("not_canonical", "scalar", op=f"e521.{op}", scalar=encode_number(2**521))


def test_an_operand_too_long_is_named(batch):
    good, too_long = dict.fromkeys("abc", encode_number(2**521 - 1)), encode_number(2**521)
    for name in good:
        batch.refuses(
            "not_canonical", f"{name}:", op="e521.scalar_mul_sub", **good | {name: too_long}
        )
    batch.refuses("not_canonical", "a:", op="e521.scalar_invert", a=too_long)


def test_outputs_may_be_inputs():
    mixed = A + SMALL_ORDER[4]
    assert shown(f"""
        static const uint8_t mixed[] = {initialiser(mixed.encode())};
        static const uint8_t mixed_u[] = {initialiser(encode_number(mixed.kummer()))};
        sc_e521_scalar k = {{{initialiser(encode_number(K))}}};
        sc_e521_point point;
        memcpy(&point, mixed, sizeof mixed);
        OK(sc_e521_decode_on_curve(&point, point.x.bytes));
        OK(sc_e521_mul_cofactor(&point, &k, &point));
        OK(sc_e521_add(&point, &point, &point));
        CHECK(!sc_e521_is_identity(&point));
        sc_e521_encode(point.x.bytes, &point);
        show(point.x.bytes, SC_E521_SIZE);
        OK(sc_e521_ladder_cofactor(&k, &k, mixed_u));
        show(k.bytes, SC_E521_SIZE);
        for (uint8_t is_odd = 0; is_odd < 2; is_odd++) {{
            OK(sc_e521_decode_on_curve(&point, (uint8_t[66]){{[65] = is_odd << 7}}));
            CHECK(sc_e521_is_identity(&point) == is_odd);
        }}""") == [(8 * K * A).encode(), encode_number((4 * K * A).kummer())]
