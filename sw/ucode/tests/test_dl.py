"""The built-in group is the one that its seed gives, and nothing in it was chosen."""

import re
from dataclasses import replace
from math import gcd, prod

import cryptography_vectors
import pytest
from Crypto.Util.number import isPrime, sieve_base

from ucode.algebra.dl import DlGroup
from ucode.images.modexp import DL

SMALL_PRIMES = prod(sieve_base)


def nist_cases(appendix):
    with cryptography_vectors.open_vector_file("asymmetric/DSA/FIPS_186-3/PQGGen.rsp", "r") as file:
        section = file.read().partition(f"[{appendix} ")[2]
    cases = section.partition("[mod = L=2048, N=256, SHA-256]")[2].partition("[")[0]
    return [dict(re.findall(r"(\w+) = (\w+)", case)) for case in cases.strip().split("\n\n")]


def is_composite(number):
    return gcd(number, SMALL_PRIMES) > 1 or pow(2, number - 1, number) != 1


def test_primes_are_derived_as_nist_derives_them():
    cases = nist_cases("A.1.1.2")
    assert len(cases) == 5
    for case in cases:
        group = DlGroup(bytes.fromhex(case["domain_parameter_seed"]), int(case["counter"]))
        assert (group.modulus, group.order) == (int(case["P"], 16), int(case["Q"], 16))


def test_generators_are_derived_as_nist_derives_them():
    case = next(case for case in nist_cases("A.2.3") if "domain_parameter_seed" in case)
    groups = (DlGroup(bytes.fromhex(case["domain_parameter_seed"]), n) for n in range(4 * 2048))
    group = next(group for group in groups if group.modulus == int(case["P"], 16))
    assert group.generator(int(case["index"], 16)) == int(case["G"], 16)


def test_the_group_has_prime_order():
    p, q, g = DL.modulus, DL.order, DL.generator()
    assert (p.bit_length(), q.bit_length()) == (2048, 256)
    assert isPrime(p) and isPrime(q)
    assert g != 1 and pow(g, q, p) == 1


@pytest.mark.full
def test_the_seed_and_the_counter_are_the_first_that_give_primes():
    text, number = DL.seed[:-4], int(DL.seed[-4:])
    assert all(is_composite(DlGroup(b"%b%04d" % (text, n), 0).order) for n in range(number))
    assert all(is_composite(replace(DL, counter=n).modulus) for n in range(DL.counter))
