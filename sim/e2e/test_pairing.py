"""The three pairing curves through `sealcore batch` and from C, against mcl."""

from random import Random

import pytest

from golden.outsiders import outsiders
from golden.pairings import ALT_BN128, BLS12_381, BN254, CURVES
from golden.tests import pairing_cases as cases
from golden.tests.pairing_cases import TOP, long_on_the_others, multiple, name_of, random_element
from sim.e2e.c_program import initialiser, shown
from sim.e2e.pairing_requests import K, encoded, request

MULTIPLY = {"G1": "g1_mul", "G2": "g2_mul", "GT": "gt_pow"}


def each(name, values):
    return pytest.mark.parametrize(name, long_on_the_others(values), ids=name_of)


every_curve = each("curve", CURVES.values())


@pytest.fixture
def curve(group):
    return group.curve


@pytest.fixture
def out(batch, curve):
    return lambda op, **arguments: batch.out(**request(curve, op, **arguments))


@pytest.fixture
def refused(batch, curve, out):
    def check(error, culprit, op, **arguments):
        batch.refuses(error, f"{culprit}: ", **request(curve, op, **arguments))
        assert out("scalar_mul_add", a=K, c=1) == encoded(K + 1)

    return check


def random_pairs(curve, count):
    return tuple(
        (random_element(curve.G1, n), random_element(curve.G2, 9 + n)) for n in range(count)
    )


def bad_elements(group):
    """The model meets them all. Here a slower curve takes every eighth, and its last two."""
    bad = cases.bad_elements(group)
    return bad if group.curve is BN254 else bad[:-2:8] + bad[-2:]


@pytest.mark.parametrize("curve", [ALT_BN128, BLS12_381], ids=name_of)
def test_each_call_once(out, refused, curve):
    ((p, q),), foreign = random_pairs(curve, 1), curve.G1(BN254.G1.GENERATOR)
    assert out("pairing", pairs=(p, q)) == encoded(curve.pairing((p, q)))
    assert out("pairing", pairs=()) == encoded(curve.GT.identity())
    assert out("g1_mul_many", jobs=[K, (K, p), (1, p)]) == encoded((K * p.generator(), K * p, p))
    assert out("g2_mul", scalar=K, point=q) == encoded(K * q)
    assert out("gt_pow", scalar=K) == encoded(curve.GT.generator() ** K)
    refused("not_on_curve", "point", "g1_mul", scalar=K, point=foreign)
    for group in curve.G1, curve.G2:
        for bad in outsiders(group)[-1:]:
            pair = (bad, 0 * q) if group is curve.G1 else (0 * p, bad)
            refused("not_in_group", "pairs[1]", "pairing_is_one", pairs=((0 * p, 0 * q), pair))


@each("group", cases.GROUPS)
def test_multiplication_is_right_and_in_constant_time(batch, out, curve, group):
    op, base = MULTIPLY[group.__name__], random_element(group, 0)
    scalars = [K, *cases.scalars_near_the_ends(curve, 1)]
    scalars += cases.scalars_near_the_eigenvalues(curve)[:4]
    scalars = scalars if curve is BN254 else scalars[:2] + scalars[4::4]
    for arguments in {}, {"point": base}:
        answers = batch.warm_answers([request(curve, op, scalar=k, **arguments) for k in scalars])
        point = arguments.get("point", group.generator())
        assert [a["out"] for a in answers] == [multiple(point, k).encode().hex() for k in scalars]
        assert len({answer["cycles"] for answer in answers}) == 1
    assert out(op, scalar=K, point=group.identity()) == encoded(group.identity())


@every_curve
@pytest.mark.parametrize("kinds", ["", "b", "p", "pp", "ipb", "pipp", "bpzpppb", "p" * 9 + "bp"])
def test_many_multiplications(out, curve, kinds):
    """Each letter is a job: the base, a point, infinity, or a point and a zero scalar."""
    jobs, expected, g = [], b"", curve.G1.generator()
    for n, kind in enumerate(kinds):
        k = curve.order if kind == "z" else Random(n).randrange(TOP)
        point = {"b": g, "i": 0 * g}.get(kind, random_element(curve.G1, n))
        jobs.append(k if kind == "b" else (k, point))
        expected += encoded(k * point)
    assert out("g1_mul_many", jobs=jobs) == expected


@each("group", cases.POINT_GROUPS)
def test_addition(out, group):
    for a, b in cases.additions(group):
        assert out(f"{group.__name__.lower()}_add", a=a, b=b) == encoded(a + b)


@every_curve
def test_negation(out, curve):
    for point in curve.G1.identity(), random_element(curve.G1, 0):
        assert out("g1_negate", a=point) == encoded(-point)


@every_curve
@pytest.mark.parametrize("op", ["g1_mul_many", "g1_add", "pairing"])
def test_constant_time(batch, curve, op):
    p, q = curve.G1.generator(), curve.G2.generator()
    arguments = {
        "g1_mul_many": lambda k: {"jobs": [(k, p)] * 3},
        "g1_add": lambda k: {"a": k * p, "b": p},
        "pairing": lambda k: {"pairs": ((k or 5) * p, (k or 1) * q)},
    }[op]
    scalars = K, 0, 1, curve.order - 1, TOP - 1
    answers = batch.warm_answers([request(curve, op, **arguments(k)) for k in scalars])
    assert all(answer["ok"] for answer in answers)
    assert len({answer["cycles"] for answer in answers}) == 1


def products(curve):
    (p, q), *others = pairs = random_pairs(curve, 5)
    no_p, no_q, neither = (0 * p, q), (p, 0 * q), (0 * p, 0 * q)
    yield from (pairs[:count] for count in range(6))
    yield from ((no_p,), (no_q,), (neither, no_p), ((p.generator(), q.generator()),))
    yield from ((no_p, (p, q)), ((p, q), no_q), (others[0], no_q, (p, q), neither, others[1], no_p))
    yield from (((p, q), (p, q)), ((p, q), (-p, q)), ((p, q), others[0], (p, -q)))
    yield (K * p, q), no_p, (p, q), (-p, (K + 1) * q)


@every_curve
def test_pairing_products(out, curve):
    for n, pairs in enumerate(products(curve)):
        expected = curve.pairing(*pairs)
        if curve is BN254 or n % 2:
            assert out("pairing", pairs=pairs) == encoded(expected)
        if curve is BN254 or n % 2 == 0:
            assert out("pairing_is_one", pairs=pairs) == bytes([expected == curve.GT.identity()])


@each("group", cases.GROUPS)
def test_bad_elements(refused, curve, group):
    good = group.generator()
    for bad, error in bad_elements(group):
        refused(error, "point", MULTIPLY[group.__name__], scalar=0, point=bad)
        if group is not curve.GT:
            add = f"{group.__name__.lower()}_add"
            refused(error, "a", add, a=bad, b=good)
            refused(error, "b", add, a=0 * good, b=bad)
        if group is curve.G1:
            refused(error, "a", "g1_negate", a=bad)
            refused(error, "jobs[2]", "g1_mul_many", jobs=[K, (K, good), (0, bad)])


@each("group", cases.POINT_GROUPS)
def test_bad_points_in_pairings(out, refused, curve, group):
    good = random_pairs(curve, 3)
    p, q = good[0]
    for n, (bad, error) in enumerate(bad_elements(group)):
        finite, infinite = ((bad, k * q) if group is curve.G1 else (k * p, bad) for k in (1, 0))
        refused(error, "pairs[1]", "pairing", pairs=(good[0], infinite))
        refused(error, "pairs[0]", "pairing_is_one", pairs=(finite, infinite))
        refused(error, f"pairs[{n % 3}]", "pairing_is_one", pairs=(*good[: n % 3], finite))
        refused(error, f"pairs[{n % 2}]", "pairing", pairs=(*good[: n % 2], finite, good[2]))
    assert out("pairing", pairs=good) == encoded(curve.pairing(*good))


@pytest.mark.parametrize("curve", CURVES.values(), ids=name_of)
def test_wrong_lengths(batch, curve):
    p, q = curve.G1.generator(), curve.G2.generator()
    calls = {
        **{MULTIPLY[g.__name__]: {"scalar": K, "point": g.generator()} for g in curve.groups},
        **{op: {"pairs": (p, q)} for op in ("pairing", "pairing_is_one")},
        "g1_add": {"a": p, "b": p},
        "g2_add": {"a": q, "b": q},
        "g1_negate": {"a": p},
    }
    for op, arguments in calls.items():
        for name, value in arguments.items():
            for wrong in encoded(value)[1:], encoded(value) + b"\0", encoded(value) + bytes(32):
                batch.refuses("bad_length", name, **request(curve, op, **arguments | {name: wrong}))
    for job in b"", p, (K, q):
        batch.refuses("bad_length", "jobs", **request(curve, "g1_mul_many", jobs=[K, job]))


@pytest.mark.full
@pytest.mark.parametrize("curve", [ALT_BN128, BLS12_381], ids=name_of)
def test_outputs_alias_inputs_and_end_where_they_should(curve):
    p, q, g = (group.generator() for group in curve.groups)
    results = shown(f"""
        const sc_pairing_curve *curve = &sc_{curve};
        const sc_pairing_scalar k = {{{initialiser(encoded(K))}}};
        uint8_t *p = out + 1024, *q = out + 2048;
        size_t bad;
        memset(out, 0xa5, 4096);
        OK(sc_g1_decode(p, curve, curve->g1_generator));
        OK(sc_g2_decode(q, curve, memcpy(q + 1, curve->g2_generator, curve->g2_size)));
        q[curve->g2_size] = 0xa5;
        OK(sc_g1_add(p, curve, p, p));
        OK(sc_g1_negate(p, curve, p));
        OK(sc_g1_mul_many(curve, (sc_g1_job[]){{{{out, &k, p}}, {{out, &k, NULL}}}}, 2));
        show(out, curve->g1_size + 1);
        OK(sc_g2_mul(q, curve, &k, q));
        show(q, curve->g2_size + 1);
        OK(sc_pairing_pair(p, curve, p, q));
        OK(sc_gt_mul(p, curve, p, p));
        OK(sc_gt_pow_double(p, curve, &k, &k, p));
        show(p, curve->gt_size + 1);
        memcpy(out + curve->g1_size, q, curve->g2_size);
        CHECK(sc_pairing_check(&bad, curve, out, 2) == SC_NOT_CANONICAL && bad == 1);""")
    expected = -K * p, K * q, g ** (K - 4 * K * K)
    assert results == [value.encode() + b"\xa5" for value in expected]
