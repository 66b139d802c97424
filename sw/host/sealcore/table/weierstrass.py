"""P-256, and any other curve like it. sw/driver/sealcore.h gives the encodings."""

from collections.abc import Iterator

from sealcore.schema import Bytes, Command, Output, Shared, exactly


def scalar(name: str, about: str = "a big-endian number") -> Bytes:
    return Bytes(name, about, exactly(32))


def point(name: str) -> Bytes:
    return Bytes(name, "x‖y, or zeros for infinity", exactly(64))


def base(name: str) -> Bytes:
    return Bytes(name, "x‖y, by default the generator", exactly(64), optional=True)


COMPRESSED = Bytes("point", "02 or 03, and x", exactly(33))
DIGEST = Bytes("digest", "the message's hash, of which the first 32 bytes count", range(1, 1025))
SIGNER = scalar("sk", "from 1 to q - 1")
PROOF = Bytes("pk", "x‖y", exactly(64)), DIGEST, Bytes("sig", "r‖s", exactly(64))


def operations(curve: str) -> Iterator[Command]:
    def command(name: str, about: str, result: str, *arguments: Bytes) -> Command:
        handler = Shared(f"curve_{name}", "sc_curve", f"sc_{curve}")
        return Command(f"{curve}.{name}", about, arguments, (Output("out", result),), handler)

    terms = scalar("a"), base("p"), scalar("b"), point("q")
    yield command("mul", "Multiplies a point.", "scalar · point", scalar("scalar"), base("point"))
    yield command("mul_double", "Adds two multiples.", "a · p + b · q", *terms)
    yield command("add", "Adds two points.", "a + b", point("a"), point("b"))
    yield command("compress", "Shortens a point, as in SEC 1.", COMPRESSED.about, point("point"))
    yield command("decompress", "Restores a shortened point.", "x‖y", COMPRESSED)
    yield command("ecdsa_sign", "Signs with a fresh nonce.", "r‖s", SIGNER, DIGEST)
    yield command("ecdsa_verify", "Fails unless the signature is good.", "empty", *PROOF)


COMMANDS = [*operations("p256")]
