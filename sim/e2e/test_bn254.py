"""BN254 through `sealcore batch` and from C, against mcl."""

from random import Random

import pytest

from golden.bn254 import G1, G2, GT, ORDER, encode_scalar, pairing
from golden.tests import bn254_cases as cases
from golden.tests.bn254_cases import TOP, multiple, random_element
from sim.e2e.c_program import initialiser, shown

MULTIPLY = {G1: "g1_mul", G2: "g2_mul", GT: "gt_pow"}
K = Random(0).randrange(ORDER)


def encoded(value):
    if isinstance(value, int):
        return encode_scalar(value)
    if isinstance(value, tuple):
        return b"".join(map(encoded, value))
    if isinstance(value, list):
        return [encoded(item) for item in value]
    return value if isinstance(value, bytes) else value.encode()


def request(op, **arguments):
    return {"op": f"bn254.{op}"} | {name: encoded(value) for name, value in arguments.items()}


@pytest.fixture
def out(batch):
    return lambda op, **arguments: batch.out(**request(op, **arguments))


@pytest.fixture
def refused(batch, out):
    def check(error, culprit, op, **arguments):
        batch.refuses(error, culprit, **request(op, **arguments))
        assert out("g1_negate", a=G1.generator()) == encoded(-G1.generator())

    return check


def random_pairs(count):
    return tuple((random_element(G1, n), random_element(G2, 9 + n)) for n in range(count))


@pytest.mark.parametrize("group", MULTIPLY)
def test_multiplication_is_right_and_in_constant_time(batch, out, group):
    op, base = MULTIPLY[group], random_element(group, 0)
    scalars = [K, *cases.scalars_near_the_ends(1), *cases.scalars_near_the_eigenvalues()[:4]]
    for arguments in {}, {"point": base}:
        answers = batch.warm_answers([request(op, scalar=k, **arguments) for k in scalars])
        point = arguments.get("point", group.generator())
        assert [a["out"] for a in answers] == [multiple(point, k).encode().hex() for k in scalars]
        assert len({answer["cycles"] for answer in answers}) == 1
    assert out(op, scalar=K, point=group.identity()) == encoded(group.identity())


@pytest.mark.parametrize("kinds", ["", "b", "p", "pp", "ipb", "pipp", "bpzpppb", "p" * 9 + "bp"])
def test_many_multiplications(out, kinds):
    """Each letter is a job: the base, a point, infinity, or a point and a zero scalar."""
    jobs, expected = [], b""
    for n, kind in enumerate(kinds):
        k = ORDER if kind == "z" else Random(n).randrange(TOP)
        point = {"b": G1.generator(), "i": G1.identity()}.get(kind, random_element(G1, n))
        jobs.append(k if kind == "b" else (k, point))
        expected += encoded(k * point)
    assert out("g1_mul_many", jobs=jobs) == expected


@pytest.mark.parametrize(("group", "op"), [(G1, "g1_add"), (G2, "g2_add")])
def test_addition(out, group, op):
    for a, b in cases.additions(group):
        assert out(op, a=a, b=b) == encoded(a + b)


def test_negation(out):
    for point in G1.identity(), random_element(G1, 0):
        assert out("g1_negate", a=point) == encoded(-point)


@pytest.mark.parametrize(
    "arguments",
    [
        lambda k: request("g1_mul_many", jobs=[(k, G1.generator())] * 3),
        lambda k: request("g1_add", a=k * G1.generator(), b=G1.generator()),
        lambda k: request("pairing", pairs=((k % ORDER or 5) * G1.generator(), G2.generator())),
    ],
    ids=["mul_many", "add", "pairing"],
)
def test_constant_time(batch, arguments):
    answers = batch.warm_answers([arguments(k) for k in (K, 0, 1, ORDER - 1, TOP - 1)])
    assert all(answer["ok"] for answer in answers)
    assert len({answer["cycles"] for answer in answers}) == 1


def products():
    (p, q), *others = pairs = random_pairs(5)
    no_p, no_q, neither = (G1.identity(), q), (p, G2.identity()), (G1.identity(), G2.identity())
    yield from (pairs[:count] for count in range(6))
    yield from ((no_p,), (no_q,), (neither, no_p), ((G1.generator(), G2.generator()),))
    yield from ((no_p, (p, q)), ((p, q), no_q), (others[0], no_q, (p, q), neither, others[1], no_p))
    yield from (((p, q), (p, q)), ((p, q), (-p, q)), ((p, q), others[0], (p, -q)))
    yield (K * p, q), no_p, (p, q), (-p, (K + 1) * q)


def test_pairing_products(out):
    for pairs in products():
        expected = pairing(*pairs)
        assert out("pairing", pairs=pairs) == encoded(expected)
        assert out("pairing_is_one", pairs=pairs) == bytes([expected == GT.identity()])


def test_bad_g1_points(refused):
    good = G1.generator()
    for bad, error in cases.bad_elements(G1):
        refused(error, "point", "g1_mul", scalar=K, point=bad)
        refused(error, "a", "g1_add", a=bad, b=good)
        refused(error, "b", "g1_add", a=good, b=bad)
        refused(error, "a", "g1_negate", a=bad)
        refused(error, "jobs", "g1_mul_many", jobs=[K, (K, good), (0, bad)])


def test_bad_g2_points(refused):
    for bad, error in cases.bad_elements(G2):
        refused(error, "point", "g2_mul", scalar=0, point=bad)
        refused(error, "a", "g2_add", a=bad, b=G2.identity())
        refused(error, "b", "g2_add", a=G2.identity(), b=bad)


def test_bad_gt_elements(refused):
    for bad, error in cases.bad_elements(GT):
        refused(error, "point", "gt_pow", scalar=K, point=bad)


@pytest.mark.parametrize("group", [G1, G2])
def test_bad_points_in_pairings(out, refused, group):
    good = random_pairs(3)

    def pair(bad, partner):
        return (bad, partner(G2)) if group is G1 else (partner(G1), bad)

    for n, (bad, error) in enumerate(cases.bad_elements(group)):
        finite, infinite = pair(bad, lambda g: g.generator()), pair(bad, lambda g: g.identity())
        refused(error, "pairs", "pairing", pairs=(finite,))
        refused(error, "pairs", "pairing", pairs=(good[0], infinite))
        refused(error, "pairs", "pairing_is_one", pairs=(infinite,))
        refused(error, "pairs", "pairing_is_one", pairs=(*good[: 1 + n % 2], finite))
        refused(error, "pairs", "pairing", pairs=(*good[: n % 2], finite, good[2]))
    assert out("pairing", pairs=good) == encoded(pairing(*good))


def test_wrong_lengths(refused):
    p, q = G1.generator(), G2.generator()
    calls = {
        **{op: {"scalar": K, "point": group.generator()} for group, op in MULTIPLY.items()},
        **{op: {"pairs": (p, q)} for op in ("pairing", "pairing_is_one")},
        "g1_add": {"a": p, "b": p},
        "g2_add": {"a": q, "b": q},
        "g1_negate": {"a": p},
    }
    for op, arguments in calls.items():
        for name, value in arguments.items():
            for wrong in encoded(value)[1:], encoded(value) + b"\0", encoded(value) + bytes(32):
                refused("bad_length", name, op, **arguments | {name: wrong})
    for job in b"", p, (K, q):
        refused("bad_length", "jobs", "g1_mul_many", jobs=[K, job])


def declared(**values):
    """C variables of the driver's types."""
    kinds = {int: "scalar", G1: "g1", G2: "g2", GT: "gt"}
    return "".join(
        f"static sc_bn254_{kinds[type(value)]} {name} = {{{initialiser(encoded(value))}}};"
        for name, value in values.items()
    )


def test_outputs_alias_inputs():
    p, q, g = (random_element(group, 0) for group in MULTIPLY)
    results = shown(f"""{declared(k=K, p=p, q=q, g=g)}
        OK(sc_bn254_scalar_mul_add(&k, &k, &k, &k));
        OK(sc_bn254_scalar_invert(&k, &k));
        OK(sc_bn254_g1_add(&p, &p, &p));
        OK(sc_bn254_g1_negate(&p, &p));
        OK(sc_bn254_g1_mul(&p, &k, &p));
        OK(sc_bn254_g2_add(&q, &q, &q));
        OK(sc_bn254_g2_mul(&q, &k, &q));
        OK(sc_bn254_gt_pow(&g, &k, &g));
        show(g.bytes, sizeof g);

        union {{ sc_bn254_scalar k; sc_bn254_g1 p; }} base = {{k}}, lane = {{k}};
        const sc_bn254_g1_job jobs[] = {{
            {{&p, &k, &p}}, {{&base.p, &base.k, NULL}}, {{&lane.p, &lane.k, &sc_bn254_g1_generator}}
        }};
        OK(sc_bn254_g1_mul_many(jobs, 3));
        show(base.p.bytes, sizeof p);
        show(lane.p.bytes, sizeof p);

        const sc_bn254_pair pair = {{p, q}};
        union {{ sc_bn254_pair pairs[3]; sc_bn254_gt g; }} all = {{{{pair, pair, pair}}}};
        OK(sc_bn254_pairing(&all.g, all.pairs, 3));
        show(all.g.bytes, sizeof g);

        union {{ sc_bn254_pair pairs[2]; bool is_one; }} check = {{{{pair, pair}}}};
        OK(sc_bn254_g1_negate(&check.pairs[1].p, &p));
        CHECK(p.bytes[0] != 0);
        OK(sc_bn254_pairing_is_one(&check.is_one, check.pairs, 2));
        CHECK(check.is_one);""")
    k = pow(K * K + K, -1, ORDER)
    product = pairing((-2 * k * k * p, 2 * k * q)) ** 3
    assert results == encoded([g**k, k * G1.generator(), k * G1.generator(), product])


def test_jobs_with_one_output_are_added():
    """A word is a sum. Its terms are k times the base, a point, its negative, or infinity."""
    shapes = ["bb", "pp", "pn", "bp", "pb", "ii p", "bp bp", "bbpppp", "b bp pn i", "pppp pp"]
    shapes += ["ppp pp p", "bbb pppppb", "p bbpp ppn b", "ppppnnnn", "pb pb", "b b b p p"]
    p = random_element(G1, 0)
    points = {"b": G1.generator(), "p": p, "n": -p, "i": G1.identity()}
    body, expected = declared(k=K, p=p, n=-p, i=G1.identity()), []
    for shape in shapes:
        sums = shape.split()
        jobs = [
            initialiser([f"(sc_bn254_g1 *)out + {place}", "&k", "NULL" if t == "b" else f"&{t}"])
            for place, terms in enumerate(sums)
            for t in terms
        ]
        body += f"""
            memset(out, 0xa5, 512);
            OK(sc_bn254_g1_mul_many((sc_bn254_g1_job[]){initialiser(jobs)}, {len(jobs)}));
            show(out, {len(sums)} * sizeof p + 4);"""
        totals = (K * sum(map(points.get, terms), G1.identity()) for terms in sums)
        expected.append(encoded((*totals, b"\xa5" * 4)))
    assert shown(body) == expected


@pytest.mark.parametrize("kind", ["scalar", "g1", "g2", "gt"])
def test_decoding_at_any_alignment(kind):
    group = {"g1": G1, "g2": G2, "gt": GT}.get(kind)
    value = random_element(group, 0) if group else K
    results = shown(f"""{declared(value=value)}
        sc_bn254_{kind} *decoded = (sc_bn254_{kind} *)out;
        for (size_t i = 0; i < 8; i++) {{
            uint8_t *in = out + i % 4 + i / 4 * 512; /* the first four overlap the output */
            memcpy(in, &value, sizeof value);
            OK(sc_bn254_{kind}_decode(decoded, in));
            show(out, sizeof value);
        }}
        out[515] = 0xff;
        CHECK(sc_bn254_{kind}_decode(decoded, out + 515) == SC_NOT_CANONICAL);
        show(out, sizeof value);""")
    assert results == [encoded(value)] * 9


def test_waiting_for_the_interrupt():
    results = shown(
        f"""{declared(k=K)}
        sc_bn254_g1 polled, woken;
        OK(sc_bn254_load());
        const uint32_t start = sc_port_cycles();
        OK(sc_bn254_g1_mul(&polled, &k, NULL));
        const uint32_t polling = sc_port_cycles() - start;
        OK(sc_init(sleep_until_interrupt));
        OK(sc_bn254_load());
        const uint32_t middle = sc_port_cycles();
        OK(sc_bn254_g1_mul(&woken, &k, NULL));
        CHECK(sc_port_cycles() - middle < 2 * polling); /* or the timer woke it */
        OK(sc_bn254_g1_add(&woken, &woken, &polled));
        show(woken.bytes, sizeof woken);""",
        '#include "runtime.h"',
    )
    assert results == [encoded(2 * K * G1.generator())]


def test_zeroize_and_the_outbox():
    """A product that was begun and dropped is still in the engine, until `sc_zeroize`."""
    results = shown(
        f"""{declared(k=K)}
        const sc_bn254_pair pair = {{sc_bn254_g1_generator, sc_bn254_g2_generator}};
        sc_bn254_gt *g = (sc_bn254_gt *)out;
        OK(sc_zeroize());
        OK(sc_bn254_load());
        for (int zeroize = 0; zeroize < 2; zeroize++) {{
            sc_engine_push(&pair, sizeof pair);
            OK(sc_engine_run(&sc_bn254_pairing_one_kernel, NULL));
            OK(zeroize ? sc_zeroize() : SC_OK);
            OK(sc_engine_run(&sc_bn254_pairing_end_kernel, g));
            show(out, sizeof *g);
        }}
        OK(sc_bn254_gt_pow(g, &k, NULL));
        show(out, sizeof *g);
        for (size_t i = 0; i < SC_REG_ENGINE_OUTBOX_WORDS; i++)
            CHECK(sc_register(SC_REG_ENGINE_OUTBOX)[i] == 0);""",
        '#include "bn254_microcode.h"',
    )
    assert results == encoded([GT.generator(), bytes(384), GT.generator() ** K])
