"""The same SoC without the co-processor: the programs of sw/firmware/software, in simulation."""

import hashlib
import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils, x25519
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from golden import p256
from golden.pairings import BN254, Element
from sealcore.errors import LinkError
from sealcore.simulator import SIMULATOR, require_built
from sealcore.workspace import BUILD, MAKE_SETTINGS, ROOT

CACHE = BUILD / "software" / "results"
MESSAGE_SIZE = 16384
REQUEST = struct.Struct("<II")  # the sizes of the input, which follows, and of the result
TIMING = struct.Struct("<II")  # cycles and MHz; the result and the library's name follow

Case = tuple[bytes, bytes]
"""An operation's input and its right result."""


@dataclass(frozen=True)
class Baseline:
    cycles: int
    """Of the CPU."""
    us: float
    library: str
    note: str
    """Where the work differs from the co-processor's."""


@dataclass(frozen=True)
class Operation:
    library: str
    case: Callable[[Random], Case]
    note: str = ""


def _x25519(random: Random) -> Case:
    scalar = (2**254 + 8 * random.getrandbits(251)).to_bytes(32, "little")
    point = x25519.X25519PrivateKey.from_private_bytes(random.randbytes(32)).public_key()
    shared = x25519.X25519PrivateKey.from_private_bytes(scalar).exchange(point)
    return scalar + point.public_bytes_raw(), shared


def _p256_mul(random: Random) -> Case:
    k, point = random.randrange(p256.ORDER), random.randrange(p256.ORDER) * p256.G
    return k.to_bytes(32) + point.encode(), (k * point).encode()


def _p256_ecdsa_verify(random: Random) -> Case:
    key, digest = random.randrange(p256.ORDER), random.randbytes(32)
    ecdsa = ec.ECDSA(utils.Prehashed(hashes.SHA256()), deterministic_signing=True)
    signature = ec.derive_private_key(key, ec.SECP256R1()).sign(digest, ecdsa)
    r, s = utils.decode_dss_signature(signature)
    return (key * p256.G).encode() + r.to_bytes(32) + s.to_bytes(32) + digest, b"\1"


def _hash(name: str, random: Random) -> Case:
    message = random.randbytes(MESSAGE_SIZE)
    return message, hashlib.new(name, message).digest()


def _aes256_ctr(random: Random) -> Case:
    key, counter, message = map(random.randbytes, (32, 16, MESSAGE_SIZE))
    cipher = Cipher(algorithms.AES256(key), modes.CTR(counter)).encryptor()
    return key + counter + message, cipher.update(message)


def _pairing(random: Random) -> Case:
    def encode(*elements: Element) -> bytes:
        return b"".join(x.to_bytes(32, "little") for each in elements for x in each.coordinates)

    p = random.randrange(BN254.order) * BN254.G1.generator()
    q = random.randrange(BN254.order) * BN254.G2.generator()
    return encode(p, q), encode(BN254.pairing((p, q)))


OPERATIONS = {
    "bn254.pairing": Operation("mcl", _pairing, "checks neither point; not constant-time"),
    "x25519": Operation("wolfssl", _x25519),
    "p256.mul": Operation("wolfssl", _p256_mul),
    "p256.ecdsa_verify": Operation("wolfssl", _p256_ecdsa_verify, "not constant-time"),
    "sha1_16k": Operation("wolfssl", partial(_hash, "sha1")),
    "sha256_16k": Operation("wolfssl", partial(_hash, "sha256")),
    "aes256_ctr_16k": Operation("ring", _aes256_ctr, "counts in 32 bits"),
}


def measure(name: str) -> Baseline:
    """Builds and runs one of `OPERATIONS`, unless it has run before, and checks its result.

    The input is fixed so that the run can be cached. Any failure is a `LinkError`.
    """
    operation = OPERATIONS[name]
    given, expected = operation.case(Random(name))
    request = REQUEST.pack(len(given), len(expected)) + given
    program = _build(operation.library, name)

    # The image stands for the library, its settings and the compiler; the simulator for the SoC.
    key = hashlib.sha256(program.read_bytes() + SIMULATOR.read_bytes() + request).hexdigest()
    cached = CACHE / f"{name}-{key[:16]}"
    answer = cached.read_bytes() if cached.exists() else b""
    if not answer.startswith(expected, TIMING.size):
        answer = _run(f"run {name} in software", [SIMULATOR, program], request)
        if not answer.startswith(expected, TIMING.size):
            raise LinkError(f"{operation.library} gave a wrong result for {name}")
        CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(answer)
    library = answer[TIMING.size + len(expected) :].decode()
    cycles, mhz = TIMING.unpack_from(answer)
    return Baseline(cycles, cycles / mhz, library, operation.note)


def _build(library: str, name: str) -> Path:
    require_built(SIMULATOR)
    program = BUILD / "software" / library / f"{name.replace('.', '_')}.bin"
    target = program.relative_to(ROOT)
    _run(f"fetch and build {library} for {name}", ["make", *MAKE_SETTINGS, target])
    return program


def _run(purpose: str, command: list[str | Path], given: bytes = b"") -> bytes:
    process = subprocess.run(command, cwd=ROOT, input=given, capture_output=True)
    if process.returncode:
        cause = process.stderr.decode(errors="replace").strip()
        raise LinkError(f"cannot {purpose}: {cause or f'exit status {process.returncode}'}")
    return process.stdout
