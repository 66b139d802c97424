"""Square roots modulo a prime that is 3 modulo 4."""

from functools import cache

from ucode.algebra.field import PrimeField
from ucode.compiler.routine import Block, Loop, Sequence
from ucode.kernels.variable import Variable


class Rooter:
    """`run` sets `root` to a square root of `value`, or of its negative if it has none."""

    def __init__(self, field: PrimeField) -> None:
        exponent, rest = divmod(field.modulus + 1, 4)
        assert rest == 0
        self.value, self.root = value, root = Variable(field(0)), Variable(field(0))

        @Block
        def begin() -> None:
            root.set(value.get())

        @Loop
        def square() -> None:
            root.set(root.get() * root.get())

        @Block
        def multiply() -> None:
            root.set(root.get() * value.get())

        *zeros, last = map(len, f"{exponent:b}"[1:].split("1"))
        self.run = Sequence(begin, ([square * (n + 1), multiply] for n in zeros), square * last)


rooter = cache(Rooter)
