"""Arithmetic modulo the order q of each group."""

from collections.abc import Iterator

from sealcore.schema import Bytes, Command, Output, Shared, exactly
from sealcore.table.pairing import CURVES, SCALAR_SIZE


def operations(group: str, size: int, byte_order: str, title: str = "") -> Iterator[Command]:
    def command(name: str, about: str, result: str, *arguments: Bytes) -> Command:
        handler = Shared(f"scalar_{name}", "sc_order", f"sc_{group}_order")
        about = f"{about} The curve is {title}." if title else about
        return Command(
            f"{group}.scalar_{name}", about, arguments, (Output("out", result),), handler
        )

    number = f"a {byte_order}-endian number"
    a = Bytes("a", number, exactly(size))
    b = Bytes("b", "by default 1", exactly(size), optional=True)
    c = Bytes("c", "by default 0", exactly(size), optional=True)
    digest = Bytes("msg", number, exactly(size + -size % 4 + 16))
    yield command("decode", "Refuses a number not below the order q.", "a", a)
    yield command("from_hash", "Turns a hash into a scalar.", "msg mod (q - 1) + 1", digest)
    yield command("mul_add", "Multiplies and adds modulo q.", "c + a · b", a, b, c)
    yield command("mul_sub", "Multiplies and subtracts modulo q.", "c - a · b", a, b, c)
    yield command("invert", "Inverts modulo q.", "1 / a, or 0 for 0", a)


COMMANDS = [
    *(
        command
        for curve, (_, title) in CURVES.items()
        for command in operations(curve, SCALAR_SIZE, "big", title)
    ),
    *operations("x25519", 32, "little"),
    *operations("e521", 66, "little"),
    *operations("dl", 32, "big"),
    *operations("fourq", 32, "little"),
    *operations("p256", 32, "big"),
]
