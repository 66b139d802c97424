"""P-256 through `sealcore batch` and from C, against a plain model, `cryptography` and NIST."""

import hashlib
import re
from random import Random

import cryptography_vectors
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal
from golden.drbg import CtrDrbg
from golden.p256 import ORDER, G, P, Point, twist_point
from golden.tests.scalar_cases import limb_edges
from sim.e2e.c_program import initialiser, shown
from sim.e2e.client import Batch

TOP = 2**256
K, SECRET = (Random(seed).randrange(ORDER) for seed in range(2))
KEY, INFINITY = SECRET * G, Point.identity()
DIGEST = hashlib.sha256(b"abc").digest()


def encoded(value):
    if isinstance(value, tuple):
        return b"".join(map(encoded, value))
    if isinstance(value, int):
        return value.to_bytes(32)
    return value if isinstance(value, bytes) else value.encode()


def request(op, **arguments):
    return {"op": f"p256.{op}"} | {name: encoded(value) for name, value in arguments.items()}


@pytest.fixture(scope="module")
def out(batch):
    return lambda op, **arguments: batch.out(**request(op, **arguments))


@pytest.fixture
def refused(batch, out):
    def check(error, culprit, op, **arguments):
        batch.refuses(error, culprit, **request(op, **arguments))
        assert out("add", a=G, b=G) == encoded(2 * G)

    return check


def first_point(xs):
    for x in xs:
        try:
            return Point.decompress(b"\2" + encoded(x))
        except Refusal:
            continue
    raise AssertionError("none of these is the x of a point")


def nist(file):
    """P-256's cases in one of NIST's ECDSA files. Messages are hashed as their section says."""
    with cryptography_vectors.open_vector_file(f"asymmetric/ECDSA/FIPS_186-3/{file}", "r") as text:
        sections = re.findall(r"\[P-256(?:,SHA-(\d+))?\](.*?)(?=\[[PKB]-)", text.read(), re.DOTALL)
    for bits, section in sections:
        for paragraph in section.split("\n\n"):
            if "Qx" in (case := dict(re.findall(r"(\w+) = (\w+)", paragraph))):
                numbers = {name: int(case[name], 16) for name in case.keys() - {"Msg", "Result"}}
                digest = bits and hashlib.new(f"sha{bits}", bytes.fromhex(case["Msg"])).digest()
                yield numbers | {"digest": digest, "good": case.get("Result") != "F"}


# ---- Points ----


def check_multiples(batch, scalars):
    for arguments, base in ({}, 1), ({"point": KEY}, SECRET):
        answers = batch.warm_answers([request("mul", scalar=k, **arguments) for k in scalars])
        assert [a["out"] for a in answers] == [encoded(k * base % ORDER * G).hex() for k in scalars]
        assert len({answer["cycles"] for answer in answers}) == 1


def test_multiplication_is_right_and_in_constant_time(batch):
    one_digit_throughout = [TOP // 3, TOP // 3 * 2, TOP // 3 * 2 + 1, TOP - 1]
    check_multiples(batch, [K, 0, 1, 2, ORDER - 1, ORDER, ORDER + 1, *one_digit_throughout])


@pytest.mark.full
def test_multiplication_near_every_edge(batch):
    check_multiples(batch, [*range(65), *range(ORDER - 64, ORDER + 65), *limb_edges(ORDER)])


def test_extreme_points(out):
    """x is extreme as a number, or in Montgomery's form."""
    starts = [0, 2**32 - 1, 2**231 - 1, 2**255, ORDER]
    points = [first_point(range(x, P)) for x in starts] + [first_point(range(P - 1, 0, -1))]
    points += [first_point(n * pow(2, -264, P) % P for n in range(x, P)) for x in (1, P // 2)]
    for point in points:
        assert out("mul", scalar=K, point=point) == encoded(K * point)
        for either in point, -point:
            assert out("compress", point=either) == either.compress()
            assert out("decompress", point=either.compress()) == encoded(either)
    assert out("mul", scalar=K, point=INFINITY) == encoded(INFINITY)


def test_addition(out):
    points = G, KEY, -KEY, INFINITY, first_point([0])
    for a in points:
        for b in points:
            assert out("add", a=a, b=b) == encoded(a + b)


def test_double_multiplication_with_equal_opposite_and_empty_halves(batch, out):
    cases = [(K, SECRET, KEY), (K, K, G), (K, K, -G), (K, ORDER - K, G), (0, K, KEY), (K, 0, KEY)]
    cases += [(0, 0, KEY), (K, K, INFINITY), (TOP - 1, TOP - 1, KEY)]
    answers = batch.warm_answers([request("mul_double", a=a, b=b, q=q) for a, b, q in cases])
    assert [a["out"] for a in answers] == [encoded(a * G + b * q).hex() for a, b, q in cases]
    assert len({answer["cycles"] for answer in answers}) == 1
    for p in G, KEY, -KEY, INFINITY:
        assert out("mul_double", a=K, p=p, b=K, q=KEY) == encoded(K * (p + KEY))


def test_nist_key_pairs_and_key_checks(batch, out):
    pairs, keys = list(nist("KeyPair.rsp")), list(nist("PKV.rsp"))
    assert (len(pairs), len(keys)) == (10, 12)
    for case in pairs:
        assert out("mul", scalar=case["d"]) == encoded((case["Qx"], case["Qy"]))
    for case in (case for case in keys if max(case["Qx"], case["Qy"]) < TOP):
        assert (
            batch.ask(**request("compress", point=(case["Qx"], case["Qy"])))["ok"] == case["good"]
        )


def test_bad_points(refused):
    small = first_point(range(1, P))
    unreduced = [(small.x + P, small.y), (P, first_point([0]).y), (P, 0), (0, P), (G.x, TOP - 1)]
    outside = [(G.x, G.y ^ 1), (G.x ^ 1, G.y), (G.x, 0), (0, G.y), (1, 0), (0, 1), twist_point()]
    for error, points in ("not_canonical", unreduced), ("not_on_curve", outside):
        for bad in points:
            refused(error, "point", "mul", scalar=0, point=bad)
            refused(error, "p", "mul_double", a=K, p=bad, b=K, q=G)
            refused(error, "q", "mul_double", a=K, b=K, q=bad)
            refused(error, "a", "add", a=bad, b=G)
            refused(error, "b", "add", a=G, b=bad)
            refused(error, "point", "compress", point=bad)
            refused(error, "pk", "ecdsa_verify", pk=bad, digest=DIGEST, sig=(1, 1))
    refused("identity", "point", "compress", point=INFINITY)
    refused("not_on_curve", "point", "decompress", point=(b"\2", twist_point().x))
    for bad in (b"\2", P), (b"\3", small.x + P), (b"\0", 0), (b"\1", G.x), (b"\6", G.x):
        refused("not_canonical", "point", "decompress", point=bad)


# ---- ECDSA ----


def signature(secret, e, k):
    r = (k * G).x % ORDER
    return r, (e + r * secret) * pow(k, -1, ORDER) % ORDER


@pytest.mark.parametrize("step", [4, pytest.param(1, marks=pytest.mark.full)])
def test_nist_verification(batch, step):
    cases = list(nist("SigVer.rsp"))[::step]
    assert {(len(case["digest"]), case["good"]) for case in cases} >= {(20, False), (64, False)}
    assert any(case["good"] for case in cases)
    for case in cases:
        pk, sig = (case["Qx"], case["Qy"]), (case["R"], case["S"])
        answer = batch.ask(**request("ecdsa_verify", pk=pk, digest=case["digest"], sig=sig))
        assert answer["ok"] == case["good"]


def test_nist_signing():
    cases = list(nist("SigGen.txt"))[::15]
    assert [len(case["digest"]) for case in cases] == [20, 28, 32, 48, 64]
    body = "".join(
        f"""{{
            const sc_p256_scalar d = {{{initialiser(encoded(case["d"]))}}};
            const sc_p256_scalar k = {{{initialiser(encoded(case["k"]))}}};
            const uint8_t digest[] = {initialiser(case["digest"])};
            OK(sc_dsa_sign_with(out, &sc_p256.dsa, &d, (sc_span){{digest, sizeof digest}}, &k));
            show(out, 64);
        }}"""
        for case in cases
    )
    expected = [encoded((case["R"], case["S"])) for case in cases]
    assert shown(body, '#include "weierstrass.h"') == expected


@settings(max_examples=8, derandomize=True, deadline=None)
@given(
    secret=st.integers(1, ORDER - 1),
    algorithm=st.sampled_from([hashes.SHA1(), hashes.SHA256(), hashes.SHA512()]),
    data=st.binary(min_size=64, max_size=64),
)
def test_cryptography_and_the_device_accept_each_other(out, secret, algorithm, data):
    key, digest = ec.derive_private_key(secret, ec.SECP256R1()), data[: algorithm.digest_size]
    ecdsa = ec.ECDSA(utils.Prehashed(algorithm))
    theirs = utils.decode_dss_signature(key.sign(digest, ecdsa))
    assert out("ecdsa_verify", pk=secret * G, digest=digest, sig=theirs) == b""
    ours = out("ecdsa_sign", sk=secret, digest=digest)
    der = utils.encode_dss_signature(int.from_bytes(ours[:32]), int.from_bytes(ours[32:]))
    key.public_key().verify(der, digest, ecdsa)


def hedged(fresh, e):
    """The hash from which the manual makes the nonce, and the nonce."""
    v = fresh + encoded((SECRET, e))
    wide = b"".join(hashlib.sha256(v + half).digest() for half in (b"\0", b"\1"))
    return wide, int.from_bytes(wide[:48]) % (ORDER - 1) + 1


def test_the_nonce_is_hedged_as_documented():
    generator = CtrDrbg(b"seed".ljust(48, b"\0"))
    with Batch("--seed", "seed") as batch:
        for digest in DIGEST, DIGEST, b"\1", b"\xff" * 33:
            e = int.from_bytes(digest[:32])
            expected = signature(SECRET, e, hedged(generator.generate(32), e)[1])
            assert batch.out(**request("ecdsa_sign", sk=SECRET, digest=digest)) == encoded(expected)


def test_signing_takes_constant_time(batch):
    requests = [request("ecdsa_sign", sk=k, digest=k) for k in (K, 1, ORDER - 1, 2**255)]
    assert len({answer["cycles"] for answer in batch.warm_answers(requests)}) == 1


def test_unusual_but_good_signatures(out):
    def key_for(point, e, s):
        """The key under which (x mod q, s) signs e."""
        return pow(point.x, -1, ORDER) * (s * point - e * G)

    cases = [(KEY, e, signature(SECRET, e, K)) for e in (0, ORDER, ORDER + 1, TOP - 1)]
    for point, s in (first_point(range(ORDER + 1, P)), 1), (first_point(range(1, P)), ORDER - 1):
        cases.append((key_for(point, K, s), K, (point.x % ORDER, s)))
    equal_halves = (K * G).x * SECRET % ORDER
    cases.append((KEY, equal_halves, signature(SECRET, equal_halves, K)))
    for key, e, sig in cases:
        assert out("ecdsa_verify", pk=key, digest=e, sig=sig) == b""


def test_bad_signatures_and_keys(refused):
    r, s = signature(SECRET, K, K)
    for error, sigs in {
        "rejected": [(0, s), (r, 0), (0, 0), (r ^ 1, s), (r, s ^ 1), (s, r)],
        "not_canonical": [(ORDER, s), (r, ORDER), (TOP - 1, s), (r, TOP - 1)],
    }.items():
        for sig in sigs:
            refused(error, "sig", "ecdsa_verify", pk=KEY, digest=K, sig=sig)
    cancelling = -r * SECRET % ORDER
    refused("rejected", "sig", "ecdsa_verify", pk=KEY, digest=cancelling, sig=(r, s))
    refused("rejected", "sig", "ecdsa_verify", pk=KEY, digest=0, sig=(0, 1))
    refused("rejected", "sig", "ecdsa_verify", pk=-KEY, digest=K, sig=(r, s))
    refused("identity", "pk", "ecdsa_verify", pk=INFINITY, digest=K, sig=(r, 1))
    refused("identity", "sk", "ecdsa_sign", sk=0, digest=K)
    refused("not_canonical", "sk", "ecdsa_sign", sk=ORDER, digest=K)


# ---- The whole calls ----


def test_outputs_alias_inputs_between_calls_on_another_curve():
    results = shown(f"""
        union {{ sc_p256_scalar k; sc_p256_point p; }} a = {{{{{initialiser(encoded(K))}}}}}, b = a;
        const sc_p256_scalar k = a.k;
        sc_bn254_g1 other;
        OK(sc_p256_mul(&a.p, &a.k, NULL));
        OK(sc_bn254_g1_add(&other, &sc_bn254_g1_generator, &sc_bn254_g1_generator));
        OK(sc_random_seed(out));
        OK(sc_p256_ecdsa_sign(b.p.bytes, &b.k, &b.k, sizeof b.k));
        memcpy(out + 1, &b, sizeof b);
        OK(sc_p256_ecdsa_verify(&a.p, &k, sizeof k, out + 1));
        OK(sc_p256_add(&a.p, &a.p, &a.p));
        OK(sc_p256_mul(&a.p, &k, &a.p));
        OK(sc_p256_mul_double(&a.p, &k, &a.p, &k, &a.p));
        OK(sc_p256_compress(a.p.bytes, &a.p));
        OK(sc_p256_decompress(&a.p, a.p.bytes));
        memcpy(out + 3, &a, sizeof a);
        OK(sc_p256_decode((sc_p256_point *)out, out + 3));
        show(out, sizeof a);""")
    assert results == [encoded(4 * K**3 % ORDER * G)]
