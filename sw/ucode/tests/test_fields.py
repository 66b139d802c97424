"""Random formulas over several prime fields, compiled and run against Python's integers."""

import re
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from golden.gaussian import Gaussian
from golden.pairings import BLS12_381, BN254
from golden.tests.scalar_cases import limb_edges
from ucode.algebra.field import Fp, PrimeField, nonzero
from ucode.algebra.tower import Fp2
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Loop
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, CompileError, Sum
from ucode.kernels.inversion import Inverter
from ucode.kernels.transfer import (
    read_integer,
    read_into,
    reader,
    write_from,
    write_integer,
    writer,
)
from ucode.kernels.variable import Variable, store
from ucode.machine import ENGINE
from ucode.run import RefusalError, Runner

MODULI = {
    "bn254_p": BN254.p,
    "bn254_q": BN254.order,
    "bls12_381_p": BLS12_381.p,
    "p256": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "25519": 2**255 - 19,
    "mersenne127": 2**127 - 1,
    "under_2^256": 2**256 - 189,
    "mersenne521": 2**521 - 1,
    "two_words": 2**414 - 17,
}
VARIABLES = 4

every_modulus = pytest.mark.parametrize("p", MODULI.values(), ids=MODULI)

STEPS = {
    "add": lambda a, b, number, lift: a + b,
    "subtract": lambda a, b, number, lift: a - b,
    "multiply": lambda a, b, number, lift: a * b,
    "square": lambda a, b, number, lift: a * a,
    "difference_of_squares": lambda a, b, number, lift: (a + b) * (a - b),
    "weigh": lambda a, b, number, lift: (number % 7 - 3) * a,
    "scale": lambda a, b, number, lift: a * lift(number),
    "shift": lambda a, b, number, lift: a + lift(number),
}


def edges(p):
    """Values that are extreme as numbers, or in Montgomery's form."""
    plain = sorted({n % p for n in limb_edges(p)})
    inverse = pow(PrimeField(p).radix, -1, p)
    return plain + [sign * n * inverse % p for n in plain for sign in (1, -1)]


def elements(p):
    return st.sampled_from(edges(p)) | st.integers(0, p - 1)


def evaluate(formula, variables, lift):
    """Each step names its operands by their age. The newest values replace the variables."""
    values = list(variables)
    for name, a, b, number in formula:
        a, b = (values[-1 - age % len(values)] for age in (a, b))
        values.append(STEPS[name](a, b, number, lift))
    return values[-len(variables) :]


def encoded(p, numbers):
    return b"".join(number.to_bytes(4 * -(-p.bit_length() // 32)) for number in numbers)


def compiled(field, array, steps):
    read, write = (kind(field, len(array.numbers)).at(array.cells[0]) for kind in (reader, writer))
    run = Runner(link([{"kernel": [read, steps, write]}]))
    return lambda *numbers: run("kernel", encoded(field.modulus, numbers))


@every_modulus
@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_formulas(p, data):
    step = st.tuples(st.sampled_from([*STEPS]), st.integers(0, 7), st.integers(0, 7), elements(p))
    formula = data.draw(st.lists(step, min_size=6, max_size=14))
    field, rounds = PrimeField(p), 3
    array = Array(VARIABLES, field.bound)

    @data.draw(st.sampled_from([Block, Block, Loop]))
    def body():
        variables = [Fp(field, Sum.of(cell)) for cell in array.numbers]
        for cell, value in zip(array.numbers, evaluate(formula, variables, field), strict=True):
            store([cell], value)

    try:
        run = compiled(field, array, body * rounds)
    except CompileError as error:  # a formula may outgrow the engine, but most must not
        assume(not re.search("may not fit|more terms", str(error)))
        raise
    random = Random(0)
    drawn = data.draw(st.lists(elements(p), min_size=VARIABLES, max_size=VARIABLES))
    for inputs in drawn, *(random.choices(edges(p), k=VARIABLES) for _ in range(8)):
        expected = inputs
        for _ in range(rounds):
            expected = [value % p for value in evaluate(formula, expected, int)]
        assert run(*inputs) == encoded(p, expected)


@pytest.mark.parametrize("p", [BLS12_381.p, 2**395 - 1], ids=["bls12_381", "widest"])
@pytest.mark.parametrize("count", [1, 2, 6])
def test_sums_of_two_word_products_in_fp2(p, count):
    """Their halves share terms, and every carry between their columns is met."""
    field, random = PrimeField(p), Random(count)
    x, y, total = (Variable(Fp2(field(1), field(1))) for _ in range(3))
    factors = [Variable(total.like) for _ in range(count)]

    @Block
    def body():
        operands = [x.get(), y.get(), x.get().conjugate(), *(f.get() for f in factors)]
        products = (a * f.get() for a, f in zip(operands, factors[::-1], strict=False))
        total.set(sum(products, -2 * y.get()))

    steps = [[read_into(v, 2) for v in (x, y, *factors)], body, write_from(total, 2)]
    run = Runner(link([{"kernel": steps}]))
    words = 0, 1, -1, -ENGINE.bias, ENGINE.largest()
    tops = 0, 1, -1, p // ENGINE.radix // 2, -p // ENGINE.radix // 2
    extremes = [(a + b * ENGINE.radix) * pow(field.radix, -1, p) % p for a in words for b in tops]
    for _ in range(40):
        numbers = random.choices(random.choice([extremes, edges(p)]), k=2 * count + 4)
        a, b, *others = (Gaussian(*numbers[n : n + 2]) for n in range(0, len(numbers), 2))
        pairs = zip([a, b, Gaussian(a.real, -a.imag), *others], others[::-1], strict=False)
        expected = sum((u * v for u, v in pairs), b * -2) % p
        assert run("kernel", encoded(p, numbers)) == encoded(p, [expected.real, expected.imag])


@every_modulus
def test_inversion(p):
    field, random = PrimeField(p), Random(p)
    inverter = Inverter(field)
    run = compiled(field, inverter.value.array, inverter.run)
    powers = [2**n % p for n in range(0, p.bit_length(), 11)]
    for a in *edges(p), *powers, *(random.randrange(p) for _ in range(20)):
        assert run(a) == encoded(p, [pow(a, p - 2, p)]), a


@every_modulus
def test_zero_is_recognised_in_any_form(p):
    field = PrimeField(p)
    array = Array(2, field.bound)

    @Block
    def body():
        a, b = (Fp(field, Sum.of(cell)) for cell in array.numbers)
        for cell, value in zip(array.numbers, (a + b, a * a - b * b), strict=True):
            store([cell], field(1).masked(nonzero(value)))

    run = compiled(field, array, body)
    for a in edges(p):
        for b in a, -a % p, (1 - a) % p:
            assert run(a, b) == encoded(p, [(a + b) % p != 0, (a * a - b * b) % p != 0])
    with pytest.raises(RefusalError, match="not_canonical"):
        run(0, p)


@pytest.mark.parametrize("byteorder", ["big", "little"])
@pytest.mark.parametrize("words", [1, 8, 9, 17, 33])
def test_long_products(words, byteorder):
    """Whole, modulo a power of R, and rounded, with carries through every word."""
    bits, drop = 32 * words, ENGINE.size_for(1 << 32 * words)
    radix = ENGINE.radix**drop

    @Block
    def body():
        a, b = (read_integer(words, byteorder) for _ in range(2))
        whole, low = engine().exact(a * b, 2 * drop), engine().wrap(a * b, size=drop)
        for value in (
            whole,
            engine().rounded(a * b, drop),
            engine().quotient(whole - low, 1 << bits, drop),
        ):
            write_integer(value, 2 * words, byteorder)

    run, random = Runner(link([{"kernel": body}], byteorder)), Random(words)
    carries = [ENGINE.largest(drop) % (1 << bits), ENGINE.reach(drop) % (1 << bits)]
    numbers = [
        0,
        1,
        (1 << bits) - 1,
        *carries,
        (carries[0] + 1) % (1 << bits),
        random.getrandbits(bits),
    ]
    for a, b in product(numbers, repeat=2):
        high = (a * b + ENGINE.reach(drop)) // radix
        expected = b"".join(n.to_bytes(8 * words, byteorder) for n in (a * b, high, high))
        assert run("kernel", *(n.to_bytes(4 * words, byteorder) for n in (a, b))) == expected
