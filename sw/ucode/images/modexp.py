"""Any odd modulus up to 4096 bits, and the order of the built-in 2048/256-bit group."""

from ucode.algebra.dl import MODULUS_BITS, ORDER_BITS, DlGroup
from ucode.algebra.field import PrimeField
from ucode.compiler.link import link
from ucode.compiler.routine import Operation, Steps, Unfinished
from ucode.emit import Microcode
from ucode.kernels.dsa import dsa_operation
from ucode.kernels.modular import BITS, Calculator
from ucode.kernels.powers import power_kernels
from ucode.kernels.scalars import scalar_operations
from ucode.kernels.sieve import sieve

SIZES = 4, 8, 12, 16  # in words

# The number in the seed is the first that makes q prime.
DL = DlGroup(seed=b"Sealcore 2048/256-bit group 0055", counter=1731)


def modular_operation(size: int) -> Operation:
    calculator, bits = Calculator(size), BITS * size
    steps = calculator.kernels() | power_kernels(calculator)
    if bits == MODULUS_BITS:
        steps["begin_dl"] = calculator.begin_known(DL.modulus)
    kernels: dict[str, Steps] = {name: Unfinished(each) for name, each in steps.items()}
    kernels |= {"end": [], "sieve": sieve(calculator)}
    return {f"{name}_{bits}": kernel for name, kernel in kernels.items()}


def microcode() -> Microcode:
    scalars = PrimeField(DL.order)
    of_scalars = [*scalar_operations(scalars), dsa_operation(scalars)]
    image = link([*of_scalars, *map(modular_operation, SIZES)])
    numbers = {"DL_ORDER": DL.order.to_bytes(ORDER_BITS // 8)}
    values = {
        "sc_dl_element sc_dl_modulus": DL.modulus.to_bytes(MODULUS_BITS // 8),
        "sc_dl_element sc_dl_generator": DL.generator().to_bytes(MODULUS_BITS // 8),
    }
    return Microcode(image, numbers, values)
