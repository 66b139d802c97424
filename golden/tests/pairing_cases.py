"""Edge cases and bad encodings on the pairing curves, for the tests of kernels and firmware."""

from random import Random

import pytest

from golden.outsiders import outsiders
from golden.pairings import BN254, CURVES, SCALAR_SIZE, Target

TOP = 2 ** (8 * SCALAR_SIZE)
GROUPS = [group for curve in CURVES.values() for group in curve.groups]
POINT_GROUPS = [group for group in GROUPS if not issubclass(group, Target)]


def name_of(value):
    """For pytest's `ids`."""
    return f"{value.curve}.{value.__name__}" if isinstance(value, type) else str(value)


def long_on_the_others(values):
    """Parameters, of which only those on bn254 run in a quick test."""
    return [
        pytest.param(v, marks=[] if getattr(v, "curve", v) is BN254 else pytest.mark.full)
        for v in values
    ]


def eigenvalues(curve):
    """Both cube roots of 1, and the powers of p."""
    return [pow(curve.p, n, curve.order) for n in (4, 8, 1, 2, 3)]


def scalars_near_the_ends(curve, reach):
    near_order = range(curve.order - reach, curve.order + reach + 1)
    return [*range(reach + 1), *near_order, *range(TOP - 1 - reach, TOP)]


def scalars_near_the_eigenvalues(curve):
    """Their short scalars are tiny, or equal, or opposite."""
    factors = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, -1), (2**60 + 1, 2**60 + 1)]
    return [(a * value + b) % curve.order for value in eigenvalues(curve) for a, b in factors]


def multiple(element, k):
    return element**k if isinstance(element, Target) else k * element


def random_element(group, seed):
    return multiple(group.generator(), Random(seed).randrange(group.curve.order))


def additions(group):
    p, q, zero = random_element(group, 1), random_element(group, 2), group.identity()
    image = eigenvalues(group.curve)[0] * p  # has the same y
    return [(p, q), (p, p), (p, -p), (p, image), (p, -image), (p, zero), (zero, p), (zero, zero)]


def _changed(element, index, value):
    coordinates = list(element.coordinates)
    coordinates[index] = value
    return type(element)(tuple(coordinates))


def _foreigners(group):
    """The other curves' elements, with their coordinates at this curve's width."""
    index = group.curve.groups.index(group)
    others = (curve for curve in CURVES.values() if curve is not group.curve)
    for curve in (curve for curve in others if curve.width <= group.curve.width):
        for element in curve.groups[index].generator(), random_element(curve.groups[index], 0):
            yield group(element.coordinates)


def bad_elements(group):
    """Pairs of an element and the error that it must get."""
    p, good, zero = group.curve.p, random_element(group, 3), group.identity()
    is_target = issubclass(group, Target)
    invalid = "not_in_group" if is_target else "not_on_curve"
    cases = [(group((256**group.curve.width - 1,) * group.COORDINATES), "not_canonical")]
    for index, value in enumerate(good.coordinates):
        cases += [
            (_changed(good, index, value + p), "not_canonical"),
            (_changed(zero, index, p), "not_canonical"),
            (_changed(good, index, value ^ 1), invalid),
        ]
        if not is_target:
            cases += [(_changed(zero, index, 1), invalid), (_changed(good, index, 0), invalid)]
    for element in _foreigners(group):
        cases.append((element, invalid if max(element.coordinates) < p else "not_canonical"))
    return cases + [(element, "not_in_group") for element in outsiders(group)]
