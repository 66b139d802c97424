"""The suites: what a scheme's X, H and cipher are made of."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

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
        label = f"{self.scheme}/{self.name}/{use}".encode()
        return expand_message_xmd(self.algorithm, message, label, length)

    def h(self, use: str, *fields: bytes, order: int) -> int:
        return to_scalar(self.x(use, *fields, length=WIDE), order)

    @abstractmethod
    def encrypt(self, secret: bytes, message: bytes) -> bytes: ...

    @abstractmethod
    def decrypt(self, secret: bytes, body: bytes) -> bytes: ...

    @abstractmethod
    def fits(self, body: bytes) -> bool:
        """Tells whether `encrypt` can give something of this length."""


class Sha256Aes(Suite):
    name, number, algorithm = "sha256-aes", 1, "sha256"

    def encrypt(self, secret: bytes, message: bytes) -> bytes:
        cipher = Cipher(algorithms.AES(self.x("enc", secret)), modes.CTR(bytes(16)))
        return _through(cipher.encryptor(), message)

    def decrypt(self, secret: bytes, body: bytes) -> bytes:
        return self.encrypt(secret, body)

    def fits(self, body: bytes) -> bool:
        return True


class Sha1Tdes(Suite):
    name, number, algorithm = "sha1-3des", 2, "sha1"

    def _cipher(self, secret: bytes) -> Cipher[modes.CBC]:
        material = self.x("enc", secret)
        return Cipher(TripleDES(material[:24]), modes.CBC(material[24:]))

    def encrypt(self, secret: bytes, message: bytes) -> bytes:
        return _through(self._cipher(secret).encryptor(), _through(PKCS7(64).padder(), message))

    def decrypt(self, secret: bytes, body: bytes) -> bytes:
        try:
            return _through(PKCS7(64).unpadder(), _through(self._cipher(secret).decryptor(), body))
        except ValueError:
            raise Refusal("rejected") from None

    def fits(self, body: bytes) -> bool:
        return len(body) > 0 and len(body) % 8 == 0
