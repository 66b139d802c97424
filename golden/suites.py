"""The suites: what a scheme's X, H and cipher are made of."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from Crypto.Hash import cSHAKE256
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7, PaddingContext

from golden import Refusal

WIDE = 48
"""Bytes that are reduced to one scalar of up to 256 bits."""


def expand_message_xmd(algorithm: str, message: bytes, dst: bytes, length: int) -> bytes:
    """RFC 9380, section 5.3.1."""

    def digest(data: bytes, index: int) -> bytes:
        return hashlib.new(algorithm, data + bytes([index]) + dst + bytes([len(dst)])).digest()

    b0 = digest(bytes(hashlib.new(algorithm).block_size) + message + length.to_bytes(2), 0)
    blocks = [digest(b0, 1)]
    while len(blocks) * len(b0) < length:
        blocks.append(digest(xor(b0, blocks[-1]), len(blocks) + 1))
    return b"".join(blocks)[:length]


def kmacxof(key: bytes, message: bytes, custom: bytes, length: int, strength: int = 256) -> bytes:
    """SP 800-185, section 4.3.1, for a key of up to 128 bytes."""
    bits = (8 * len(key)).to_bytes(1 if len(key) < 32 else 2)
    rate = 200 - strength // 4
    padded_key = (bytes([1, rate, len(bits)]) + bits + key).ljust(rate, b"\0")
    # pycryptodome's KMAC has no XOF form, and its `new` takes no function name.
    sponge = cSHAKE256.cSHAKE_XOF  # type: ignore[attr-defined]
    return bytes(sponge(padded_key + message + b"\0\1", custom, 2 * strength, b"KMAC").read(length))


def xor(a: bytes, b: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def to_scalar(wide: bytes, order: int) -> int:
    return int.from_bytes(wide) % (order - 1) + 1


def _through(context: CipherContext | PaddingContext, data: bytes) -> bytes:
    return context.update(data) + context.finalize()


@dataclass(frozen=True)
class Suite(ABC):
    """A suite in the service of one scheme, whose short name starts every label."""

    scheme: str
    name: ClassVar[str]
    number: ClassVar[int]
    algorithm: ClassVar[str]

    def x(self, use: str, *fields: bytes, length: int = 32) -> bytes:
        message = b"".join(len(field).to_bytes(4) + field for field in fields)
        return self._expand(message, f"{self.scheme}/{self.name}/{use}".encode(), length)

    def _expand(self, message: bytes, label: bytes, length: int) -> bytes:
        return expand_message_xmd(self.algorithm, message, label, length)

    def h(self, use: str, *fields: bytes, order: int) -> int:
        return to_scalar(self.x(use, *fields, length=WIDE), order)

    @abstractmethod
    def encrypt(self, secret: bytes, message: bytes, *salt: bytes) -> bytes:
        """Under a key from the fields `secret` and `salt`."""

    def decrypt(self, secret: bytes, body: bytes, *salt: bytes) -> bytes:
        return self.encrypt(secret, body, *salt)

    def fits(self, body: bytes) -> bool:
        """Tells whether `encrypt` can give something of this length."""
        return True


class Sha256Aes(Suite):
    name, number, algorithm = "sha256-aes", 1, "sha256"

    def encrypt(self, secret: bytes, message: bytes, *salt: bytes) -> bytes:
        cipher = Cipher(algorithms.AES(self.x("enc", secret, *salt)), modes.CTR(bytes(16)))
        return _through(cipher.encryptor(), message)


class Kmac(Suite):
    name, number = "kmac", 3

    def _expand(self, message: bytes, label: bytes, length: int) -> bytes:
        return kmacxof(b"", message, label, length)

    def encrypt(self, secret: bytes, message: bytes, *salt: bytes) -> bytes:
        return xor(message, self.x("enc", secret, *salt, length=len(message)))


class Sha1Tdes(Suite):
    name, number, algorithm = "sha1-3des", 2, "sha1"

    def _cipher(self, secret: bytes, *salt: bytes) -> Cipher[modes.CBC]:
        material = self.x("enc", secret, *salt)
        return Cipher(TripleDES(material[:24]), modes.CBC(material[24:]))

    def encrypt(self, secret: bytes, message: bytes, *salt: bytes) -> bytes:
        return _through(
            self._cipher(secret, *salt).encryptor(), _through(PKCS7(64).padder(), message)
        )

    def decrypt(self, secret: bytes, body: bytes, *salt: bytes) -> bytes:
        try:
            return _through(
                PKCS7(64).unpadder(), _through(self._cipher(secret, *salt).decryptor(), body)
            )
        except ValueError:
            raise Refusal("rejected") from None

    def fits(self, body: bytes) -> bool:
        return len(body) > 0 and len(body) % 8 == 0
