"""Ethereum's precompiles, its BLS signatures, and Groth16 proofs. mcl does the arithmetic."""

from collections.abc import Sequence
from random import Random

from golden import Refusal, mcl
from golden.pairings import ALT_BN128, BLS12_381, Point, encode_scalar
from golden.suites import expand_message_xmd

COMPRESSED, AT_INFINITY, LARGER_Y = 0x80, 0x40, 0x20
SIGNATURE_TAG = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
PROOF_TAG = b"BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"


def _pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


# EIP-196 and EIP-197


def ecadd(data: bytes) -> bytes:
    a, b = map(ALT_BN128.G1.decode, _pieces(data[:128].ljust(128, b"\0"), 64))
    return (a + b).encode()


def ecmul(data: bytes) -> bytes:
    point, k = _pieces(data[:96].ljust(96, b"\0"), 64)
    return (ALT_BN128.G1.decode(point) * int.from_bytes(k)).encode()


def swap_halves(g2: bytes) -> bytes:
    """Between the precompile's encoding of a point of G2 and the driver's."""
    return b"".join(coordinate[32:] + coordinate[:32] for coordinate in _pieces(g2, 64))


def ecpairing(data: bytes) -> bytes:
    if len(data) % 192:
        raise Refusal("bad_length")
    pairs = [
        (ALT_BN128.G1.decode(pair[:64]), ALT_BN128.G2.decode(swap_halves(pair[64:])))
        for pair in _pieces(data, 192)
    ]
    return (ALT_BN128.pairing(*pairs) == ALT_BN128.GT.identity()).to_bytes(32)


# BLS signatures


def compress(point: Point) -> bytes:
    size = len(point.coordinates) // 2
    x, y = point.coordinates[:size][::-1], point.coordinates[size:][::-1]
    is_larger = y > tuple(-a % BLS12_381.p for a in y)
    flags = COMPRESSED | (LARGER_Y * is_larger if point else AT_INFINITY)
    data = b"".join(a.to_bytes(BLS12_381.width) for a in x)
    return bytes([data[0] | flags]) + data[1:]


def hash_to_g2(message: bytes, tag: bytes = SIGNATURE_TAG) -> Point:
    def mapped(data: bytes) -> Point:
        u = (("Fp", str(int.from_bytes(half) % BLS12_381.p)) for half in _pieces(data, 64))
        _, *coordinates = str(mcl.call("BLS12_381", "mapToG2", *u)).split()
        return BLS12_381.G2(tuple(map(int, coordinates)))

    uniform = expand_message_xmd("sha256", message, tag, 256)
    return mapped(uniform[:128]) + mapped(uniform[128:])


def bls_public_key(secret: int) -> bytes:
    return compress(secret * BLS12_381.G1.generator())


def bls_sign(secret: int, message: bytes) -> bytes:
    return compress(secret * hash_to_g2(message))


def bls_proof(secret: int) -> bytes:
    return compress(secret * hash_to_g2(bls_public_key(secret), PROOF_TAG))


# Groth16


def groth16_case(random: Random, inputs: Sequence[int]) -> dict[str, bytes | list[bytes]]:
    """A verification's arguments: a random key, and a proof made from that key's logarithms."""
    order, g1, g2 = ALT_BN128.order, ALT_BN128.G1.generator(), ALT_BN128.G2.generator()
    alpha, beta, gamma, delta, a, b, *ic = (
        random.randrange(1, order) for _ in range(7 + len(inputs))
    )
    weighed = sum(x * k for x, k in zip([1, *inputs], ic, strict=True))
    c = (a * b - alpha * beta - weighed * gamma) * pow(delta, -1, order)
    key = [alpha * g1, beta * g2, gamma * g2, delta * g2, *(k * g1 for k in ic)]
    proof = [a * g1, b * g2, c * g1]
    return {
        "pk": b"".join(point.encode() for point in key),
        "proof": b"".join(point.encode() for point in proof),
        "inputs": [*map(encode_scalar, inputs)],
    }
