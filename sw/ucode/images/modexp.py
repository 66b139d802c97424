"""Any odd modulus up to 4096 bits, and the order of the built-in 2048/256-bit group."""

from math import prod

from ucode.algebra.dl import MODULUS_BITS, ORDER_BITS, DlGroup
from ucode.algebra.field import PrimeField
from ucode.compiler.link import link
from ucode.emit import Microcode
from ucode.kernels.dsa import dsa_operation
from ucode.kernels.powers import modular_operation
from ucode.kernels.scalars import scalar_operations

SIZES = 4, 8, 12, 16  # in words

# The number in the seed is the first that makes q prime.
DL = DlGroup(seed=b"Sealcore 2048/256-bit group 0055", counter=1731)

# A number to this power is 1 modulo each of these primes that does not divide it. They leave a
# fifth of the odd numbers, and both constants suit the smallest kernels.
SIEVE_EXPONENT = 2**4 * 3**3 * 5**2 * 7 * 11 * 13 * 17 * 23
SIEVE_MODULUS = prod(
    p for p in range(3, 2500) if SIEVE_EXPONENT % (p - 1) == 0 and all(p % d for d in range(2, p))
)


def microcode() -> Microcode:
    scalars = PrimeField(DL.order)
    image = link(
        [*scalar_operations(scalars), dsa_operation(scalars), *map(modular_operation, SIZES)]
    )
    numbers = {
        "DL_ORDER": DL.order.to_bytes(ORDER_BITS // 8),
        "SIEVE_MODULUS": SIEVE_MODULUS.to_bytes(128),
        "SIEVE_EXPONENT": SIEVE_EXPONENT.to_bytes(4),
    }
    values = {
        "sc_dl_element sc_dl_modulus": DL.modulus.to_bytes(MODULUS_BITS // 8),
        "sc_dl_element sc_dl_generator": DL.generator().to_bytes(MODULUS_BITS // 8),
    }
    return Microcode(image, numbers, values)
