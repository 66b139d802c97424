"""Every BN254 kernel on the model, against mcl."""

from itertools import product
from random import Random

import pytest
from golden.tests.bn254_cases import multiple, random_element
from ucode.kernels.bn import image

from golden.bn254 import G1, G2, GT, ORDER, encode_scalar, pairing
from golden.tests import bn254_cases as cases
from golden.tests.scalar_cases import hashes, limb_edges
from ucode.images.bn254 import BN254
from ucode.kernels.batch import BASES, LANES
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

MULTIPLY = {G1: "g1_multiply", G2: "g2_multiply", GT: "gt_power"}
UNFINISHED = {"pairing_one", "pairing_two", "pairing_two_more"}
UNFINISHED |= {"g1_batch_base", "g1_batch_lanes", "g1_batch_sum"}


class Engine(WipedRunner):
    def __call__(self, name, *inputs):
        encoded = (encode_scalar(x) if isinstance(x, int) else x for x in inputs)
        return super().__call__(name, *(x if isinstance(x, bytes) else x.encode() for x in encoded))

    def number(self, name, *inputs):
        return int.from_bytes(self(name, *inputs))


@pytest.fixture(scope="module")
def run():
    return Engine(image(BN254), UNFINISHED)


def lattice_corners(group):
    """Scalars whose short scalars are as long as they can be."""
    lattice = getattr(BN254, group.__name__.lower()).lattice
    for signs in product((1, -1), repeat=lattice.dimension):
        columns = zip(*lattice.basis, strict=True)
        corner = [sum(map(int.__mul__, signs, column)) for column in columns]
        for inside in 0, 2**12, 2**40:
            yield lattice.evaluate([n - (inside and n // inside) | 1 for n in corner])


def edge_scalars(group):
    corners = [*lattice_corners(group)]
    return [*cases.scalars_near_the_ends(64), *cases.scalars_near_the_eigenvalues(), *corners]


def some_scalars(group):
    random = Random(group.__name__)
    return [
        *(0, 1, 2, ORDER - 1, ORDER, cases.TOP - 1, random.getrandbits(256)),
        *random.sample(cases.scalars_near_the_eigenvalues(), 3),
        *random.sample([*lattice_corners(group)], 4),
    ]


@pytest.mark.parametrize("group", MULTIPLY)
@pytest.mark.parametrize(
    "scalars", [some_scalars, pytest.param(edge_scalars, marks=pytest.mark.full)]
)
def test_multiplication(run, group, scalars):
    name, base = MULTIPLY[group], random_element(group, 0)
    for k in scalars(group):
        assert run(name, base, k) == multiple(base, k).encode(), k
        assert run(f"{name}_base", k) == multiple(group.generator(), k).encode(), k
    assert run(name, group.identity(), ORDER - 2) == group.identity().encode()


def check_lanes(run, points, scalars):
    expected = b"".join((k * p).encode() for k, p in zip(scalars, points, strict=True))
    run("g1_batch_lanes", *points, *scalars)
    assert run("g1_batch_write") == G1.identity().encode() * BASES + expected, scalars


def test_lanes_on_every_edge_scalar(run):
    points, scalars = [random_element(G1, n) for n in range(LANES)], edge_scalars(G1)
    for start in range(0, len(scalars), LANES):
        check_lanes(run, points, (scalars * 2)[start : start + LANES])


def test_infinite_lanes_spare_the_others(run):
    point, k = random_element(G1, 0), Random(0).getrandbits(256)
    for n, finite in enumerate(product((True, False), repeat=LANES)):
        infinite = [(G1.identity(), k), (point, 0), (point, ORDER)][n % 3]
        lanes = [(point, k + lane) if yes else infinite for lane, yes in enumerate(finite)]
        check_lanes(run, *zip(*lanes, strict=True))


def test_sums_in_a_batch(run):
    """The terms are multiples of one point, so that equal and opposite ones meet."""
    random, g = Random(0), G1.generator()
    k = random.randrange(ORDER)
    for flags in product((0, 1), repeat=BASES + LANES - 1):
        terms = random.choices([k, k, ORDER - k, ORDER - k, 0, 1], k=BASES + LANES)
        for term in terms[:BASES]:
            run("g1_batch_base", term)
        run("g1_batch_lanes", *[g] * LANES, *terms[BASES:])
        run("g1_batch_sum", *(flag.to_bytes(4) for flag in flags))
        for place, flag in enumerate(flags):
            terms[place + 1] += flag * terms[place]
        assert run("g1_batch_write") == b"".join((term * g).encode() for term in terms)


@pytest.mark.parametrize(("group", "name"), [(G1, "g1_add"), (G2, "g2_add")])
def test_addition(run, group, name):
    for a, b in cases.additions(group):
        assert run(name, a, b) == (a + b).encode()


def test_products_in_gt(run):
    g, y = GT.generator(), random_element(GT, 0)
    for a, b in product((GT.identity(), y, y**-1, g), repeat=2):
        assert run("gt_multiply", a, b) == (a * b).encode()
    k = Random(0).getrandbits(256)
    for a, base, b in (k, y, k // 3), (k, g, k % ORDER), (k, g, -k % ORDER), (0, y, k), (k, y, 0):
        assert run("gt_power_double", a, base, b) == (g**a * base**b).encode()


def test_negation(run):
    for point in G1.identity(), G1.generator(), -G1.generator(), random_element(G1, 0):
        assert run("g1_negate", point) == (-point).encode()


def test_pairings(run):
    pairs = [(random_element(G1, n), random_element(G2, 9 + n)) for n in range(5)]
    p, q = pairs[0]
    for terms in *(pairs[:n] for n in range(1, 6)), [(p, q), (-p, q)], [(p, q), (p, q)]:
        first = 2 - len(terms) % 2
        for end in "pairing_end", "pairing_end_at_one":
            run("pairing_one" if first == 1 else "pairing_two", *sum(terms[:first], ()))
            for start in range(first, len(terms), 2):
                run("pairing_two_more", *sum(terms[start : start + 2], ()))
            if end == "pairing_end":
                assert run(end) == pairing(*terms).encode()
            else:
                assert (refusal(run, end) is None) == (pairing(*terms) == GT.identity())


def refusal(run, name, *inputs):
    try:
        run(name, *inputs)
    except RefusalError as error:
        return str(error)
    return None


@pytest.mark.parametrize(
    ("group", "name", "before"),
    [(G1, "g1_check", []), (G2, "g2_check", [G1.generator()]), (GT, "gt_check", [])],
)
def test_checks(run, group, name, before):
    for element, error in cases.bad_elements(group):
        assert refusal(run, name, *before, element) == error, element
    good = [group.generator(), random_element(group, 0)] + [group.identity()] * (group is not G2)
    for element in good:
        assert refusal(run, name, *before, element) is None


def test_scalar_check(run):
    for a in limb_edges(ORDER):
        assert refusal(run, "scalar_check", a) == (None if a < ORDER else "not_canonical"), a


def test_scalar_from_hash(run):
    for h in hashes(ORDER):
        assert run.number("scalar_from_hash", h.to_bytes(48)) == h % (ORDER - 1) + 1, h


def test_scalar_multiply_add(run):
    random, edges = Random(0), limb_edges(ORDER)
    for a, b in product(edges, repeat=2):
        minus = random.getrandbits(1)
        term = -a * b if minus else a * b
        c = random.choice([random.choice(edges), -term % ORDER, (-term - 1) % ORDER])
        assert run.number("scalar_multiply_add", minus.to_bytes(4), b, a, c) == (c + term) % ORDER


def test_scalar_invert(run):
    for a in limb_edges(ORDER):
        assert run.number("scalar_invert", a) == pow(a, ORDER - 2, ORDER), a
