"""The baseline of this host: native mcl and OpenSSL, on the inputs that the device had."""

import hashlib
import platform
import re
import ssl
import time
import timeit
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from cryptography.hazmat.backends.openssl import backend
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from mclbn256 import mclbn256 as mcl

from golden.pairings import BN254
from sealcore.bench.measure import Measurement
from sealcore.bench.results import Baseline
from sealcore.bench.rows.curves import ECDSA, der_signature
from sealcore.bench.rows.modexp import PKCS1, rsa_key
from sealcore.bench.rows.symmetric import OPENSSL
from sealcore.errors import CommandError

BATCHES, BATCH_SECONDS = 5, 0.01
MCL = f"mcl, in mclbn256 {version('mclbn256')}"
CRYPTOGRAPHY = " ".join(backend.openssl_version_text().split()[:2]) + ", through cryptography"
HASHLIB = " ".join(ssl.OPENSSL_VERSION.split()[:2]) + ", through hashlib"

mcl.disable_memoization()  # or a repeated pairing would reuse its lines


class Work(NamedTuple):
    """Only `run` is timed. `encode` gives its result as the start of the device's `out`."""

    run: Callable[[], Any]
    library: str
    note: str = ""
    encode: Callable[[Any], bytes] = lambda out: out or b""


def _to_mcl(kind: Any, data: bytes) -> Any:
    numbers = data.hex(" ", BN254.width)
    return kind().fromstr((f"1 {numbers}" if kind in (mcl.G1, mcl.G2) else numbers).encode())


def _from_mcl(element: Any) -> bytes:
    numbers = element.tostr().split()[not isinstance(element, mcl.GT) :]
    return b"".join(int(number, 16).to_bytes(BN254.width) for number in numbers)


def _mcl_multiple(kind: Any, scalar: bytes, point: bytes) -> Work:
    function = kind.pow if kind is mcl.GT else kind.mul
    run = partial(function, _to_mcl(kind, point), _to_mcl(mcl.Fr, scalar))
    note = "not in constant time" + ("" if kind is mcl.GT else "; the result stays projective")
    return Work(run, MCL, note, _from_mcl)


def _mcl_pairing(pairs: bytes) -> Work:
    p, q = _to_mcl(mcl.G1, pairs[:64]), _to_mcl(mcl.G2, pairs[64:])
    return Work(partial(p.pairing, q), MCL, "no checks on the points", _from_mcl)


def _x25519(scalar: bytes, point: bytes) -> Work:
    key = x25519.X25519PrivateKey.from_private_bytes(scalar)
    peer = x25519.X25519PublicKey.from_public_bytes(point)
    return Work(partial(key.exchange, peer), CRYPTOGRAPHY)


def _p256_key(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\4" + point)


def _p256_mul(scalar: bytes, point: bytes) -> Work:
    key = ec.derive_private_key(int.from_bytes(scalar), ec.SECP256R1())
    return Work(partial(key.exchange, ec.ECDH(), _p256_key(point)), CRYPTOGRAPHY, "ECDH: only x")


def _ecdsa_verify(pk: bytes, digest: bytes, sig: bytes) -> Work:
    return Work(partial(_p256_key(pk).verify, der_signature(sig), digest, ECDSA), CRYPTOGRAPHY)


def _rsa_signature(base: bytes, p: bytes, q: bytes, **_: bytes) -> Work:
    key = rsa_key(int.from_bytes(p), int.from_bytes(q))
    run = partial(key.sign, base[-hashlib.sha256().digest_size :], *PKCS1)
    return Work(run, CRYPTOGRAPHY, "an RSA signature, with blinding")


def _symmetric(op: str, **arguments: Any) -> Work:
    return Work(partial(OPENSSL[op], **arguments), HASHLIB if "sha" in op else CRYPTOGRAPHY)


WORK: dict[str, Callable[..., Work]] = {
    "bn254.pairing": _mcl_pairing,
    "bn254.g1_mul": partial(_mcl_multiple, mcl.G1),
    "bn254.g2_mul": partial(_mcl_multiple, mcl.G2),
    "bn254.gt_pow": partial(_mcl_multiple, mcl.GT),
    "x25519": _x25519,
    "p256.mul": _p256_mul,
    "p256.ecdsa_verify": _ecdsa_verify,
    "modexp_crt_2048": _rsa_signature,
    # Shorter messages would time Python, and not OpenSSL.
    **{f"{op.replace('aes', 'aes256')}_16k": partial(_symmetric, op) for op in OPENSSL},
}


@cache
def _processor() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return named[1] if named else platform.machine()


def measure(measured: Measurement) -> Baseline:
    """The best of several batches, in this thread's own time."""
    name = measured.result["operation"]
    work = WORK[name](**measured.arguments)
    if not measured.outputs["out"].startswith(work.encode(work.run())):
        raise CommandError("wrong_result", f"{name}: {work.library} gives another result")
    timer = timeit.Timer(work.run, timer=time.thread_time)
    calls = 1 + int(BATCH_SECONDS / max(timer.timeit(1), 1e-6))
    us = round(min(timer.repeat(BATCHES, calls)) / calls * 1e6, 3)
    return Baseline(us=us, cycles=None, library=work.library, platform=_processor(), note=work.note)
