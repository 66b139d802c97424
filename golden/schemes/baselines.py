"""Sign-then-encrypt with ElGamal, as docs/schemes/molenaar.md specifies it. A sends to B."""

import os
from collections.abc import Sequence
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from golden import Refusal, p256, require
from golden.formats import Kind, split, take
from golden.groups import P256, Residue
from golden.schemes.common import Answer, Key, PlainKeys, Random, one_failure, sole
from golden.schemes.schnorr import Proof

IV, TAG, SIGNATURE = bytes(12), 16, 64


def seal(key: bytes, message: bytes, signature: bytes) -> bytes:
    return AESGCM(key).encrypt(IV, message + signature, None)


def unseal(key: bytes, sealed: bytes, signature_size: int) -> tuple[bytes, bytes]:
    try:
        text = AESGCM(key).decrypt(IV, sealed, None)
    except InvalidTag:
        raise Refusal("rejected") from None
    return text[:-signature_size], text[-signature_size:]


class ElGamal(PlainKeys[Any]):
    def sign_for(self, A: Key[Any], B: Key[Any], message: bytes, random: Random) -> bytes:
        raise NotImplementedError

    def check_for(self, A: Key[Any], B: Key[Any], message: bytes, signature: bytes) -> None:
        raise NotImplementedError

    def envelope(self, v: int, A: Key[Any], B: Key[Any], message: bytes, signature: bytes) -> bytes:
        ephemeral = self.group.G * v
        E = ephemeral.compress() if self.group == P256 else ephemeral.encode()
        key = self.suite.x("kem", (B.Y * v).encode(), E, A.name, B.name)
        return self.wrap(Kind.CIPHERTEXT, E, seal(key, message, signature))

    def signcrypt(
        self, sk: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        A, B = self.secret_key(sk), self.public_key(sole(to))
        signature = self.sign_for(A, B, msg, random)
        v = self.nonce("kem-nonce", random, self.scalar(A.x), signature)
        return {"out": self.envelope(v, A, B, msg, signature)}

    def unsigncrypt(self, sk: bytes, from_: bytes, msg: bytes) -> Answer:
        B, A, short = self.secret_key(sk), self.public_key(from_), self.group == P256
        E, sealed = take(self.unwrap(Kind.CIPHERTEXT, msg), 33 if short else self.group.size)
        require(len(sealed) >= SIGNATURE + TAG, "bad_length")
        ephemeral = p256.Point.decompress(E) if short else self.group.decode(E)
        with one_failure():
            key = self.suite.x("kem", (ephemeral * B.x).encode(), E, A.name, B.name)
            message, signature = unseal(key, sealed, SIGNATURE)
            self.check_for(A, B, message, signature)
        return {"out": message}


class ElGamalSchnorr(ElGamal):
    def sign_for(self, A: Key[Any], B: Key[Any], message: bytes, random: Random) -> bytes:
        return Proof().prove(self, A.x, random, A.name, B.name, message)

    def check_for(self, A: Key[Any], B: Key[Any], message: bytes, signature: bytes) -> None:
        Proof().check(self, A.Y, signature, A.name, B.name, message)


class ElGamalDsa(ElGamal):
    """DSA and ECDSA differ only in how an element becomes a scalar."""

    def _convert(self, element: Residue | p256.Point) -> int:
        return (element.value if isinstance(element, Residue) else element.x) % self.group.order

    def sign_for(self, A: Key[Any], B: Key[Any], message: bytes, random: Random) -> bytes:
        d = self.suite.x("digest", A.name, B.name, message)
        k = self.nonce("nonce", random, self.scalar(A.x), d)
        r = self._convert(self.group.G * k)
        return self.scalar(r) + self.scalar((int.from_bytes(d) + r * A.x) * self.group.invert(k))

    def check_for(self, A: Key[Any], B: Key[Any], message: bytes, signature: bytes) -> None:
        d = int.from_bytes(self.suite.x("digest", A.name, B.name, message))
        r, s = self.group.nonzero_scalars(*split(signature, 32, 32))
        a, b = (k * self.group.invert(s) % self.group.order for k in (d, r))
        require(self._convert(self.group.G * a + A.Y * b) == r)
