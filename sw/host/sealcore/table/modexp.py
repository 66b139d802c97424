"""Powers and primes modulo any odd number, and the built-in 2048/256-bit group."""

from sealcore.schema import Bytes, Command, Number, Output, exactly, up_to

MAX_NUMBER = 4096  # bytes


def number(name: str, about: str = "a big-endian number") -> Bytes:
    return Bytes(name, about, up_to(MAX_NUMBER))


def scalar(name: str) -> Bytes:
    return Bytes(name, "a big-endian number", exactly(32))


def command(name: str, about: str, result: str, *arguments: Bytes | Number) -> Command:
    return Command(name, about, arguments, (Output("out", result),))


MODULUS = number("modulus", "an odd big-endian number of up to 4096 bits")
POWER = number("base"), number("exponent")
BASE = Bytes("point", "an element, by default the generator", exactly(256), optional=True)

COMMANDS = (
    command(
        "modexp",
        "Exponentiates modulo any odd number.",
        "base ^ exponent, as long as the modulus",
        *POWER,
        MODULUS,
    ),
    command(
        "modexp_double",
        "Multiplies two powers.",
        "base ^ exponent · base2 ^ exponent2, as long as the modulus",
        *POWER,
        number("base2"),
        number("exponent2"),
        MODULUS,
    ),
    command(
        "modexp_crt",
        "RSA's private operation, by the Chinese remainder theorem. It checks its result.",
        "the e-th root of base, as long as the modulus",
        number("base"),
        MODULUS,
        number("e", "the public exponent"),
        number("p", "one prime factor of the modulus"),
        number("q", "the other"),
        number("dp", "1 / e mod (p - 1)"),
        number("dq", "1 / e mod (q - 1)"),
        number("qinv", "1 / q mod p"),
    ),
    command(
        "is_prime",
        "Miller and Rabin's test, to base 2 and then to random bases.",
        "01 if n passes, or 00",
        number("n", "a big-endian number of up to 4096 bits"),
        Number("rounds", "how many random bases: 64 if an adversary may have chosen n", up_to(128)),
    ),
    command(
        "dl.pow", "Exponentiates in the built-in group.", "point ^ scalar", scalar("scalar"), BASE
    ),
    command(
        "dl.pow_double",
        "Multiplies two powers in the built-in group.",
        "point ^ scalar · point2 ^ scalar2",
        scalar("scalar"),
        BASE,
        scalar("scalar2"),
        Bytes("point2", "an element", exactly(256)),
    ),
)
