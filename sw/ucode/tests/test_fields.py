"""Random formulas over several prime fields, compiled and run against Python's integers."""

import re
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from golden.bn254 import ORDER, P
from golden.tests.scalar_cases import limb_edges
from ucode.algebra.field import Fp, PrimeField, nonzero
from ucode.compiler.link import link
from ucode.compiler.routine import Block, Loop
from ucode.compiler.trace import engine
from ucode.compiler.words import Array, CompileError, Sum, constant
from ucode.kernels.inversion import Inverter
from ucode.kernels.transfer import read_integer, reader, write_integer, writer
from ucode.kernels.variable import store
from ucode.machine import ENGINE
from ucode.run import RefusalError, Runner

MODULI = {
    "bn254_p": P,
    "bn254_q": ORDER,
    "p256": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "25519": 2**255 - 19,
    "mersenne127": 2**127 - 1,
    "under_2^256": 2**256 - 189,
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
    return plain + [sign * n * pow(ENGINE.radix, -1, p) % p for n in plain for sign in (1, -1)]


def elements(p):
    return st.sampled_from(edges(p)) | st.integers(0, p - 1)


def evaluate(formula, variables, lift):
    """Each step names its operands by their age. The newest values replace the variables."""
    values = list(variables)
    for name, a, b, number in formula:
        a, b = (values[-1 - age % len(values)] for age in (a, b))
        values.append(STEPS[name](a, b, number, lift))
    return values[-len(variables) :]


def encoded(numbers):
    return b"".join(number.to_bytes(32) for number in numbers)


def compiled(field, array, steps):
    read, write = (kind(field, array.size).at(array.cells[0]) for kind in (reader, writer))
    run = Runner(link([{"kernel": [read, steps, write]}]))
    return lambda *numbers: run("kernel", encoded(numbers))


@every_modulus
@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_formulas(p, data):
    step = st.tuples(st.sampled_from([*STEPS]), st.integers(0, 7), st.integers(0, 7), elements(p))
    formula = data.draw(st.lists(step, min_size=6, max_size=14))
    field, rounds = PrimeField(p), 3
    array = Array(VARIABLES, field.bound)

    @data.draw(st.sampled_from([Block, Block, Loop]))
    def body():
        variables = [Fp(field, Sum.of(cell)) for cell in array.cells]
        for cell, value in zip(array.cells, evaluate(formula, variables, field), strict=True):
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
        assert run(*inputs) == encoded(expected)


@every_modulus
def test_inversion(p):
    field, random = PrimeField(p), Random(p)
    inverter = Inverter(field)
    run = compiled(field, inverter.value.array, inverter.run)
    powers = [2**n % p for n in range(0, ENGINE.word_bits, 5)]
    for a in *edges(p), *powers, *(random.randrange(p) for _ in range(20)):
        assert run(a) == encoded([pow(a, p - 2, p)]), a


@every_modulus
def test_zero_is_recognised_in_any_form(p):
    field = PrimeField(p)
    array = Array(2, field.bound)

    @Block
    def body():
        a, b = (Fp(field, Sum.of(cell)) for cell in array.cells)
        for cell, value in zip(array.cells, (a + b, a * a - b * b), strict=True):
            store([cell], field(1).masked(nonzero(value)))

    run = compiled(field, array, body)
    for a in edges(p):
        for b in a, -a % p, (1 - a) % p:
            assert run(a, b) == encoded([(a + b) % p != 0, (a * a - b * b) % p != 0])
    with pytest.raises(RefusalError, match="not_canonical"):
        run(0, p)


def test_a_modulus_of_two_words():
    """Montgomery's multiplication modulo 2^521 - 1, which is 2^257 R - 1."""
    p, radix, half = 2**521 - 1, ENGINE.radix, 1 << ENGINE.word_bits // 2
    upper = (p + 1) // radix
    x, y = ([Array(1, bound).cells[0] for bound in (ENGINE.bias, upper)] for _ in range(2))

    def split(total):
        return engine().wrap(total), engine().rounded(total)

    @Block
    def multiply():
        (x0, x1), (y0, y1) = map(Sum.of, x), map(Sum.of, y)
        low, carry = split(x0 * y0)
        low, carry = split(x0 * y1 + x1 * y0 + low * constant(upper) + carry)
        for cell, word in zip(x, split(x1 * y1 + low * constant(upper) + carry), strict=True):
            engine().store(cell, word)

    @Block
    def read():
        for cell in *x, *y:
            value = read_integer() * constant(half) + read_integer()
            engine().store(cell, engine().wrap(value, cell.bound))

    @Block
    def write():
        for word in map(Sum.of, x):
            top = engine().rounded(word * constant(half))
            write_integer(engine().wrap(word - top * constant(half)))
            write_integer(top)

    def halves(number):
        low = ENGINE.wrap(number)
        return encoded(
            n for word in (low, (number - low) // radix) for n in divmod(word % radix, half)
        )

    run, random = Runner(link([{"kernel": [read, multiply * 3, write]}])), Random(0)
    numbers = [0, 1, p - 1, p, radix - 1, radix - ENGINE.bias, 2**520, random.randrange(p)]
    for a in numbers:
        for b in numbers:
            data = run("kernel", halves(a), halves(b))
            parts = (int.from_bytes(data[32 * n :][:32], signed=True) for n in range(4))
            result = sum(part * half**n for n, part in enumerate(parts))
            assert result % p == a * (b * pow(radix, -2, p)) ** 3 % p
