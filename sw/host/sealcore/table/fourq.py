"""FourQ. Scalars are little-endian, and points are in FourQlib's encoding."""

from sealcore.schema import Bytes, BytesList, Command, Output, exactly, up_to

SIZE = exactly(32)
MAX_TERMS = 1024


def scalar(name: str) -> Bytes:
    return Bytes(name, "a little-endian number", SIZE)


def base(name: str) -> Bytes:
    return Bytes(name, "a point of the group, by default its generator", SIZE, optional=True)


def command(name: str, about: str, result: str, *arguments: Bytes | BytesList) -> Command:
    return Command(f"fourq.{name}", about, arguments, (Output("out", result),))


Q = Bytes("q", "a point of the group", SIZE)
POINTS = BytesList("points", "points of the group", SIZE, up_to(MAX_TERMS))
ANY_POINT = Bytes("point", "any point of the curve", SIZE)

COMMANDS = (
    command(
        "mul", "Multiplies, with no cofactor.", "scalar · point", scalar("scalar"), base("point")
    ),
    command(
        "mul_double", "Adds two multiples.", "a · p + b · q", scalar("a"), base("p"), scalar("b"), Q
    ),
    command("sum", "Adds points.", "their sum", POINTS),
    command("clear_cofactor", "Takes a point into the group.", "392 · point", ANY_POINT),
)
