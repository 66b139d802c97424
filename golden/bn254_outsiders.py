"""Values that look like elements of G2 or GT and are not, for tests of the membership checks.

Each `seed` gives another value, the same on every run.
"""

from functools import cache
from itertools import count
from random import Random

from golden import mcl
from golden.bn254 import CURVE, G2, GT, ORDER, P

TWIST_POINTS = ORDER * (2 * P - ORDER)
CYCLOTOMIC_ORDER = P**4 - P**2 + 1


@cache
def twist_point(seed: int = 0) -> G2:
    """A point on the twist, outside G2."""
    xs = count(Random(seed).randrange(P // 2))
    roots = ((x, mcl.call(CURVE, "squareRoot", ("Fp2", f"{(x**3 + 1) % P} {P - 1}"))) for x in xs)
    return next(G2((x, 0, *map(int, str(y).split()))) for x, y in roots if y)


@cache
def twist_point_of_order(prime: int = 13) -> G2:
    """The twist has points of order 13 and 96757."""
    assert TWIST_POINTS % prime == 0
    return next(filter(None, (twist_point(n).plain_mul(TWIST_POINTS // prime) for n in count())))


def fp12_element(seed: int = 0) -> GT:
    """An element of Fp12 outside the cyclotomic subgroup."""
    random = Random(seed)
    return GT(tuple(random.randrange(P) for _ in range(GT.COORDINATES)))


@cache
def cyclotomic_element(seed: int = 0) -> GT:
    """An element of the cyclotomic subgroup, outside GT."""
    return fp12_element(seed).plain_pow((P**12 - 1) // CYCLOTOMIC_ORDER)


@cache
def cyclotomic_element_of_order(prime: int = 13) -> GT:
    """The cyclotomic subgroup has elements of order 13, 3793, 29173 and 716953."""
    assert CYCLOTOMIC_ORDER % prime == 0
    powers = (cyclotomic_element(n).plain_pow(CYCLOTOMIC_ORDER // prime) for n in count())
    return next(power for power in powers if power != GT.identity())
