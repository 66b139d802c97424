"""Hashes and ciphers."""

from sealcore.schema import MAX_MESSAGE, Bytes, Command, Number, Output, Shared, exactly, up_to

MESSAGE = Bytes("msg", "the message", up_to(MAX_MESSAGE))
AES_KEY = Bytes("key", "an AES key", range(16, 33, 8))
TDES_KEY = Bytes("key", "three DES keys", exactly(24))
LENGTH = Number("len", "how many bytes to answer", up_to(MAX_MESSAGE))
CUSTOM = Bytes("custom", "the customisation string", up_to(MAX_MESSAGE), optional=True)
KEY = Bytes("key", "the key", up_to(MAX_MESSAGE))
GCM = (
    AES_KEY,
    Bytes("iv", "a nonce, which must not encrypt twice with one key", exactly(12)),
    Bytes("aad", "associated data", up_to(MAX_MESSAGE), optional=True),
)
SEALED = "the ciphertext, then the 16-byte tag"


def digest(name: str, about: str, *key: Bytes) -> Command:
    return Command(name, about, (*key, MESSAGE), (Output("out", "the digest"),))


def keccak(title: str, *arguments: Bytes | Number) -> Command:
    name = title.lower().replace("-", "_")
    kind = f"(const sc_keccak_kind){{SC_{name.removeprefix('c').upper()}}}"
    handler = Shared("keccak", "sc_keccak_kind", kind)
    return Command(name, f"{title}.", arguments, (Output("out", "the output"),), handler)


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
    digest("hmac_sha256", "HMAC with SHA-256.", KEY),
    *(keccak(f"SHA3-{bits}", MESSAGE) for bits in (224, 256, 384, 512)),
    *(
        keccak(f"{title}{bits}", *arguments, LENGTH)
        for title, arguments in (
            ("SHAKE", [MESSAGE]),
            ("cSHAKE", [MESSAGE, CUSTOM]),
            ("KMAC", [KEY, MESSAGE, CUSTOM]),
            ("KMACXOF", [KEY, MESSAGE, CUSTOM]),
        )
        for bits in (128, 256)
    ),
    Command(
        "aes_ctr",
        "AES-CTR, which both encrypts and decrypts.",
        (AES_KEY, Bytes("iv", "a big-endian counter", exactly(16)), MESSAGE),
        (Output("out", "the message xor the key stream"),),
    ),
    *cbc("aes", "AES", AES_KEY, 16),
    Command("aes_gcm_encrypt", "AES-GCM encryption.", (*GCM, MESSAGE), (Output("out", SEALED),)),
    Command(
        "aes_gcm_decrypt",
        "AES-GCM decryption.",
        (*GCM, Bytes("msg", SEALED, range(16, MAX_MESSAGE + 17))),
        (Output("out", "the plaintext, only if the tag matches"),),
    ),
    *cbc("tdes", "3DES", TDES_KEY, 8),
)
