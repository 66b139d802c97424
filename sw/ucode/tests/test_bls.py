"""The kernels of BLS signatures on the model, at inputs that no hash would give."""

import pytest
from py_ecc.bls.hash_to_curve import clear_cofactor_G2, map_to_curve_G2
from py_ecc.bls.point_compression import modular_squareroot_in_FQ2
from py_ecc.optimized_bls12_381 import FQ2, add, b2, field_modulus, is_inf, normalize

from ucode.images.bls import microcode
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

P = field_modulus


@pytest.fixture(scope="module")
def run():
    return WipedRunner(microcode().image)


def encode(*elements):
    return b"".join(a.to_bytes(48) for element in elements for a in element.coeffs)


def hashed(numbers):
    u = [FQ2([a % P for a in half]) for half in (numbers[:2], numbers[2:])]
    point = clear_cofactor_G2(add(*map(map_to_curve_G2, u)))
    return bytes(192) if is_inf(point) else encode(*normalize(point))


def with_real_square(sign):
    """An x whose x^3 + b is in Fp, and a square there or not: y is real or imaginary."""
    for im in range(1, 100):
        square = (im**3 - 4) * pow(3 * im, -1, P) % P
        x = FQ2([pow(square, (P + 1) // 4, P), im])
        re, rest = (x**3 + b2).coeffs
        if rest == 0 and pow(re, (P - 1) // 2, P) == sign % P:
            return x
    raise AssertionError


@pytest.mark.parametrize(
    ("numbers", "sign"),
    [([0, P, 2**512 - 1, P - 1], 1), ([0, 1, 0, P + 1], -1), ([2, 0, P - 2, 0], 1)],
    ids=["zero and the largest", "equal halves", "halves that cancel"],
)
def test_special_hashes_beside_special_roots(run, numbers, sign):
    x = with_real_square(sign)
    y = modular_squareroot_in_FQ2(x**3 + b2)
    out = run("hash_and_decompress", *(a.to_bytes(64) for a in numbers), encode(x))
    assert out[:192] == hashed(numbers)
    assert {out[192:384], out[384:]} == {encode(x, y), encode(x, -y)}


def test_a_product_leaves_nothing_behind(run):
    numbers = [3, 4, 5, 6]
    out = run("hash_and_multiply", *(a.to_bytes(64) for a in numbers), (1).to_bytes(32))
    assert out == hashed(numbers)


def test_a_point_of_order_three_is_refused(run):
    with pytest.raises(RefusalError, match="not_in_group"):
        run("g1_decompress", bytes(48))
