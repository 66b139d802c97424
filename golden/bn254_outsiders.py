"""Short names for the outsiders of mcl's BN254."""

from functools import partial

from golden import outsiders
from golden.pairings import BN254, Point, Target

fp12_element = partial(outsiders.fp12_element, BN254)


def twist_point_of_order(prime: int = 13) -> Point:
    return outsiders.small_order_points(BN254.G2)[prime]


def cyclotomic_element_of_order(prime: int = 13) -> Target:
    return outsiders.small_order_elements(BN254)[prime]
