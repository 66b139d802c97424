"""Schnorr's proof and signature, in any group."""

import os
from dataclasses import dataclass

from golden import require
from golden.formats import Kind, split
from golden.groups import E
from golden.schemes.common import Answer, GroupScheme, Key, PlainKeys, Random


@dataclass(frozen=True)
class Proof:
    """z = r + sign * x * h, under two uses of H."""

    nonce_use: str = "nonce"
    challenge_use: str = "sig"
    sign: int = -1

    def respond(self, scheme: GroupScheme[E], x: int, r: int, *fields: bytes) -> list[bytes]:
        """R, h and z for the nonce r."""
        R = (scheme.group.G * r).encode()
        h = scheme.h(self.challenge_use, R, *fields)
        return [R, scheme.scalar(h), scheme.scalar(r + self.sign * x * h)]

    def commitment(self, scheme: GroupScheme[E], Y: E, h: int, z: int) -> bytes:
        return (scheme.group.G * z + Y * (-self.sign * h % scheme.group.order)).encode()

    def prove(self, scheme: GroupScheme[E], x: int, random: Random, *fields: bytes) -> bytes:
        r = scheme.nonce(self.nonce_use, random, scheme.scalar(x), *fields)
        return b"".join(self.respond(scheme, x, r, *fields)[1:])

    def check(self, scheme: GroupScheme[E], Y: E, proof: bytes, *fields: bytes) -> None:
        size = scheme.group.scalar_size
        h, z = scheme.group.nonzero_scalars(*split(proof, size, size))
        require(h == scheme.h(self.challenge_use, self.commitment(scheme, Y, h, z), *fields))


def sign(scheme: GroupScheme[E], key: Key[E], message: bytes, random: Random) -> Answer:
    proof = Proof().prove(scheme, key.x, random, key.name, message)
    return {"out": scheme.wrap(Kind.SIGNATURE, proof)}


def verify(scheme: GroupScheme[E], key: Key[E], message: bytes, signature: bytes) -> Answer:
    Proof().check(scheme, key.Y, scheme.unwrap(Kind.SIGNATURE, signature), key.name, message)
    return {"out": b""}


class Schnorr(PlainKeys[E]):
    def sign(self, sk: bytes, msg: bytes, random: Random = os.urandom) -> Answer:
        return sign(self, self.secret_key(sk), msg, random)

    def verify(self, pk: bytes, msg: bytes, sig: bytes) -> Answer:
        return verify(self, self.public_key(pk), msg, sig)
