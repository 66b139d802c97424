"""Powers modulo any odd number through `sealcore batch`, against Python's integers."""

import re
from math import prod
from random import Random

import cryptography_vectors
import pytest
from Crypto.Util.number import isPrime
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.e2e.c_program import initialiser, shown
from ucode.images.modexp import DL

CLASSES = 128, 256, 384, 512  # the sizes that fill their kernels
FULL = pytest.mark.full


def encode(number, size=0):
    return number.to_bytes(size or -(-number.bit_length() // 8))


def request(op, **numbers):
    return {"op": op} | {k: encode(n) if isinstance(n, int) else n for k, n in numbers.items()}


def check(batch, base, exponent, modulus):
    fields = request("modexp", base=base, exponent=exponent, modulus=modulus)
    b, e, n = (int.from_bytes(fields[name]) for name in ("base", "exponent", "modulus"))
    assert batch.out(**fields) == encode(pow(b, e, n), len(fields["modulus"])), fields


def odd(random, bits):
    return random.getrandbits(bits) | 1 << bits - 1 | 1


def test_sizes(batch):
    random = Random(0)
    edges = [8 * size + d for size in CLASSES for d in (0, 1)][:-1]
    for bits in 1, 2, 3, 8, 9, 31, 32, 33, 255, 256, 257, 264, 265, 521, 1056, 2112, *edges:
        check(batch, random.getrandbits(bits), random.getrandbits(24), odd(random, bits))


def test_every_tiny_case(batch):
    for modulus in 1, 3, 9:
        for base in range(modulus + 2):
            check(batch, base, base % 3, modulus)


@pytest.mark.parametrize("size", [128, *(pytest.param(n, marks=FULL) for n in (256, 384, 512))])
def test_extreme_operands(batch, size):
    top = 256**size
    halves = sum(1 << bit for bit in range(32, 8 * size, 33))  # each limb is as negative as can be
    for modulus in top - 1, top // 2 + 1, halves + 1, encode(1, size), encode(3, size):
        for base in top - 1, top - 2, halves:
            check(batch, base, 0xF1, modulus)


def test_lengths_of_base_and_exponent(batch):
    random = Random(1)
    modulus = odd(random, 1000)
    for size in 0, 1, 2, 3, 4, 5, 127, 128, 129, 256, 257, 4096:
        check(batch, random.randbytes(size), 3, modulus)
    for size in 0, 1, 2, 3, 4, 5, 28, 29, 33, 69:
        check(batch, 7, random.randbytes(size), modulus)
    for base in b"", b"\0", 1, modulus - 1, modulus, modulus + 1, modulus**2:
        for exponent in b"", bytes(5), 1:
            check(batch, base, exponent, modulus)


def test_leading_zeros_are_kept(batch):
    """DER puts a zero before a 4096-bit modulus."""
    for bits, size in (4096, 513), (2048, 257), (17, 512), (17, 4096):
        check(batch, 3, 1000, encode(odd(Random(bits), bits), size))


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.binary(max_size=9), min_size=4, max_size=4), st.binary(max_size=140))
def test_double_exponentiation(batch, numbers, head):
    modulus = head + b"\xff"
    fields = dict(zip(("base", "exponent", "base2", "exponent2"), numbers, strict=True))
    a, x, b, y, n = map(int.from_bytes, (*numbers, modulus))
    expected = encode(pow(a, x, n) * pow(b, y, n) % n, len(modulus))
    assert batch.out(op="modexp_double", modulus=modulus, **fields) == expected


@pytest.mark.parametrize("size", CLASSES)
def test_double_exponentiation_at_each_size(batch, size):
    random, y_bits = Random(size), 40 if size > 128 else 300
    n, a, b, x, y = (
        odd(random, 8 * size),
        *map(random.getrandbits, (8 * size, 8 * size, 32, y_bits)),
    )
    fields = request("modexp_double", base=a, exponent=x, base2=b, exponent2=y, modulus=n)
    assert batch.out(**fields) == encode(pow(a, x, n) * pow(b, y, n) % n, size)


def test_bad_moduli(batch):
    power = {"base": 2, "exponent": 3}
    for modulus, error in [
        *((even, "even_modulus") for even in (b"", b"\0", 2, 2**4096 - 2, bytes(600))),
        *((large, "large_modulus") for large in (2**4096 + 1, encode(2**4096 + 1, 600))),
        (b"\1" * 4097, "bad_length"),
    ]:
        batch.refuses(error, "modulus", **request("modexp", **power, modulus=modulus))
        double = request("modexp_double", **power, base2=1, exponent2=1, modulus=modulus)
        batch.refuses(error, "modulus", **double)
    check(batch, 2, 3, 5)


def test_time_depends_on_no_value(batch):
    random, size = Random(2), 255
    numbers = [random.randbytes(size - 1) + b"\1", encode(1, size), b"\xff" * size]
    for op, names in {"modexp": [""], "modexp_double": ["", "2"]}.items():
        requests = [
            {"op": op, "modulus": number}
            | {f"base{name}": number for name in names}
            | {f"exponent{name}": number[:5] for name in names}
            for number in numbers
        ]
        cycles = [answer["cycles"] for answer in batch.warm_answers(requests)]
        assert max(cycles) - min(cycles) < 100, op  # the two clocks' phase may add a poll or two


def test_any_alignment_and_output_over_input():
    random = Random(4)
    base, exponent, modulus = random.randbytes(37), random.randbytes(6), encode(odd(random, 296))
    expected = encode(pow(*map(int.from_bytes, (base, exponent, modulus))), 37)
    results = shown(f"""
        static const uint8_t numbers[] = {initialiser(base + exponent + modulus)};
        for (size_t offset = 0; offset < 4; offset++) {{
            uint8_t *in = out + offset, *over = in + (size_t[]){{0, 37, 43, 20}}[offset];
            memset(out, 0xa5, 100);
            memcpy(in, numbers, sizeof numbers);
            const sc_span base = {{in, 37}}, exponent = {{in + 37, 6}}, modulus = {{in + 43, 37}};
            CHECK(sc_modexp(in, base, exponent, (sc_span){{"\\4", 1}}) == SC_EVEN_MODULUS);
            const uint8_t guard = over[37];
            OK(sc_modexp(over, base, exponent, modulus));
            CHECK(over[37] == guard);
            show(over, 37);
        }}""")
    assert results == [expected] * 4


# ---- RSA's private operation ----


def crt_request(base, p, q, e=65537, **changes):
    key = {"modulus": p * q, "e": e, "p": p, "q": q, "qinv": pow(q, -1, p)}
    key |= {"dp": pow(e, -1, p - 1), "dq": pow(e, -1, q - 1)}
    return request("modexp_crt", base=base, **key | changes)


def nist_keys():
    """The first of each size, with a signature that it made."""
    with cryptography_vectors.open_vector_file(
        "asymmetric/RSA/FIPS_186-2/SigVer15_186-3.rsp", "r"
    ) as file:
        text = file.read()
    for section in text.split("[mod = ")[1:]:
        yield {name: int(re.search(rf"\n{name} = (\w+)", section)[1], 16) for name in "npqeS"}


@pytest.mark.parametrize("bits", [1024, 2048, pytest.param(3072, marks=FULL)])
def test_crt_gives_nists_signatures(batch, bits):
    key = next(key for key in nist_keys() if key["n"].bit_length() == bits)
    padded = pow(key["S"], key["e"], key["n"])
    out = batch.out(**crt_request(padded, key["p"], key["q"], key["e"]))
    assert out == encode(key["S"], bits // 8)


P, Q = 2**61 - 1, 2**127 - 1


def test_crt_at_the_edges(batch):
    for p, q in (P, Q), (Q, P):
        for root in 0, 1, p, q, p * q - 1, 2**150:
            assert batch.out(**crt_request(pow(root, 65537, p * q), p, q)) == encode(root, 24)
    assert batch.out(**crt_request(pow(5, 65537, P * Q) + P * Q, P, Q)) == encode(5, 24)


def test_crt_releases_no_wrong_root(batch):
    good = crt_request(2**150 + 7, P, Q)
    for name in "modulus", "e", "p", "q", "dp", "dq", "qinv":
        batch.refuses("damaged_key", **good | {name: encode(int.from_bytes(good[name]) ^ 2)})
    for name in "modulus", "p", "q":
        batch.refuses("even_modulus", name, **good | {name: good[name] + b"\0"})


# ---- Primes ----


def is_prime(batch, n, rounds=1):
    return batch.out(**request("is_prime", n=n), rounds=rounds) == b"\1"


def test_small_numbers(batch):
    for n in *range(10), 15, 25, 257, 2**16:
        assert is_prime(batch, n) == bool(isPrime(n)), n
    assert is_prime(batch, b"\0\0\2") and not is_prime(batch, b"\0\0\1")


def test_composites_that_fool_weaker_tests(batch):
    carmichael = 561, 1729, prod(k * (2**40 + 980) + 1 for k in (6, 12, 18))
    strong_to_base_two = 2047, 1093**2, 2**32 + 1, 2**64 + 1, 2**67 - 1
    strong_to_the_first_twelve_primes = 318665857834031151167461
    for n in *carmichael, *strong_to_base_two, strong_to_the_first_twelve_primes, P * Q:
        assert not is_prime(batch, n, 64), n
    assert all(is_prime(batch, n, 0) for n in strong_to_base_two)
    batch.refuses("large_modulus", "n", **request("is_prime", n=2**4096 + 1), rounds=1)


def test_primes_with_few_and_many_twos_below_them(batch):
    for n in Q, 2**255 - 19, 15 * 2**27 + 1:
        assert is_prime(batch, n), n
    assert is_prime(batch, 3, 8)  # some bases are 0


def test_random_primes():
    primes = shown("""
        CHECK(sc_random_prime(out, 8, 1) == SC_NOT_SEEDED);
        OK(sc_random_seed(out));
        CHECK(sc_random_prime(out, 1, 1) == SC_BAD_LENGTH);
        CHECK(sc_random_prime(out, 513, 1) == SC_BAD_LENGTH);
        for (size_t size = 2; size < 6; size += 3) {
            OK(sc_random_prime(out + 1, size, 1));
            show(out + 1, size);
        }""")
    assert [len(prime) for prime in primes] == [2, 5]
    for prime in primes:
        assert isPrime(int.from_bytes(prime)) and prime[0] >> 6 == prime[-1] % 4 == 3


# ---- The built-in group ----


def test_powers_in_the_built_in_group(batch):
    p, q, g = DL.modulus, DL.order, DL.generator()
    y = pow(g, 12345, p)
    for k in 0, q - 1, q, 2**256 - 1:
        assert batch.out(op="dl.pow", scalar=encode(k, 32)) == encode(pow(g, k, p), 256)
    a, b = encode(q - 12345 * 3, 32), encode(4, 32)
    fields = {"op": "dl.pow_double", "scalar": a, "scalar2": b, "point2": encode(y, 256)}
    assert batch.out(**fields) == encode(y, 256)
    assert batch.out(**fields, point=encode(1, 256)) == encode(pow(y, 4, p), 256)
    assert batch.out(op="dl.pow", scalar=b, point=encode(y, 256)) == encode(pow(y, 4, p), 256)


def test_outsiders_of_the_built_in_group(batch):
    p, g, k = DL.modulus, DL.generator(), bytes(32)
    refusals = {"not_in_group": (0, 2, p - 1, p - g), "not_canonical": (p, p + 1, p + g)}
    for error, numbers in refusals.items():
        for y in numbers:
            batch.refuses(error, "point", op="dl.pow", scalar=k, point=encode(y, 256))
    outsider = encode(p - g, 256)
    batch.refuses(
        "not_in_group", "point2", op="dl.pow_double", scalar=k, scalar2=k, point2=outsider
    )
