"""The arithmetic modulo the order with which DSA and ECDSA begin to verify."""

from ucode.algebra.field import PrimeField, nonzero
from ucode.compiler.routine import Block, Operation
from ucode.compiler.trace import engine
from ucode.compiler.words import constant
from ucode.kernels.inversion import inverter
from ucode.kernels.scalars import read_scalar
from ucode.kernels.transfer import read_elements, write_element
from ucode.kernels.variable import Variable


def dsa_operation(scalars: PrimeField) -> Operation:
    """Reads a digest e and a signature r, s. Writes e / s and r / s."""
    inverse, e, r = inverter(scalars), Variable(scalars(0)), Variable(scalars(0))

    @Block
    def read() -> None:
        e.set(scalars.from_integer(read_scalar(scalars)))
        first, second = read_elements(scalars, 2)
        engine().check("rejected", constant(1) - nonzero(first * second))
        r.set(first)
        inverse.value.set(second)

    @Block
    def divide() -> None:
        for numerator in e, r:
            write_element(numerator.get() * inverse.value.get())

    return {"dsa_factors": [read, inverse.run, divide]}
