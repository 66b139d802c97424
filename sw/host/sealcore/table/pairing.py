"""Groups and pairings on the three pairing curves. sw/driver/sealcore.h gives the encodings."""

from collections.abc import Iterator

from sealcore.schema import Bytes, BytesList, Command, Output, Shared, exactly, up_to

CURVES = {  # the bytes in a coordinate, and what to call it
    "bn254": (32, "mcl's BN254 (Fp254BNb), not Ethereum's"),
    "alt_bn128": (32, "Ethereum's alt_bn128"),
    "bls12_381": (48, "BLS12-381"),
}
SCALAR_SIZE = 32
MAX_TERMS = 10_000


def operations(curve: str, width: int, title: str) -> Iterator[Command]:
    sizes = {"G1": 2 * width, "G2": 4 * width, "GT": 12 * width}

    def command(name: str, about: str, result: str, *arguments: Bytes | BytesList) -> Command:
        handler = Shared(name, "sc_pairing_curve", f"sc_{curve}")
        outputs = (Output("out", result),)
        return Command(f"{curve}.{name}", f"{about} on {title}.", arguments, outputs, handler)

    def point(name: str, group: str) -> Bytes:
        return Bytes(name, f"an element of {group}", exactly(sizes[group]))

    def base(group: str) -> Bytes:
        about = f"an element of {group}, by default its generator"
        return Bytes("point", about, exactly(sizes[group]), optional=True)

    pair, job = sizes["G1"] + sizes["G2"], SCALAR_SIZE + sizes["G1"]
    scalar = Bytes("scalar", "a big-endian number", exactly(SCALAR_SIZE))
    pairs = Bytes("pairs", "G1‖G2, any number of times", up_to(MAX_TERMS * pair, pair), is_row=True)
    jobs = BytesList(
        "jobs",
        "scalar‖point, or a lone scalar for the generator",
        range(SCALAR_SIZE, job + 1, sizes["G1"]),
        up_to(MAX_TERMS),
    )
    yield command("g1_mul", "Multiplies in G1", "scalar · point", scalar, base("G1"))
    yield command("g2_mul", "Multiplies in G2", "scalar · point", scalar, base("G2"))
    yield command("gt_pow", "Exponentiates in GT", "point ^ scalar", scalar, base("GT"))
    yield command("pairing", "The optimal ate pairing", "the product of the pairings", pairs)
    yield command("pairing_is_one", "Checks a product of pairings", "01 if it is 1, or 00", pairs)
    yield command("g1_mul_many", "Multiplies several points", "the products, in a row", jobs)
    yield command("g1_add", "Adds in G1", "a + b", point("a", "G1"), point("b", "G1"))
    yield command("g1_negate", "Negates in G1", "-a", point("a", "G1"))
    yield command("g2_add", "Adds in G2", "a + b", point("a", "G2"), point("b", "G2"))


COMMANDS = [command for name, facts in CURVES.items() for command in operations(name, *facts)]
