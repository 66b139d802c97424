"""Hashes, ciphers and random bytes, against OpenSSL and pycryptodome."""

import hashlib
import hmac
from functools import partial

from Crypto.Hash import cSHAKE128, cSHAKE256
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from golden import Refusal
from sim.e2e.test_keccak import kmac
from sim.soak.operation import Operation, any_message
from sim.symmetric import MODES, reference


def digest(name, msg):
    return hashlib.new(name, msg).digest()


def crypt(cipher, mode, key, iv, msg):
    return reference(cipher, mode, key, iv, msg)


def keccak(bits, cshake):
    def customised(msg, len, custom=b""):
        return cshake.new(msg, custom).read(len)

    def keyed(key, msg, len, custom=b"", *, extendable):
        return kmac(bits, key, msg, custom, len, extendable)

    yield Operation(f"shake{bits}", customised)
    yield Operation(f"cshake{bits}", customised)
    yield Operation(f"kmac{bits}", partial(keyed, extendable=False))
    yield Operation(f"kmacxof{bits}", partial(keyed, extendable=True))


def seal(key, iv, msg, aad=b""):
    return AESGCM(key).encrypt(iv, msg, aad)


def unseal(key, iv, msg, aad=b""):
    try:
        return AESGCM(key).decrypt(iv, msg, aad)
    except InvalidTag:
        raise Refusal("bad_tag") from None


def sealed(random):
    key, iv = random.randbytes(random.choice([16, 24, 32])), random.randbytes(12)
    given = {"key": key, "iv": iv, "aad": any_message(random)}
    return given | {"msg": seal(**given, msg=any_message(random))}


HASHES = "sha1", "sha256", "sha3_224", "sha3_256", "sha3_384", "sha3_512"
OPERATIONS = [
    *(Operation(name, partial(digest, name)) for name in HASHES),
    Operation("hmac_sha256", lambda key, msg: hmac.digest(key, msg, "sha256")),
    *keccak(128, cSHAKE128),
    *keccak(256, cSHAKE256),
    *(Operation(f"{cipher}_{mode}", partial(crypt, cipher, mode)) for cipher, mode in MODES),
    Operation("aes_gcm_encrypt", seal),
    Operation("aes_gcm_decrypt", unseal, draw=sealed),
    Operation("random", lambda len, random: random(len)),
]
