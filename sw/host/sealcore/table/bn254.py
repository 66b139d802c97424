"""Groups and pairings on BN254. sw/driver/sealcore.h gives the encodings."""

from sealcore.schema import Bytes, BytesList, Command, Output, exactly, up_to

POINT_SIZES = {"G1": 64, "G2": 128, "GT": 384}
PAIR_SIZE = POINT_SIZES["G1"] + POINT_SIZES["G2"]
MAX_TERMS = 10_000
SCALAR = Bytes("scalar", "a big-endian number", exactly(32))


def point(name: str, group: str) -> Bytes:
    return Bytes(name, f"an element of {group}", exactly(POINT_SIZES[group]))


def base(group: str) -> Bytes:
    about = f"an element of {group}, by default its generator"
    return Bytes("point", about, exactly(POINT_SIZES[group]), optional=True)


def command(name: str, about: str, result: str, *arguments: Bytes | BytesList) -> Command:
    return Command(f"bn254.{name}", about, arguments, (Output("out", result),))


PAIRS = Bytes("pairs", "G1‖G2, any number of times", up_to(MAX_TERMS * PAIR_SIZE, PAIR_SIZE))
JOBS = BytesList(
    "jobs", "scalar‖point, or a lone scalar for the generator", range(32, 97, 64), up_to(MAX_TERMS)
)

COMMANDS = (
    command("g1_mul", "Multiplies in G1.", "scalar · point", SCALAR, base("G1")),
    command("g2_mul", "Multiplies in G2.", "scalar · point", SCALAR, base("G2")),
    command("gt_pow", "Exponentiates in GT.", "point ^ scalar", SCALAR, base("GT")),
    command("pairing", "The optimal ate pairing.", "the product of the pairings", PAIRS),
    command("pairing_is_one", "Checks a product of pairings.", "01 if it is 1, or 00", PAIRS),
    command("g1_mul_many", "Multiplies several points at once.", "the products, in a row", JOBS),
    command("g1_add", "Adds in G1.", "a + b", point("a", "G1"), point("b", "G1")),
    command("g1_negate", "Negates in G1.", "-a", point("a", "G1")),
    command("g2_add", "Adds in G2.", "a + b", point("a", "G2"), point("b", "G2")),
)
