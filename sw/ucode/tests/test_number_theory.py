"""The facts about the pairing curves on which their kernels rest."""

from fractions import Fraction
from itertools import product
from math import gcd, isqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden.outsiders import curve_point, cyclotomic_order, point_count
from golden.pairings import CURVES
from golden.tests.pairing_cases import GROUPS, POINT_GROUPS, multiple, name_of
from ucode.algebra.lattice import Lattice
from ucode.algebra.weierstrass import Point
from ucode.images.alt_bn128 import ALT_BN128
from ucode.images.bls12_381 import BLS12_381
from ucode.images.bn254 import BN254
from ucode.kernels.pairing_curve import encoding
from ucode.kernels.signed import signed_digits, windowed_digits

OURS = dict(zip(CURVES.values(), (BN254, ALT_BN128, BLS12_381), strict=True))
every_curve = pytest.mark.parametrize(("mcl", "curve"), OURS.items(), ids=CURVES)


def our_group(reference):
    return getattr(OURS[reference.curve], reference.__name__.lower())


@every_curve
def test_parameters_are_those_of_mcl(mcl, curve):
    assert (curve.field.modulus, curve.scalars.modulus) == (mcl.p, mcl.order)
    assert encoding(curve.g1_generator) == mcl.G1.generator().encode()
    assert encoding(curve.g2_generator) == mcl.G2.generator().encode()


@pytest.mark.parametrize("curve", [BN254, ALT_BN128], ids=["bn254", "alt_bn128"])
def test_every_point_of_a_bn_curve_lies_in_g1(curve):
    """Hasse's interval holds only one multiple of the order."""
    assert curve.p + 2 + 2 * isqrt(curve.p) < 2 * curve.order


def test_only_g1_passes_its_check_on_bls12_381():
    """With phi^2 + phi + 1 = 0, the degree of u^2 + phi is the order: it kills nothing else."""
    a = BLS12_381.u**2
    assert (a + BLS12_381.g1.lattice.eigenvalues[1]) % BLS12_381.order == 0
    assert a * a - a + 1 == BLS12_381.order


@pytest.mark.parametrize("group", POINT_GROUPS, ids=name_of)
def test_no_point_has_order_two(group):
    """The complete formulas need this, and so does reading y = 0 as infinity."""
    assert curve_point(group).plain_mul(point_count(group)) == group.identity()
    assert point_count(group) % 2 == 1


@every_curve
def test_only_g2_passes_the_check_in_millers_loop(mcl, curve):
    """With psi^2 = t psi - p, the curve's relation in psi is some a + b psi.

    What that kills has an order that divides its degree.
    """
    p, trace, points = mcl.p, mcl.p + 1 - point_count(mcl.G1), point_count(mcl.G2)
    a, b = 0, 0
    for coefficient in reversed(curve.relation):
        a, b = coefficient - p * b, a + trace * b
    assert (a + b * p) % mcl.order == 0
    assert gcd(a * a + trace * a * b + p * b * b, points) == mcl.order
    assert points // mcl.order % mcl.order


@every_curve
def test_no_step_of_millers_loop_is_exceptional_in_g2(mcl, curve):
    (loop, *signs, _), t = curve.relation, 1
    for doublings, digit in signed_digits(abs(loop)):
        t = (t << doublings) + digit
        assert 1 < t < mcl.order // 4
    assert t == abs(loop)
    t = loop
    for power, sign in enumerate(signs, 1):
        addend = sign * mcl.p**power
        assert (t - addend) % mcl.order
        t += addend
        assert t % mcl.order


@every_curve
def test_only_gt_passes_its_check(mcl, curve):
    exponent = sum(coefficient * mcl.p**n for n, coefficient in enumerate(curve.relation))
    assert gcd(exponent, cyclotomic_order(mcl)) == mcl.order


@pytest.mark.parametrize("reference", GROUPS, ids=name_of)
def test_endomorphisms_multiply_by_their_eigenvalue(reference):
    group, generator = our_group(reference), reference.generator()
    element, lattice = group.generic, group.lattice
    if reference is reference.curve.GT:
        element = element.rebuilt(map(OURS[reference.curve].field, generator.coordinates))
    assert pow(lattice.eigenvalues[1], group.period, lattice.order) == 1
    for power in range(1, lattice.dimension):
        image = group.endomorphism(element, power)
        encoded = encoding(image.normalized() if isinstance(image, Point) else image)
        assert encoded == multiple(generator, lattice.eigenvalues[power]).encode()


@pytest.mark.parametrize("reference", POINT_GROUPS, ids=name_of)
def test_lattices_give_short_scalars(reference):
    lattice = our_group(reference).lattice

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
        Lattice(lattice.order, lattice.eigenvalues, [lattice.basis[0], (1, 1)])


@settings(deadline=None, derandomize=True, database=None)
@given(st.integers(1, 40) | st.integers(1, 2**130))
def test_chains_reach_their_number(number):
    for largest, (total, chain) in (1, (1, signed_digits(number))), (7, windowed_digits(number)):
        for doublings, digit in chain:
            assert digit in (0, *range(-largest, largest + 1, 2))
            total = (total << doublings) + digit
        assert total == number
