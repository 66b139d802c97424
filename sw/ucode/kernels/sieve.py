"""Trial division by a hundred small primes at once, as one short power modulo their product."""

from math import prod

from ucode.compiler.routine import Block, Steps
from ucode.kernels.modular import Calculator
from ucode.kernels.transfer import write_integer

# To this power, a number is 1 modulo each prime below that does not divide it. They leave a fifth
# of the odd numbers, and their product suits the smallest calculator.
EXPONENT = 2**4 * 3**3 * 5**2 * 7 * 11 * 13 * 17 * 23
PRIMES = [p for p in range(3, 2500) if EXPONENT % (p - 1) == 0 and all(p % d for d in range(2, p))]


def sieve(calculator: Calculator) -> Steps:
    """Reads a number, and writes the word 1 if none of the primes divides it.

    The number is taken to be in Montgomery's form already, as that changes no odd factor.
    """
    total, operand, multiply = calculator.total, calculator.operand, calculator.multiply

    @Block
    def write() -> None:
        write_integer(total.get(), words=1)

    bits = f"{EXPONENT:b}"[1:]
    return [
        calculator.begin_known(prod(PRIMES)),
        calculator.read,
        total.assign(operand),
        [[calculator.square, multiply * int(bit)] for bit in bits],
        operand.assign(1),
        multiply,
        write,
    ]
