"""Hashes and ciphers, checked against OpenSSL and pycryptodome."""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from functools import partial

from Crypto.Hash import KMAC128, KMAC256, cSHAKE128, cSHAKE256
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.ciphers.modes import CBC, CTR

from golden.suites import kmacxof
from sealcore.bench.row import LONG_ENDS, SIZES, Inputs, Row, Trial, gives
from sealcore.schema import Bytes
from sealcore.table import COMMANDS

OUTPUT_SIZE = 32
LONGEST_KEY = 32
WITH_EVERY_SIZE = "sha256", "sha3_256", "aes_ctr", "aes_gcm_encrypt"
AS_ON_THE_CARD = {"sha1": 65, "tdes_cbc_encrypt": 24}


def _digest(name: str, msg: bytes) -> bytes:
    return hashlib.new(name, msg).digest()


OPENSSL: dict[str, Callable[..., bytes]] = {
    **{
        name: partial(_digest, name)
        for name in ("sha1", "sha256", "sha3_224", "sha3_256", "sha3_384", "sha3_512")
    },
    "hmac_sha256": lambda key, msg: hmac.digest(key, msg, "sha256"),
    "shake128": lambda msg, len: hashlib.shake_128(msg).digest(len),
    "shake256": lambda msg, len: hashlib.shake_256(msg).digest(len),
    "aes_ctr": lambda key, iv, msg: Cipher(AES(key), CTR(iv)).encryptor().update(msg),
    "aes_cbc_encrypt": lambda key, iv, msg: Cipher(AES(key), CBC(iv)).encryptor().update(msg),
    "aes_cbc_decrypt": lambda key, iv, msg: Cipher(AES(key), CBC(iv)).decryptor().update(msg),
    "aes_gcm_encrypt": lambda key, iv, msg: AESGCM(key).encrypt(iv, msg, None),
    "aes_gcm_decrypt": lambda key, iv, msg: AESGCM(key).decrypt(iv, msg, None),
    "tdes_cbc_encrypt": lambda key, iv, msg: (
        Cipher(TripleDES(key), CBC(iv)).encryptor().update(msg)
    ),
    "tdes_cbc_decrypt": lambda key, iv, msg: (
        Cipher(TripleDES(key), CBC(iv)).decryptor().update(msg)
    ),
}
REFERENCES: dict[str, Callable[..., bytes]] = OPENSSL | {
    "cshake128": lambda msg, custom, len: cSHAKE128.new(msg, custom).read(len),
    "cshake256": lambda msg, custom, len: cSHAKE256.new(msg, custom).read(len),
    "kmac128": lambda msg, len, **given: KMAC128.new(data=msg, mac_len=len, **given).digest(),
    "kmac256": lambda msg, len, **given: KMAC256.new(data=msg, mac_len=len, **given).digest(),
    "kmacxof128": lambda key, msg, custom, len: kmacxof(key, msg, custom, len, 128),
    "kmacxof256": lambda key, msg, custom, len: kmacxof(key, msg, custom, len, 256),
}


def _trial(op: str, size: int, inputs: Inputs) -> Trial:
    arguments: dict[str, bytes | int] = {
        argument.name: inputs.randbytes(min(argument.sizes[-1], LONGEST_KEY))
        if isinstance(argument, Bytes)
        else OUTPUT_SIZE
        for argument in COMMANDS[op].arguments
        if argument.name != "aad"
    }
    arguments["msg"] = inputs.randbytes(size)
    if op == "aes_gcm_decrypt":
        arguments["msg"] = REFERENCES["aes_gcm_encrypt"](**arguments)
    return gives(REFERENCES[op](**arguments), **arguments)


def rows() -> Iterator[Row]:
    for op in REFERENCES:
        sizes = {end: SIZES[end] for end in (SIZES if op in WITH_EVERY_SIZE else ("", "_16k"))}
        if size := AS_ON_THE_CARD.get(op):
            sizes[f"_{size}"] = size
        for end, size in sorted(sizes.items(), key=lambda item: item[1]):
            name = op.replace("aes", "aes256") + end
            yield Row(name, op, partial(_trial, op, size), is_long=end in LONG_ENDS)
