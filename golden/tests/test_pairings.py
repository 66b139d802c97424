import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_ecc import bls12_381, bn128

from golden import Refusal, outsiders
from golden.pairings import ALT_BN128, BLS12_381, BN254, CURVES, encode_scalar
from golden.tests.pairing_cases import GROUPS, POINT_GROUPS, bad_elements, name_of

scalars = st.integers(-(2**256), 2**256)
quick = settings(max_examples=10, deadline=None, derandomize=True, database=None)
every_curve = pytest.mark.parametrize("curve", CURVES.values(), ids=name_of)


def test_parameters_are_those_of_fp254bnb():
    assert BN254.p == 0x2523648240000001BA344D80000000086121000000000013A700000000000013
    assert BN254.order == 0x2523648240000001BA344D8000000007FF9F800000000010A10000000000000D
    first = 0x11F30FF30D14E7588A3F6E79B8732C3028505C456EAC4BAB4338BF19E3EF4DBA
    assert BN254.GT.generator().coordinates[0] == first


@pytest.mark.parametrize(("curve", "other"), [(ALT_BN128, bn128), (BLS12_381, bls12_381)])
def test_parameters_are_those_of_py_ecc(curve, other):
    assert (curve.p, curve.order) == (other.field_modulus, other.curve_order)
    assert (3 * curve.G1.generator()).coordinates == other.multiply(other.G1, 3)
    x, y = other.multiply(other.G2, 3)
    assert (3 * curve.G2.generator()).coordinates == x.coeffs + y.coeffs


@every_curve
@quick
@given(a=scalars, b=scalars)
def test_pairing_is_bilinear(curve, a, b):
    p, q, g = (group.generator() for group in curve.groups)
    assert curve.pairing((a * p, q * b)) == g ** (a * b)


@every_curve
def test_pairing_products(curve):
    (p, q, g), pairing = (group.generator() for group in curve.groups), curve.pairing
    assert pairing() == pairing((p, q), (-p, q)) == pairing((p, 0 * q)) == curve.GT.identity()
    assert pairing((p, q), (0 * p, q), (2 * p, q)) / pairing((p, q)) == g**2


@pytest.mark.parametrize("group", POINT_GROUPS, ids=name_of)
@settings(quick, max_examples=3)
@given(a=scalars, b=scalars)
def test_points_follow_their_scalars(group, a, b):
    g = group.generator()
    assert a * g - b * g == g.plain_mul((a - b) % group.curve.order)


@pytest.mark.parametrize("group", GROUPS, ids=name_of)
def test_encodings(group):
    for element in group.generator(), group.identity():
        assert len(element.encode()) == group.SIZE
        assert group.decode(element.encode()) == element
    with pytest.raises(Refusal, match="bad_length"):
        group.decode(bytes(group.SIZE + 1))


@pytest.mark.parametrize("group", POINT_GROUPS, ids=name_of)
def test_mcl_refuses_the_bad_points_for_the_same_causes(group):
    for element, error in bad_elements(group):
        with pytest.raises(Refusal, match=error):
            group.decode(element.encode())


@every_curve
def test_scalars_stop_below_the_order(curve):
    assert curve.decode_scalar(encode_scalar(curve.order - 1)) == curve.order - 1
    with pytest.raises(Refusal, match="not_canonical"):
        curve.decode_scalar(encode_scalar(curve.order))


@pytest.mark.parametrize(
    ("group", "primes"),
    [
        (BN254.G2, [13, 96757]),
        (ALT_BN128.G2, [10069]),
        (BLS12_381.G1, [3, 11, 10177]),
        (BLS12_381.G2, [13, 23, 2713, 11953]),
    ],
    ids=name_of,
)
def test_points_of_small_order(group, primes):
    points = outsiders.small_order_points(group)
    assert list(points) == primes
    assert all(point and not point.plain_mul(prime) for prime, point in points.items())


@pytest.mark.parametrize(("curve", "prime"), [(BN254, 13), (BLS12_381, 4513)], ids=name_of)
def test_cyclotomic_outsiders(curve, prime):
    root, one = outsiders.small_order_elements(curve)[prime], curve.GT.identity()
    cyclotomic = outsiders.cyclotomic_element(curve)
    assert root.plain_pow(prime) == cyclotomic.plain_pow(outsiders.cyclotomic_order(curve)) == one
    for value in outsiders.fp12_element(curve), cyclotomic, root * curve.GT.generator():
        with pytest.raises(Refusal, match="not_in_group"):
            curve.GT.decode(value.encode())
