import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal
from golden import bn254_outsiders as outsiders
from golden.bn254 import G1, G2, GT, ORDER, P, decode_scalar, encode_scalar, pairing

scalars = st.integers(-(2**256), 2**256)
quick = settings(max_examples=10, deadline=None, derandomize=True, database=None)


def test_parameters_are_those_of_fp254bnb():
    assert P == 0x2523648240000001BA344D80000000086121000000000013A700000000000013
    assert ORDER == 0x2523648240000001BA344D8000000007FF9F800000000010A10000000000000D
    first = 0x11F30FF30D14E7588A3F6E79B8732C3028505C456EAC4BAB4338BF19E3EF4DBA
    assert GT.generator().coordinates[0] == first


@quick
@given(scalars, scalars)
def test_pairing_is_bilinear(a, b):
    assert pairing((a * G1.generator(), G2.generator() * b)) == GT.generator() ** (a * b)


def test_pairing_products():
    p, q = G1.generator(), G2.generator()
    assert pairing() == pairing((p, q), (-p, q)) == pairing((p, G2.identity())) == GT.identity()
    assert pairing((p, q), (G1.identity(), q), (2 * p, q)) / pairing((p, q)) == GT.generator() ** 2


@pytest.mark.parametrize("group", [G1, G2])
@quick
@given(a=scalars, b=scalars)
def test_points_follow_their_scalars(group, a, b):
    g = group.generator()
    assert a * g - b * g == g.plain_mul((a - b) % ORDER)


@pytest.mark.parametrize(("group", "size"), [(G1, 64), (G2, 128), (GT, 384)])
def test_encodings(group, size):
    for element in group.generator(), group.identity():
        assert len(element.encode()) == size
        assert group.decode(element.encode()) == element
    with pytest.raises(Refusal, match="bad_length"):
        group.decode(bytes(size + 1))
    first, *rest = group.generator().coordinates
    with pytest.raises(Refusal, match="not_canonical"):
        group.decode(group((first + P, *rest)).encode())
    with pytest.raises(Refusal, match="not_in_group" if group is GT else "not_on_curve"):
        group.decode(group((first - 1, *rest)).encode())


def test_scalars_stop_below_the_order():
    assert decode_scalar(encode_scalar(ORDER - 1)) == ORDER - 1
    with pytest.raises(Refusal, match="not_canonical"):
        decode_scalar(encode_scalar(ORDER))


def test_outsiders_are_refused():
    small, root = outsiders.twist_point_of_order(13), outsiders.cyclotomic_element_of_order(13)
    assert small.plain_mul(13) == G2.identity()
    assert root.plain_pow(13) == GT.identity()
    cyclotomic = outsiders.cyclotomic_element()
    assert cyclotomic.plain_pow(outsiders.CYCLOTOMIC_ORDER) == GT.identity()
    points = outsiders.twist_point(), small, small + G2.generator()
    for value in *points, outsiders.fp12_element(), cyclotomic, root * GT.generator():
        with pytest.raises(Refusal, match="not_in_group"):
            type(value).decode(value.encode())
