"""RSA-PSS inside RSA-OAEP, as docs/schemes/molenaar.md specifies it. A sends to B.

OpenSSL verifies and decrypts. Signing and encryption are here, as it takes no salt or seed.
"""

import os
from collections.abc import Sequence
from functools import cache
from math import factorial, gcd

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateNumbers, RSAPublicNumbers
from cryptography.hazmat.primitives.asymmetric.utils import Prehashed
from cryptography.hazmat.primitives.hashes import SHA256

from golden import Refusal, require
from golden.formats import Kind, split, take
from golden.schemes.baselines import TAG, seal, unseal
from golden.schemes.common import DIGEST, Answer, Random, Scheme, digest, sole
from golden.suites import xor

EXPONENT = 65537
SIZE, HALF = 256, 128
SMALL_PRIMES = factorial(2000)
PSS = padding.PSS(padding.MGF1(SHA256()), salt_length=DIGEST)
OAEP = padding.OAEP(padding.MGF1(SHA256()), SHA256(), label=None)


def _passes(candidate: int, base: int) -> bool:
    """Miller and Rabin's test, for a candidate that is 3 modulo 4."""
    return pow(base, candidate // 2, candidate) in (0, 1, candidate - 1)


def find_prime(random: Random, other: int = 0) -> int:
    while True:
        c = int.from_bytes(random(HALF)) | 3 << 8 * HALF - 2 | 3
        if (
            gcd(c, SMALL_PRIMES) == 1
            and _passes(c, 2)
            and all(_passes(c, int.from_bytes(random(HALF + 8))) for _ in range(5))
            and c % EXPONENT != 1
            and (c ^ other) >> 8 * (HALF - 12)
        ):
            return c


def _masked(data: bytes, seed: bytes) -> bytes:
    """RFC 8017's MGF1, applied."""
    blocks = (digest(seed + counter.to_bytes(4)) for counter in range(SIZE // DIGEST))
    return xor(data, b"".join(blocks)[: len(data)])


def pss_block(message_hash: bytes, salt: bytes) -> int:
    check = digest(bytes(8) + message_hash + salt)
    body = _masked((b"\1" + salt).rjust(SIZE - DIGEST - 1, b"\0"), check)
    return int.from_bytes(body + check + b"\xbc") % (1 << 8 * SIZE - 1)


def oaep_block(message: bytes, seed: bytes) -> int:
    body = _masked(digest(b"") + (b"\1" + message).rjust(SIZE - 2 * DIGEST - 1, b"\0"), seed)
    return int.from_bytes(_masked(seed, body) + body)


@cache
def _private_numbers(p: int, q: int) -> RSAPrivateNumbers:
    d = pow(EXPONENT, -1, (p - 1) * (q - 1))
    public = RSAPublicNumbers(EXPONENT, p * q)
    return RSAPrivateNumbers(p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public)


class Rsa(Scheme):
    def _encode(self, key: RSAPrivateNumbers) -> Answer:
        parts = (part.to_bytes(HALF) for part in (key.p, key.q, key.dmp1, key.dmq1, key.iqmp))
        n = key.public_numbers.n.to_bytes(SIZE)
        return {"sk": self.wrap(Kind.SECRET, *parts, n), "pk": self.wrap(Kind.PUBLIC, n)}

    def keygen(self, random: Random = os.urandom) -> Answer:
        p = find_prime(random)
        return self._encode(_private_numbers(p, find_prime(random, p)))

    def modulus(self, pk: bytes) -> int:
        n = int.from_bytes(split(self.unwrap(Kind.PUBLIC, pk), SIZE)[0])
        require(n % 2 and n.bit_length() == 8 * SIZE, "not_canonical")
        return n

    def secret_key(self, sk: bytes) -> tuple[RSAPrivateNumbers, bytes]:
        """The key, and its public key."""
        *parts, n = split(self.unwrap(Kind.SECRET, sk), *[HALF] * 5, SIZE)
        pk, (p, q, *_) = self.wrap(Kind.PUBLIC, n), map(int.from_bytes, parts)
        require(p * q == self.modulus(pk), "damaged_key")
        key = _private_numbers(p, q)
        require(self._encode(key)["sk"] == sk, "damaged_key")
        return key, pk

    def signcrypt(
        self, sk: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        (A, pk), n_B = self.secret_key(sk), self.modulus(sole(to))
        d = self.suite.x("digest", digest(pk), digest(to[0]), msg)
        nonces = self.suite.x("nonce", random(32), A.p.to_bytes(HALF), d, length=96)
        salt, key, seed = split(nonces, 32, 32, 32)
        signature = pow(pss_block(d, salt), A.d, A.public_numbers.n).to_bytes(SIZE)
        wrapped = pow(oaep_block(key, seed), EXPONENT, n_B).to_bytes(SIZE)
        return {"out": self.wrap(Kind.CIPHERTEXT, wrapped, seal(key, msg, signature))}

    def unsigncrypt(self, sk: bytes, from_: bytes, msg: bytes) -> Answer:
        (B, pk), A = self.secret_key(sk), RSAPublicNumbers(EXPONENT, self.modulus(from_))
        wrapped, sealed = take(self.unwrap(Kind.CIPHERTEXT, msg), SIZE)
        require(len(sealed) >= SIZE + TAG, "bad_length")
        require(int.from_bytes(wrapped) < B.public_numbers.n, "not_canonical")
        try:
            key = B.private_key(unsafe_skip_rsa_key_validation=True).decrypt(wrapped, OAEP)
            require(len(key) == 32)
            message, signature = unseal(key, sealed, SIZE)
            d = self.suite.x("digest", digest(from_), digest(pk), message)
            A.public_key().verify(signature, d, PSS, Prehashed(SHA256()))
        except (ValueError, InvalidSignature):
            raise Refusal("rejected") from None
        return {"out": message}
