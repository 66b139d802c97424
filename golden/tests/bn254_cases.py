"""Edge cases and bad encodings on BN254, for the tests of the kernels and of the firmware."""

from random import Random

from golden import bn254_outsiders as outsiders
from golden.bn254 import G1, G2, GT, ORDER, WIDTH, P, U

TOP = 2 ** (8 * WIDTH)
EIGENVALUES = [36 * U**3 + 18 * U**2 + 6 * U + 1, *((6 * U**2) ** n for n in (1, 2, 3))]


def scalars_near_the_ends(reach):
    near_order = range(ORDER - reach, ORDER + reach + 1)
    return [*range(reach + 1), *near_order, *range(TOP - 1 - reach, TOP)]


def scalars_near_the_eigenvalues():
    """Their short scalars are tiny, or equal, or opposite."""
    factors = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, -1), (2**60 + 1, 2**60 + 1)]
    return [(a * value + b) % ORDER for value in EIGENVALUES for a, b in factors]


def multiple(element, k):
    return element**k if isinstance(element, GT) else k * element


def random_element(group, seed):
    return multiple(group.generator(), Random(seed).randrange(ORDER))


def additions(group):
    p, q, zero = random_element(group, 1), random_element(group, 2), group.identity()
    image = EIGENVALUES[0] * p  # has the same y
    return [(p, q), (p, p), (p, -p), (p, image), (p, -image), (p, zero), (zero, p), (zero, zero)]


def _changed(element, index, value):
    coordinates = list(element.coordinates)
    coordinates[index] = value
    return type(element)(tuple(coordinates))


def _outsiders(group):
    if group is G1:
        return []
    if group is G2:
        small = [outsiders.twist_point_of_order(prime) for prime in (13, 96757)]
        return [outsiders.twist_point(), *small, small[0] + G2.generator()]
    root, zero = outsiders.cyclotomic_element_of_order(13), GT((0,) * GT.COORDINATES)
    cyclotomic = [outsiders.cyclotomic_element(), root, root * GT.generator()]
    minus_one, cube_root = (_changed(zero, 0, n) for n in (P - 1, pow(2, (P - 1) // 3, P)))
    return [zero, minus_one, minus_one * GT.generator(), cube_root, *cyclotomic]


def bad_elements(group):
    """Pairs of an element and the error that it must get."""
    good, zero = random_element(group, 3), group.identity()
    invalid = "not_in_group" if group is GT else "not_on_curve"
    cases = [(group((TOP - 1,) * group.COORDINATES), "not_canonical")]
    for index, value in enumerate(good.coordinates):
        cases += [
            (_changed(good, index, value + P), "not_canonical"),
            (_changed(zero, index, P), "not_canonical"),
            (_changed(good, index, value ^ 1), invalid),
        ]
        if group is not GT:
            cases += [(_changed(zero, index, 1), invalid), (_changed(good, index, 0), invalid)]
    return cases + [(element, "not_in_group") for element in _outsiders(group)]
