"""Every FourQ kernel on the model, against plain affine arithmetic."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal
from golden.fourq import (
    COFACTOR,
    ORDER,
    D,
    G,
    P,
    Point,
    mixed_order_point,
    off_curve_encoding,
    small_order_point,
)
from golden.gaussian import Gaussian
from golden.tests import fourq_cases as cases
from golden.tests.fourq_cases import EDGES, TOP, halves, held, random_point, scalar
from ucode.algebra.fourq import GENERATOR, IDENTITY, LATTICE, images
from ucode.images.fourq import microcode
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

ZERO = Point.identity()


@pytest.fixture(scope="module")
def run():
    return WipedRunner(microcode().image, {"sum_begin", "sum_next"})


def gaussian(number):
    return Gaussian(number.re.known, number.im.known)


def test_the_endomorphisms_multiply_by_their_eigenvalues():
    assert gaussian(IDENTITY.d) == D
    for image, eigenvalue in zip(images(GENERATOR), LATTICE.eigenvalues, strict=True):
        point = image.normalized()
        assert Point(gaussian(point.x), gaussian(point.y)) == eigenvalue % ORDER * G


def lattice_corners():
    """Scalars whose short scalars are as long as they can be."""
    for signs, inside in product(product((1, -1), repeat=4), (0, 2**12, 2**40)):
        columns = zip(*LATTICE.basis, strict=True)
        corner = [sum(map(int.__mul__, signs, column)) for column in columns]
        yield LATTICE.evaluate([n - (inside and n // inside) | 1 for n in corner])


def edge_scalars():
    eigenvalues = [
        (sign * n + d) % ORDER for n in LATTICE.eigenvalues for sign in (1, -1) for d in (-1, 0, 1)
    ]
    return [*cases.scalars_near_the_ends(64), *eigenvalues, *lattice_corners()]


def some_scalars():
    return [*cases.scalars_near_the_ends(1), *Random(0).sample(edge_scalars()[-72:], 8)]


@pytest.mark.parametrize(
    "scalars", [some_scalars, pytest.param(edge_scalars, marks=pytest.mark.full)]
)
def test_multiplication(run, scalars):
    for k in scalars():
        assert run("multiply_base", scalar(k)) == held(k % ORDER * G)
        assert run("multiply", held(77 * G), scalar(k)) == held(77 * k % ORDER * G)
    assert run("multiply", held(ZERO), scalar(TOP // 3)) == held(ZERO)


@settings(max_examples=4, derandomize=True, deadline=None)
@given(st.integers(0, TOP - 1))
def test_double_multiplication(run, a):
    b, m, n = map(Random(a).randrange, [TOP] * 3)
    p, q = held(m % ORDER * G), held(n % ORDER * G)
    assert run("multiply_double_base", scalar(a), q, scalar(b)) == held((a + b * n) % ORDER * G)
    assert run("multiply_double", p, scalar(a), q, scalar(b)) == held((a * m + b * n) % ORDER * G)


@pytest.mark.parametrize(("a", "b"), [(35, 5), (ORDER - 35, 5), (0, 5), (35, 0), (0, 0)])
def test_equal_and_opposite_halves(run, a, b):
    expected = held((a + 7 * b) % ORDER * G)
    assert run("multiply_double_base", scalar(a), held(7 * G), scalar(b)) == expected


def test_sums_have_no_special_case(run):
    p, small = random_point(0), small_order_point(56)
    edge = cases.axis_points()
    for points in [], [p], [p, p, p], [p, -p], [ZERO, p, ZERO], [small, p, 27 * small], edge:
        run("sum_begin")
        for point in points:
            run("sum_next", held(point))
        assert run("sum_end") == held(sum(points, ZERO))


def test_clearing_the_cofactor(run):
    for point in G, small_order_point(56), mixed_order_point(56):
        assert run("clear_cofactor", held(point)) == held(COFACTOR * point)


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except (Refusal, RefusalError) as refusal:
        return str(refusal)


@pytest.mark.parametrize("step", [11, pytest.param(1, marks=pytest.mark.full)])
def test_decompression(run, step):
    special = [point.encode() for point in cases.axis_points()]
    assert len(special) > 6
    edges = [halves(re, im + sign) for re, im, sign in product(EDGES, EDGES, (0, 2**127))]
    random = Random(0)
    randoms = [halves(random.randrange(P), random.getrandbits(128)) for _ in range(8)]
    for data in *special, *edges[::step], *randoms:
        expected = outcome(lambda data: held(Point.decode_on_curve(data)), data)
        assert outcome(run, "decompress", data) == expected


def test_checking_a_logarithm(run):
    p = 5 * G
    for k, point in (5, p), (ORDER + 5, p), (0, ZERO):
        assert run("check_log", held(point), scalar(k)) == b""
    for other in -p, Point(p.x, -p.y % P), p + small_order_point(7), ZERO:
        assert outcome(run, "check_log", held(other), scalar(5)) == "rejected"


def test_decoding(run):
    assert run("decompress_multiply", (7 * G).encode(), scalar(TOP - 1)) == held(7 * G) + held(
        7 * (TOP - 1) % ORDER * G
    )
    for point in ZERO, G, -G:
        assert run("decode", point.encode()) == held(point)
    for reason, data in cases.bad_encodings():
        assert outcome(run, "decode", data) == reason
    assert outcome(run, "decompress_multiply", off_curve_encoding(), scalar(1)) == "not_on_curve"


def test_every_kernel_checks_its_points(run):
    k, good = scalar(5), held(G)
    shifted = halves(G.x.real + P) + good[16:]
    for reason, bad in (
        ("not_on_curve", bytes(64)),
        ("not_on_curve", good[:63] + b"\1"),
        ("not_canonical", shifted),
    ):
        assert outcome(run, "multiply", bad, k) == reason
        assert outcome(run, "check_log", bad, k) == reason
        assert outcome(run, "clear_cofactor", bad) == reason
        assert outcome(run, "multiply_double_base", k, bad, k) == reason
        assert outcome(run, "multiply_double", bad, k, good, k) == reason
        assert outcome(run, "multiply_double", good, k, bad, k) == reason
        run("sum_begin")
        assert outcome(run, "sum_next", bad) == reason
        run("wipe")
