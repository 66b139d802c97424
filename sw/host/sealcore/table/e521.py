"""E-521 and its Kummer line. sw/driver/sealcore.h gives the encodings."""

from sealcore.schema import Bytes, Command, Output, exactly

SIZE = exactly(66)
EDWARDS, KUMMER = "an Edwards point", "a Montgomery u"


def scalar(name: str) -> Bytes:
    return Bytes(name, "a little-endian number below 2^521", SIZE)


def base(kind: str) -> Bytes:
    return Bytes("point", f"{kind}, by default the generator G", SIZE, optional=True)


def command(name: str, about: str, result: str, *arguments: Bytes) -> Command:
    return Command(f"e521.{name}", about, arguments, (Output("out", result),))


COMMANDS = (
    command("mul", "Multiplies on E-521.", "scalar · point", scalar("scalar"), base(EDWARDS)),
    command(
        "mul_double",
        "Multiplies two points and adds them.",
        "a · G + b · point",
        scalar("a"),
        scalar("b"),
        Bytes("point", EDWARDS, SIZE),
    ),
    command("add", "Adds on E-521.", "a + b", Bytes("a", EDWARDS, SIZE), Bytes("b", EDWARDS, SIZE)),
    command(
        "ladder",
        "Multiplies on the Kummer line.",
        "scalar · point, or 0 for the identity",
        scalar("scalar"),
        base(KUMMER),
    ),
    command(
        "ladder_verify",
        "Refuses unless sum is a · G ± b · point.",
        "nothing",
        Bytes("sum", KUMMER, SIZE),
        scalar("a"),
        scalar("b"),
        Bytes("point", KUMMER, SIZE),
    ),
)
