"""Values that look like elements of a pairing curve's groups and are not, for tests of the checks.

Each `seed` gives another value, the same on every run.
"""

from functools import cache
from itertools import count
from math import isqrt
from random import Random

from golden import Refusal
from golden.gaussian import Gaussian
from golden.pairings import Curve, Element, Point, Target

_SMALL = 100_000


def cyclotomic_order(curve: Curve) -> int:
    return curve.p**4 - curve.p**2 + 1


def point_count(group: type[Point]) -> int:
    """Of the curve that `group` lies on."""
    curve = group.curve
    p, trace = curve.p, (curve.u if curve.is_bls else 6 * curve.u**2) + 1
    if group is curve.G1:
        return p + 1 - trace
    trace = trace**2 - 2 * p  # over Fp2, where two of the twists are sextic
    f = isqrt((4 * p**2 - trace**2) // 3)
    (points,) = (n for s in (3, -3) if (n := p**2 + 1 - (trace + s * f) // 2) % curve.order == 0)
    return points


def _small_primes(number: int) -> list[int]:
    primes: list[int] = []
    for n in range(2, _SMALL):
        if number % n == 0 and all(n % prime for prime in primes):
            primes.append(n)
    return primes


def curve_point(group: type[Point], seed: int = 0) -> Point:
    """A point of the curve that `group` lies on. If there is a cofactor, it is outside `group`."""
    p, half = group.curve.p, group.COORDINATES // 2
    x, y = Gaussian(*group.GENERATOR[:half]), Gaussian(*group.GENERATOR[half:])
    b, random = y * y - x * x * x, Random(seed)
    while True:
        x = Gaussian(*(random.randrange(p) for _ in range(half)))
        try:
            y = ((x * x * x + b) % p).square_root(p)
        except Refusal:
            continue
        if half == 2 or not y.imag:
            return group((x.real, x.imag)[:half] + (y.real, y.imag)[:half])


@cache
def small_order_points(group: type[Point]) -> dict[int, Point]:
    """A point for each small prime in the cofactor."""

    def of_order(prime: int) -> Point:
        rest = point_count(group)
        while rest % prime == 0:
            rest //= prime
        point = next(filter(None, (curve_point(group, n).plain_mul(rest) for n in count())))
        while multiple := point.plain_mul(prime):
            point = multiple
        return point

    return {prime: of_order(prime) for prime in _small_primes(point_count(group))}


def fp12_element(curve: Curve, seed: int = 0) -> Target:
    """An element of Fp12 outside the cyclotomic subgroup."""
    random = Random(seed)
    return curve.GT(tuple(random.randrange(curve.p) for _ in range(curve.GT.COORDINATES)))


@cache
def cyclotomic_element(curve: Curve, seed: int = 0) -> Target:
    """An element of the cyclotomic subgroup, outside GT."""
    return fp12_element(curve, seed).plain_pow((curve.p**12 - 1) // cyclotomic_order(curve))


@cache
def small_order_elements(curve: Curve) -> dict[int, Target]:
    """An element of the cyclotomic subgroup for the least prime in its order, if that is small."""

    def of_order(prime: int) -> Target:
        rest = cyclotomic_order(curve) // prime
        powers = (cyclotomic_element(curve, n).plain_pow(rest) for n in count())
        return next(power for power in powers if power != curve.GT.identity())

    return {prime: of_order(prime) for prime in _small_primes(cyclotomic_order(curve))[:1]}


def outsiders(group: type[Element]) -> list[Element]:
    """Canonical values, on the curve if they are points, that are not in `group`."""
    curve = group.curve
    if issubclass(group, Point):
        if point_count(group) == curve.order:
            return []
        small = small_order_points(group).values()  # type: ignore[arg-type]  # a class is hashable
        return [curve_point(group), *small, *(point + group.generator() for point in small)]

    p, g = curve.p, curve.GT.generator()
    cube_root = max(pow(n, (p - 1) // 3, p) for n in range(2, 12))
    zero, minus_one, root = (curve.GT((n,) + (0,) * 11) for n in (0, p - 1, cube_root))
    roots = [minus_one, root, *small_order_elements(curve).values()]
    assert cube_root != 1
    return [zero, fp12_element(curve), cyclotomic_element(curve), *roots, *(y * g for y in roots)]
