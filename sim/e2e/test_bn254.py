"""The typed C calls of mcl's BN254, against mcl."""

import pytest

from golden.pairings import BN254
from golden.tests.pairing_cases import random_element
from sim.e2e.c_program import initialiser, shown
from sim.e2e.pairing_requests import K, encoded

G1, G2, GT = BN254.groups


def declared(**values):
    """C variables of the driver's types."""
    kinds = {int: "scalar", G1: "g1", G2: "g2", GT: "gt"}
    return "".join(
        f"static sc_bn254_{kinds[type(value)]} {name} = {{{initialiser(encoded(value))}}};"
        for name, value in values.items()
    )


def test_outputs_alias_inputs():
    p, q, g = (random_element(group, 0) for group in BN254.groups)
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
    k = pow(K * K + K, -1, BN254.order)
    product = BN254.pairing((-2 * k * k * p, 2 * k * q)) ** 3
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
