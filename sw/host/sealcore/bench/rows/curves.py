"""The other curves' primitives, checked against mcl, OpenSSL and the golden model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import add

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.hashes import SHA256

from golden import fourq
from golden.groups import E521, FOURQ, KUMMER, P256
from sealcore.bench.row import Inputs, Outputs, Row, Trial, gives, row
from sealcore.bench.rows.arithmetic import element, mul_rows, multiples, scalar, scalar_rows

X25519_SCALARS = replace(FOURQ, order=2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED)
ECDSA = ec.ECDSA(utils.Prehashed(SHA256()))


def _sum_of_18(inputs: Inputs) -> Trial:
    points = [element(FOURQ, inputs) for _ in range(18)]
    return gives(reduce(add, points).encode(), points=[point.encode() for point in points])


def _clearing(inputs: Inputs) -> Trial:
    point = next(fourq.curve_points(inputs.getrandbits(126)))
    return gives((fourq.COFACTOR * point).encode(), point=point.encode())


def fourq_rows() -> Iterator[Row]:
    yield from mul_rows("fourq.mul", FOURQ)
    yield row("fourq.mul_double", multiples(FOURQ, "a*G", "b*q"))
    yield row("fourq.sum", _sum_of_18, "_x18")
    yield row("fourq.clear_cofactor", _clearing)
    yield from scalar_rows("fourq", FOURQ)


def _x25519_exchange(inputs: Inputs) -> Trial:
    secret = inputs.randbytes(32)
    peer = X25519PrivateKey.from_private_bytes(inputs.randbytes(32)).public_key()
    shared = X25519PrivateKey.from_private_bytes(secret).exchange(peer)
    return gives(shared, scalar=secret, point=peer.public_bytes_raw())


def _x25519_key(inputs: Inputs) -> Trial:
    secret = inputs.randbytes(32)
    public = X25519PrivateKey.from_private_bytes(secret).public_key()
    return gives(public.public_bytes_raw(), scalar=secret)


def x25519_rows() -> Iterator[Row]:
    yield row("x25519", _x25519_exchange)
    yield row("x25519", _x25519_key, "_base")
    yield from scalar_rows("x25519", X25519_SCALARS)


def der_signature(sig: bytes) -> bytes:
    return utils.encode_dss_signature(int.from_bytes(sig[:32]), int.from_bytes(sig[32:]))


def _ecdsa_sign(inputs: Inputs) -> Trial:
    x, digest = scalar(P256, inputs), inputs.randbytes(32)

    def is_right(outputs: Outputs) -> bool:
        key = ec.derive_private_key(x, ec.SECP256R1()).public_key()
        try:
            key.verify(der_signature(outputs["out"]), digest, ECDSA)
        except InvalidSignature:
            return False
        return True

    return Trial({"sk": P256.encode_scalar(x), "digest": digest}, is_right)


def _ecdsa_verify(inputs: Inputs) -> Trial:
    x, digest = scalar(P256, inputs), inputs.randbytes(32)
    repeatable = ec.ECDSA(ECDSA.algorithm, deterministic_signing=True)
    signed = ec.derive_private_key(x, ec.SECP256R1()).sign(digest, repeatable)
    sig = b"".join(map(P256.encode_scalar, utils.decode_dss_signature(signed)))
    return gives(b"", pk=(P256.G * x).encode(), digest=digest, sig=sig)


def _compression(inputs: Inputs) -> Trial:
    point = element(P256, inputs)
    return gives(point.compress(), point=point.encode())


def _decompression(inputs: Inputs) -> Trial:
    point = element(P256, inputs)
    return gives(point.encode(), point=point.compress())


def p256_rows() -> Iterator[Row]:
    yield from mul_rows("p256.mul", P256)
    yield row("p256.mul_double", multiples(P256, "a*G", "b*q"))
    yield row("p256.add", multiples(P256, "1*a", "1*b"))
    yield row("p256.compress", _compression)
    yield row("p256.decompress", _decompression)
    yield row("p256.ecdsa_sign", _ecdsa_sign)
    yield row("p256.ecdsa_verify", _ecdsa_verify)
    yield from scalar_rows("p256", P256)


def _ladder_verify(inputs: Inputs) -> Trial:
    a, b, x = (scalar(KUMMER, inputs) for _ in range(3))
    point, total = ((KUMMER.G * k).encode() for k in (x, a + b * x))
    return gives(b"", sum=total, a=KUMMER.encode_scalar(a), b=KUMMER.encode_scalar(b), point=point)


def e521_rows() -> Iterator[Row]:
    yield from mul_rows("e521.mul", E521)
    yield row("e521.mul_double", multiples(E521, "a*G", "b*point"))
    yield row("e521.add", multiples(E521, "1*a", "1*b"))
    yield from mul_rows("e521.ladder", KUMMER)
    yield row("e521.ladder_verify", _ladder_verify)
    yield from scalar_rows("e521", E521)
