"""E-521's kernels on the model, against the affine model."""

from random import Random

import pytest

from golden import e521
from golden.e521 import ORDER, SMALL_ORDER, G, P, Point
from golden.tests.scalar_cases import limb_edges
from ucode.images.e521 import microcode
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

RANDOM = Random(521)
A, B = (RANDOM.randrange(ORDER) * G for _ in range(2))
IDENTITY = Point.identity()
EXTREME = [0, 1, 2, ORDER - 1, ORDER, 3 * ORDER + 1, 2**521 - 1, RANDOM.getrandbits(521)]


def held(*values):
    numbers = (n for v in values for n in ((v.x, v.y) if isinstance(v, Point) else (v,)))
    return b"".join(n.to_bytes(68, "little") for n in numbers)


@pytest.fixture(scope="module")
def run():
    return WipedRunner(microcode().image)


def refused(fault):
    return pytest.raises(RefusalError, match=fault)


def test_fixed_base(run):
    near = [n % 2**521 for d in (3, 17, 64) for n in (d, ORDER - d, ORDER + d)]
    for k in *EXTREME, *near, *limb_edges(ORDER, 521)[::4]:
        assert run("multiply_base", held(k)) == held(k * G)
    for k in EXTREME[:5]:
        assert run("ladder_base", held(k)) == held((k * G).kummer())


@pytest.mark.parametrize("k", EXTREME)
def test_variable_base(run, k):
    assert run("multiply", held(A, k)) == held(k * A)
    assert run("ladder", held(A.kummer(), k)) == held((k * A).kummer())


@pytest.mark.full
def test_variable_base_at_every_edge(run):
    for k in *limb_edges(ORDER, 521), *range(3, 65), *range(ORDER - 64, ORDER):
        test_variable_base(run, k)


def test_sums_have_no_special_case(run):
    points = [IDENTITY, A, -A, B, *SMALL_ORDER.values()]
    for a in points:
        for b in points:
            assert run("add", held(a, b)) == held(a + b)
    assert run("multiply", held(IDENTITY, 5)) == held(IDENTITY)
    for a, b, point in (7, 7, G), (7, 7, -G), (0, 0, A), (EXTREME[-1], ORDER - 2, A):
        assert run("multiply_double", held(point, b, a)) == held(a * G + b * point)


def test_the_cofactor_clears_torsion(run):
    k = 2**521 - 3
    for point in A + SMALL_ORDER[4], SMALL_ORDER[2]:
        assert run("multiply_cofactor", held(point, k)) == held(4 * k * point)
    for u in (A + SMALL_ORDER[4]).kummer(), e521.twist_x(), 0, 1, P - 1:
        assert run("ladder_cofactor", held(u, k)) == held(e521.affine(e521.ladder(4 * k, u)))


def test_decompression(run):
    def decompress(x, is_odd):
        return run("decompress", held(x), is_odd.to_bytes(4, "little"))

    for point in A, -A, A + SMALL_ORDER[2], IDENTITY, *SMALL_ORDER.values():
        assert decompress(point.x, point.y % 2) == held(point)
    for x, is_odd in (1, 1), (P, 1), (A.x + 2**521, 0), (A.x + 2**526, 1):
        with refused("not_canonical"):
            decompress(x, is_odd)
    with refused("not_on_curve"):
        decompress(int.from_bytes(e521.off_curve_encoding(), "little"), 0)


def test_checks_of_the_order(run):
    run("check", held(A))
    run("ladder_check", held(A.kummer()))
    for point in *SMALL_ORDER.values(), *map(e521.mixed_order_point, SMALL_ORDER):
        with refused("not_in_group"):
            run("check", held(point))
        with refused("not_in_group"):
            run("ladder_check", held(point.kummer()))
    with refused("not_on_curve"):
        run("ladder_check", held(e521.twist_x()))


def test_bad_operands(run):
    for kernel, operands, fault in [
        ("multiply", (A.x, A.y + 1, 3), "not_on_curve"),
        ("add", (A, A.x + 1, A.y), "not_on_curve"),
        ("multiply", (A.x + P, A.y, 3), "not_canonical"),
        ("ladder", (P, 3), "not_canonical"),
        ("ladder", (A.kummer(), 2**521), "not_canonical"),
        ("multiply_base", (2**527 + 1,), "not_canonical"),
        ("scalar_invert", (2**521,), "not_canonical"),
    ]:
        with refused(fault):
            run(kernel, held(*operands))


def test_the_relation(run):
    a, b = 2**300 + 5, ORDER - 12345
    for total in a * G + b * A, a * G - b * A:
        run("ladder_verify", held(A.kummer(), b, a, total.kummer()))
    run("ladder_verify", held(G.kummer(), a, a, (2 * a * G).kummer()))
    for u, wrong in (A.kummer(), a * G + b * A + G), (0, a * G), (0, B):
        with refused("rejected"):
            run("ladder_verify", held(u, b, a, wrong.kummer()))
