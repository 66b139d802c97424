"""Hashes and ciphers."""

from sealcore.schema import MAX_MESSAGE, Bytes, Command, Output, exactly, up_to

MESSAGE = Bytes("msg", "the message", up_to(MAX_MESSAGE))
AES_KEY = Bytes("key", "an AES key", range(16, 33, 8))
TDES_KEY = Bytes("key", "three DES keys", exactly(24))


def digest(name: str, about: str, *key: Bytes) -> Command:
    return Command(name, about, (*key, MESSAGE), (Output("out", "the digest"),))


def cbc(name: str, cipher: str, key: Bytes, block_size: int) -> tuple[Command, ...]:
    arguments = (
        key,
        Bytes("iv", "the initialisation vector", exactly(block_size)),
        Bytes("msg", "whole blocks", up_to(MAX_MESSAGE, block_size)),
    )
    return tuple(
        Command(
            f"{name}_cbc_{direction}",
            f"{cipher}-CBC {direction}ion, without padding.",
            arguments,
            (Output("out", result),),
        )
        for direction, result in (("encrypt", "the ciphertext"), ("decrypt", "the plaintext"))
    )


COMMANDS = (
    digest("sha1", "SHA-1."),
    digest("sha256", "SHA-256."),
    digest("hmac_sha256", "HMAC with SHA-256.", Bytes("key", "the key", up_to(MAX_MESSAGE))),
    Command(
        "aes_ctr",
        "AES-CTR, which both encrypts and decrypts.",
        (AES_KEY, Bytes("iv", "a big-endian counter", exactly(16)), MESSAGE),
        (Output("out", "the message xor the key stream"),),
    ),
    *cbc("aes", "AES", AES_KEY, 16),
    *cbc("tdes", "3DES", TDES_KEY, 8),
)
