import pytest
from Crypto.PublicKey import ECC
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from hypothesis import example, given, settings
from hypothesis import strategies as st

from golden import Refusal, e521, fourq, p256
from golden.points import EdwardsPoint

quick = settings(max_examples=4, deadline=None, derandomize=True, database=None)
CURVES = pytest.mark.parametrize("curve", [p256, e521, fourq], ids=lambda curve: curve.__name__)


@quick
@given(st.integers(1, p256.ORDER - 1))
@example(p256.ORDER - 1)
def test_p256_agrees_with_openssl(k):
    key, point = ec.derive_private_key(k, ec.SECP256R1()).public_key(), k * p256.G
    assert b"\4" + point.encode() == key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    assert point.compress() == key.public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
    assert p256.Point.decompress(point.compress()) == point


@pytest.mark.parametrize(
    ("name", "p", "a", "d"),
    [
        ("Ed25519", 2**255 - 19, -1, (-121665, 121666)),
        ("Ed448", 2**448 - 2**224 - 1, 1, (-39081, 1)),
    ],
)
def test_the_edwards_law_agrees_with_pycryptodome(name, p, a, d):
    class Point(EdwardsPoint):
        P, A, D = p, a, d[0] * pow(d[1], -1, p)

    def convert(point):
        return Point(*map(int, point.xy))

    first = ECC.construct(curve=name, seed=bytes(32 if a < 0 else 57)).pointQ
    for second in first, first * 77, -first:
        assert convert(first) + convert(second) == convert(first + second)


@CURVES
def test_the_generator_has_the_published_order(curve):
    assert curve.Point.decode(curve.G.encode()) == curve.G
    assert not curve.ORDER * (2 * curve.G)


@CURVES
@quick
@given(st.integers(0, 2**256), st.integers(-(2**64), 2**64))
def test_multiples_compose_and_survive_encoding(curve, a, b):
    point = b * (a * curve.G)
    assert point == a * b % curve.ORDER * curve.G
    assert curve.Point.decode_on_curve(point.encode()) == point


def test_published_encodings():
    assert fourq.G.encode().hex() == (
        "87b2cb2b46a224b95a7820a19bee3f0e5c8b4c8444c3a74942020e63f84a1c6e"
    )
    assert (e521.G.kummer() * 11 + 13) % e521.P == 0
    assert (e521.MONTGOMERY_A * 376015 + 752026) % e521.P == 0


@quick
@given(st.integers(0, 2**521), st.integers(1, 2**64))
@example(e521.ORDER, 1)
def test_the_kummer_line_follows_the_edwards_curve(a, b):
    first, second = (e521.ladder(k, e521.G.kummer()) for k in (a, b))
    assert e521.affine(first) == (a * e521.G).kummer()
    xs = ((k * e521.G).kummer() for k in (a + b, a - b, a + 2 * b))
    assert [e521.is_sum_or_difference(first, second, x) for x in xs] == [True, True, False]


@pytest.mark.parametrize("order", [2, 4, 7, 8, 14, 28, 56])
def test_small_orders_of_fourq(order):
    point = fourq.small_order_point(order)
    assert point.is_on_curve()
    assert next(k for k in range(1, 57) if not k * point) == order


def little(number, size):
    return number.to_bytes(size, "little")


BAD_POINTS = [
    (p256.Point.decode, p256.G.encode()[1:], "bad_length"),
    (p256.Point.decode, p256.Point(p256.P, 1).encode(), "not_canonical"),
    (p256.Point.decode, p256.twist_point().encode(), "not_on_curve"),
    (p256.Point.decompress, p256.twist_point().compress(), "not_on_curve"),
    (p256.Point.decompress, b"\4" + p256.G.compress()[1:], "not_canonical"),
    (e521.Point.decode, little(e521.P, 66), "not_canonical"),
    (e521.Point.decode, little(e521.G.x | 1 << 526, 66), "not_canonical"),
    (e521.Point.decode, little(1 | 1 << 527, 66), "not_canonical"),
    (e521.Point.decode, e521.off_curve_encoding(), "not_on_curve"),
    (e521.Point.decode, e521.SMALL_ORDER[4].encode(), "not_in_group"),
    (e521.Point.decode, e521.mixed_order_point(2).encode(), "not_in_group"),
    (e521.decode_x, little(e521.P, 66), "not_canonical"),
    (e521.decode_x, little(0, 66), "not_in_group"),
    (e521.decode_x, little(e521.twist_x(), 66), "not_on_curve"),
    (e521.decode_x, little(e521.mixed_order_point(4).kummer(), 66), "not_in_group"),
    (fourq.Point.decode, little(fourq.P, 32), "not_canonical"),
    (fourq.Point.decode, little(1 | fourq.P << 128, 32), "not_canonical"),
    (fourq.Point.decode, little(1 | 1 << 127, 32), "not_canonical"),
    (fourq.Point.decode, little(1 | 1 << 255, 32), "not_canonical"),
    (fourq.Point.decode, fourq.off_curve_encoding(), "not_on_curve"),
    (fourq.Point.decode, fourq.mixed_order_point(7).encode(), "not_in_group"),
]


@pytest.mark.parametrize(("decode", "data", "cause"), BAD_POINTS, ids=range(len(BAD_POINTS)))
def test_bad_point_is_refused(decode, data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)
