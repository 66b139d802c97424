"""The facts about BN254 on which its kernels rest."""

from fractions import Fraction
from itertools import product
from math import gcd, isqrt

import pytest
from golden.tests.bn254_cases import multiple
from ucode.kernels.bn import encoding

from golden.bn254 import G1, G2, GT, ORDER, P, U
from golden.bn254_outsiders import CYCLOTOMIC_ORDER, TWIST_POINTS, twist_point
from ucode.algebra.lattice import Lattice
from ucode.algebra.weierstrass import Point
from ucode.images.bn254 import BN254
from ucode.kernels.signed import signed_digits

TRACE = P + 1 - ORDER
GROUPS = [(BN254.g1, G1), (BN254.g2, G2), (BN254.gt, GT)]


def test_parameters_are_those_of_mcl():
    assert (BN254.field.modulus, BN254.scalars.modulus, BN254.loop) == (P, ORDER, 6 * U + 2)
    assert encoding(BN254.g1_generator) == G1.generator().encode()
    assert encoding(BN254.g2_generator) == G2.generator().encode()


def test_every_point_of_the_curve_lies_in_g1():
    """Hasse's interval holds only one multiple of the order."""
    assert G1.generator().plain_mul(ORDER) == G1.identity()
    assert P + 2 + 2 * isqrt(P) < 2 * ORDER


def test_no_point_has_order_two():
    """The complete formulas need this, and so does reading y = 0 as infinity."""
    assert twist_point().plain_mul(TWIST_POINTS) == G2.identity()
    assert ORDER % 2 == TWIST_POINTS % 2 == 1


def test_only_g2_passes_the_check_in_millers_loop():
    """With psi^2 = t psi - p, the check 6u + 2 + psi - psi^2 + psi^3 is some a + b psi.

    What that kills has an order that divides its degree.
    """
    a, b = 0, 0
    for coefficient in 1, -1, 1, BN254.loop:
        a, b = coefficient - P * b, a + TRACE * b
    assert (a + b * P) % ORDER == 0
    assert gcd(a * a + TRACE * a * b + P * b * b, TWIST_POINTS) == ORDER
    assert TWIST_POINTS // ORDER % ORDER


def test_no_step_of_millers_loop_is_exceptional_in_g2():
    t = 1
    for doublings, digit in signed_digits(abs(BN254.loop)):
        t = (t << doublings) + digit
        assert 1 < t < ORDER // 4
    assert t == abs(BN254.loop)
    for t, addend in (BN254.loop, P), (BN254.loop + P, -(P**2)):
        assert (t + addend) % ORDER
        assert (t - addend) % ORDER


def test_only_gt_passes_its_check():
    assert gcd(BN254.loop + P - P**2 + P**3, CYCLOTOMIC_ORDER) == ORDER


@pytest.mark.parametrize(("group", "reference"), GROUPS)
def test_endomorphisms_multiply_by_their_eigenvalue(group, reference):
    generator = reference.generator()
    element = group.generic
    if reference is GT:
        element = element.rebuilt(map(BN254.field, generator.coordinates))
    for power in range(1, group.lattice.dimension):
        image = group.endomorphism(element, power)
        encoded = encoding(image.normalized() if isinstance(image, Point) else image)
        assert encoded == multiple(generator, group.lattice.eigenvalues[power]).encode()


@pytest.mark.parametrize("lattice", [BN254.g1.lattice, BN254.g2.lattice])
def test_lattices_give_short_scalars(lattice):
    def combined(weights):
        columns = zip(*lattice.basis, strict=True)
        return [sum(w * entry for w, entry in zip(weights, c, strict=True)) for c in columns]

    assert combined(lattice.coordinates_of_one) == [1] + [0] * (lattice.dimension - 1)
    half = Fraction(1, 2)
    corners = map(combined, product((half, -half), repeat=lattice.dimension))
    longest = max(abs(entry) for corner in corners for entry in corner)
    assert longest == lattice.longest(half) < 2 ** (256 // lattice.dimension)


def test_a_vector_outside_the_lattice_is_refused():
    lattice = BN254.g1.lattice
    with pytest.raises(ValueError, match="does not lie in the lattice"):
        Lattice(ORDER, lattice.eigenvalues, [lattice.basis[0], (1, 1)])
