"""Every kernel of the pairing curves on the model, against mcl."""

from functools import cache
from importlib import import_module
from itertools import product
from random import Random

import pytest

from golden.outsiders import outsiders
from golden.pairings import ALT_BN128, BLS12_381, BN254, CURVES, encode_scalar
from golden.tests import pairing_cases as cases
from golden.tests.pairing_cases import long_on_the_others, multiple, name_of, random_element
from golden.tests.scalar_cases import hashes, limb_edges
from ucode.kernels.batch import BASES, LANES
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

MULTIPLY = {"G1": "g1_multiply", "G2": "g2_multiply", "GT": "gt_power"}
UNFINISHED = {"pairing_one", "pairing_two", "pairing_two_more"}
UNFINISHED |= {"g1_batch_base", "g1_batch_lanes", "g1_batch_sum"}


class Engine(WipedRunner):
    def __call__(self, name, *inputs):
        encoded = (encode_scalar(x) if isinstance(x, int) else x for x in inputs)
        return super().__call__(name, *(x if isinstance(x, bytes) else x.encode() for x in encoded))

    def number(self, name, *inputs):
        return int.from_bytes(self(name, *inputs))


@cache
def engine_of(curve):
    return Engine(import_module(f"ucode.images.{curve}").microcode().image, UNFINISHED)


@pytest.fixture
def run(request):
    parameters = request.node.callspec.params
    return engine_of(parameters.get("curve") or parameters["group"].curve)


def each(name, values):
    return pytest.mark.parametrize(name, values, ids=name_of)


every_curve = each("curve", CURVES.values())
with_batches = each("curve", long_on_the_others([BN254, ALT_BN128]))


def lattice_corners(group):
    """Scalars whose short scalars are as long as they can be."""
    ours = getattr(import_module(f"ucode.images.{group.curve}"), group.curve.name.upper())
    lattice = getattr(ours, group.__name__.lower()).lattice
    for signs in product((1, -1), repeat=lattice.dimension):
        columns = zip(*lattice.basis, strict=True)
        corner = [sum(map(int.__mul__, signs, column)) for column in columns]
        for inside in 0, 2**12, 2**40:
            yield lattice.evaluate([n - (inside and n // inside) | 1 for n in corner])


def edge_scalars(group):
    ends = cases.scalars_near_the_ends(group.curve, 64)
    return [*ends, *cases.scalars_near_the_eigenvalues(group.curve), *lattice_corners(group)]


def some_scalars(group):
    random, order = Random(group.__name__), group.curve.order
    scalars = [
        *(0, 1, 2, order - 1, order, cases.TOP - 1, random.getrandbits(256)),
        *random.sample(cases.scalars_near_the_eigenvalues(group.curve), 3),
        *random.sample([*lattice_corners(group)], 4),
    ]
    return scalars if group.curve is BN254 else scalars[4::4]


@each("group", cases.GROUPS)
@pytest.mark.parametrize(
    "scalars", [some_scalars, pytest.param(edge_scalars, marks=pytest.mark.full)]
)
def test_multiplication(run, group, scalars):
    name, base = MULTIPLY[group.__name__], random_element(group, 0)
    for n, k in enumerate(scalars(group)):
        assert run(name, base, k) == multiple(base, k).encode(), k
        if n < 16 or n % 8 == 0 or group.curve.G1 is group:  # the others use the same loop
            assert run(f"{name}_base", k) == multiple(group.generator(), k).encode(), k
    assert run(name, group.identity(), group.curve.order - 2) == group.identity().encode()


def check_lanes(run, points, scalars):
    expected = b"".join((k * p).encode() for k, p in zip(scalars, points, strict=True))
    run("g1_batch_lanes", *points, *scalars)
    assert run("g1_batch_write") == bytes(points[0].SIZE) * BASES + expected, scalars


@with_batches
def test_lanes_on_every_edge_scalar(run, curve):
    points, scalars = [random_element(curve.G1, n) for n in range(LANES)], edge_scalars(curve.G1)
    for start in range(0, len(scalars), LANES):
        check_lanes(run, points, (scalars * 2)[start : start + LANES])


@with_batches
def test_infinite_lanes_spare_the_others(run, curve):
    point, k = random_element(curve.G1, 0), Random(0).getrandbits(256)
    for n, finite in enumerate(product((True, False), repeat=LANES)):
        infinite = [(curve.G1.identity(), k), (point, 0), (point, curve.order)][n % 3]
        lanes = [(point, k + lane) if yes else infinite for lane, yes in enumerate(finite)]
        check_lanes(run, *zip(*lanes, strict=True))


@with_batches
def test_sums_in_a_batch(run, curve):
    """The terms are multiples of one point, so that equal and opposite ones meet."""
    random, g = Random(0), curve.G1.generator()
    k = random.randrange(curve.order)
    for flags in product((0, 1), repeat=BASES + LANES - 1):
        terms = random.choices([k, k, curve.order - k, curve.order - k, 0, 1], k=BASES + LANES)
        for term in terms[:BASES]:
            run("g1_batch_base", term)
        run("g1_batch_lanes", *[g] * LANES, *terms[BASES:])
        run("g1_batch_sum", *(flag.to_bytes(4) for flag in flags))
        for place, flag in enumerate(flags):
            terms[place + 1] += flag * terms[place]
        assert run("g1_batch_write") == b"".join((term * g).encode() for term in terms)


@each("group", cases.POINT_GROUPS)
def test_addition(run, group):
    """The formulas are right outside the group too, as the checks of the order need."""
    others = [(a, b) for a in outsiders(group)[:3] for b in (a, -a, group.generator())]
    for a, b in cases.additions(group) + others:
        assert run(f"{group.__name__.lower()}_add", a, b) == (a + b).encode()


@each("curve", long_on_the_others(CURVES.values()))
def test_products_in_gt(run, curve):
    g, y = curve.GT.generator(), random_element(curve.GT, 0)
    for a, b in product((curve.GT.identity(), y, y**-1, g), repeat=2):
        assert run("gt_multiply", a, b) == (a * b).encode()
    k = Random(0).getrandbits(256)
    for a, base, b in (
        (k, y, k // 3),
        (k, g, k % curve.order),
        (k, g, -k % curve.order),
        (0, y, k),
        (k, y, 0),
    ):
        assert run("gt_power_double", a, base, b) == (g**a * base**b).encode()


@every_curve
def test_negation(run, curve):
    for point in (
        curve.G1.identity(),
        curve.G1.generator(),
        -curve.G1.generator(),
        random_element(curve.G1, 0),
    ):
        assert run("g1_negate", point) == (-point).encode()


@every_curve
def test_pairings(run, curve):
    pairs = [(random_element(curve.G1, n), random_element(curve.G2, 9 + n)) for n in range(5)]
    p, q = pairs[0]
    products = [*(pairs[:n] for n in range(1, 6)), [(p, q), (p, q)], [(p, q), (-p, q)]]
    for terms in products if curve is BN254 else products[2::4]:
        first = 2 - len(terms) % 2
        for end in "pairing_end", "pairing_end_at_one":
            run("pairing_one" if first == 1 else "pairing_two", *sum(terms[:first], ()))
            for start in range(first, len(terms), 2):
                run("pairing_two_more", *sum(terms[start : start + 2], ()))
            if end == "pairing_end":
                assert run(end) == curve.pairing(*terms).encode()
            else:
                assert (refusal(run, end) is None) == (curve.pairing(*terms) == curve.GT.identity())


def refusal(run, name, *inputs):
    try:
        run(name, *inputs)
    except RefusalError as error:
        return str(error)
    return None


@each("group", cases.GROUPS)
def test_checks(run, group):
    name = f"{group.__name__.lower()}_check"
    bad = cases.bad_elements(group)
    for element, error in bad if group.curve is BN254 else bad[::7] + bad[-len(bad) // 4 :]:
        assert refusal(run, name, element) == error, element
    for element in group.generator(), random_element(group, 0):
        assert refusal(run, name, element) is None
    assert group is group.curve.G2 or refusal(run, name, group.identity()) is None


@pytest.mark.full
@each("group", cases.GROUPS)
def test_every_bad_element_is_refused_in_every_place(run, group):
    curve = group.curve
    good = curve.G1.generator(), curve.G2.generator()
    for n, (element, error) in enumerate(cases.bad_elements(group)):
        assert refusal(run, f"{group.__name__.lower()}_check", element) == error, element
        if group is not curve.GT:
            pair = (element, good[1]) if group is curve.G1 else (good[0], element)
            assert refusal(run, "pairing_one", *pair) == error, element
            if error == "not_in_group":
                assert (
                    refusal(run, "pairing_two", *(good + pair if n % 2 else pair + good)) == error
                )
            run("wipe")


@each("group", BLS12_381.groups[:2])
def test_a_pairing_refuses_small_orders_in_either_pair(run, group):
    good = [BLS12_381.G1.generator(), BLS12_381.G2.generator()] * 2
    for place in (n for n, point in enumerate(good) if isinstance(point, group)):
        bad = outsiders(group)[1 if place < 2 else -1]
        assert refusal(run, "pairing_two", *good[:place], bad, *good[place + 1 :]) == "not_in_group"
        run("wipe")


@every_curve
def test_scalar_check(run, curve):
    for a in limb_edges(curve.order):
        assert refusal(run, "scalar_check", a) == (None if a < curve.order else "not_canonical"), a


@every_curve
def test_scalar_from_hash(run, curve):
    for h in hashes(curve.order):
        assert run.number("scalar_from_hash", h.to_bytes(48)) == h % (curve.order - 1) + 1, h


@each("curve", long_on_the_others(CURVES.values()))
def test_scalar_multiply_add(run, curve):
    random, edges = Random(0), limb_edges(curve.order)
    for a, b in product(edges, repeat=2):
        minus = random.getrandbits(1)
        term = -a * b if minus else a * b
        c = random.choice([random.choice(edges), -term % curve.order, (-term - 1) % curve.order])
        assert (
            run.number("scalar_multiply_add", minus.to_bytes(4), b, a, c)
            == (c + term) % curve.order
        )


@every_curve
def test_scalar_invert(run, curve):
    for a in limb_edges(curve.order):
        assert run.number("scalar_invert", a) == pow(a, curve.order - 2, curve.order), a
