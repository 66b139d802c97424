"""The calculator on the model, for what the driver cannot see: its bounds and its wiping."""

from random import Random

import pytest

from ucode.compiler.link import link
from ucode.images.modexp import SIZES, modular_operation
from ucode.kernels.modular import BITS
from ucode.kernels.sieve import PRIMES
from ucode.tests.wiped import WipedRunner


@pytest.mark.parametrize("size", [SIZES[0], pytest.param(SIZES[-1], marks=pytest.mark.full)])
def test_a_modulus_of_any_true_length_works_and_is_wiped(size):
    image, bits, random = link([modular_operation(size)]), BITS * size, Random(size)
    runner = WipedRunner(image, unfinished=image.kernels.keys() - {f"end_{bits}"})

    def run(kernel, *numbers):
        return int.from_bytes(runner(f"{kernel}_{bits}", *(n.to_bytes(bits // 8) for n in numbers)))

    # Around these lengths, a step of the shift to the top is only just taken or left out.
    lengths = [1, 2, *(264 * size - 3 - 512 + d for d in (-1, 0, 1, 128)), bits]
    for length in lengths:
        for modulus in (1 << length) - 1, 1 << length - 1 | 1:
            a, b = (1 << bits) - 1, random.getrandbits(bits)
            run("begin", modulus)
            run("enter", a)
            run("append", b)
            run("enter", b)
            run("subtract")
            run("square")
            assert run("result") == (a << bits) ** 2 % modulus
            run("end")
    runner(f"begin_{bits}", b"\xff" * (bits // 8))
    for kernel in "tabulate", "tabulate_other":
        run("enter", b)
        run(kernel)
    runner(f"raise_both_short_{bits}", bytes.fromhex("01234567 89abcdef"))
    assert run("result") == pow(b, 0x01234567 + 0x89ABCDEF, a)
    run("end")


@pytest.mark.parametrize("size", [SIZES[0], pytest.param(SIZES[-1], marks=pytest.mark.full)])
def test_the_sieve_finds_just_its_own_primes(size):
    run, bits = WipedRunner(link([modular_operation(size)])), BITS * size
    large = next(n for n in range(2**bits - 1, 0, -2) if all(n % p for p in PRIMES))
    for n in 0, 1, 47, 3 * 47, PRIMES[-1] << 900, 2**607 - 1, large, large + 2, 2**bits - 1:
        survives = int.from_bytes(run(f"sieve_{bits}", n.to_bytes(bits // 8))) == 1
        assert survives == all(n % p for p in PRIMES), n
