"""Group signcryption (Ricci, Dzurenda, Hajny and Malina), as docs/groupsc.md specifies it.

Keys, ids, ciphertexts and evidence are the bytes that the product exchanges. `random(n)` gives n
random bytes. The group's public key decides the curve.
Capital letters are points, and `A1` is the manual's A'.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from golden import Refusal
from golden.formats import HEADER_SIZE, Format, Kind, split, take
from golden.groups import PAIRINGS, Pairing, curve_of
from golden.pairings import Point, encode_scalar
from golden.suites import WIDE, Sha1Tdes, Sha256Aes, Suite, to_scalar, xor

SHA256_AES, SHA1_3DES = SUITES = Sha256Aes("gsc"), Sha1Tdes("gsc")
MAX_RECEIVERS = 1024
TAG, KEY, SCALAR = 16, 32, 32
LONGEST_ADDRESS = HEADER_SIZE + PAIRINGS["bls12_381"].G1.size

Random = Callable[[int], bytes]


def format_on(curve: str) -> Format:
    return Format(scheme=1, curve=PAIRINGS[curve].number)


def _unwrap(kind: Kind, data: bytes, curve: str, suite: int = 0) -> tuple[Pairing, bytes]:
    """An object's groups and fields. It must be on `curve`, unless that is empty."""
    curve = curve or curve_of(data)
    return PAIRINGS[curve], format_on(curve).unwrap(kind, data, suite)


@dataclass(frozen=True)
class Ciphertext:
    R: Point
    A1: Point
    B: Point
    slots: tuple[bytes, ...]
    c: bytes
    e: int = 0
    s_r: int = 0
    s_id: int = 0

    def encode(self, suite: Suite = SHA256_AES) -> bytes:
        return format_on(self.R.curve.name).wrap(
            Kind.CIPHERTEXT,
            (len(self.slots) or 1).to_bytes(4),
            *(point.encode() for point in (self.R, self.A1, self.B)),
            *map(encode_scalar, (self.e, self.s_r, self.s_id)),
            *self.slots,
            self.c,
            suite=suite.number,
        )

    @classmethod
    def decode(cls, data: bytes, suite: Suite = SHA256_AES, curve: str = "") -> Self:
        on, data = _unwrap(Kind.CIPHERTEXT, data, curve, suite.number)
        count, *fields, rest = take(data, 4, *[on.G1.size] * 3, *[SCALAR] * 3)
        receivers = int.from_bytes(count)
        _check_receivers(receivers)
        *slots, c = take(rest, *[TAG + KEY] * (receivers if receivers > 1 else 0))
        if not suite.fits(c):
            raise Refusal("bad_length")
        R, A1, B = map(on.G1.decode, fields[:3])
        return cls(R, A1, B, tuple(slots), c, *map(on.G1.decode_scalar, fields[3:]))


def _check_receivers(count: int) -> None:
    if not 1 <= count <= MAX_RECEIVERS:
        raise Refusal("receiver_count")


def group_key(authority: bytes) -> Point:
    on, W = _unwrap(Kind.AUTHORITY_PUBLIC, authority, "")
    return on.G2.decode(W)


def manager_key(authority: bytes, sk: bytes) -> int:
    W = group_key(authority)
    on, field = _unwrap(Kind.AUTHORITY_SECRET, sk, W.curve.name)
    x = on.curve.decode_scalar(field)
    if x * on.G2.G != W:
        raise Refusal("wrong_group")
    return x


def _secret_key(kind: Kind, sk: bytes, curve: str) -> tuple[int, Point]:
    on, fields = _unwrap(kind, sk, curve)
    k, P = split(fields, SCALAR, on.G1.size)
    return on.G1.decode_scalar(k), on.G1.decode(P)


def member_key(authority: bytes, sk: bytes) -> tuple[int, Point]:
    W = group_key(authority)
    id_, A = _secret_key(Kind.MEMBER, sk, W.curve.name)
    if W.curve.pairing((A, W + id_ * W.generator())) != W.curve.GT.generator():
        raise Refusal("wrong_group")
    return id_, A


def address(pk: bytes, curve: str = "") -> Point:
    on, D = _unwrap(Kind.PUBLIC, pk, curve)
    return on.G1.decode(D)


def receiver_key(sk: bytes, curve: str = "") -> tuple[int, Point]:
    d, D = _secret_key(Kind.SECRET, sk, curve)
    if d * D.generator() != D:
        raise Refusal("damaged_key")
    return d, D


def setup(random: Random = os.urandom, curve: str = "bn254") -> tuple[bytes, bytes]:
    """The manager's secret key, and the group's public key."""
    G2, wrap = PAIRINGS[curve].G2, format_on(curve).wrap
    x = G2.reduce(random(WIDE))
    W = (x * G2.G).encode()
    return wrap(Kind.AUTHORITY_SECRET, encode_scalar(x)), wrap(Kind.AUTHORITY_PUBLIC, W)


def keygen(random: Random = os.urandom, curve: str = "bn254") -> tuple[bytes, bytes]:
    """A receiver's secret and public keys."""
    G1, wrap = PAIRINGS[curve].G1, format_on(curve).wrap
    d = G1.reduce(random(WIDE))
    D = (d * G1.G).encode()
    return wrap(Kind.SECRET, encode_scalar(d), D), wrap(Kind.PUBLIC, D)


def join(authority: bytes, sk: bytes, random: Random = os.urandom) -> tuple[bytes, bytes]:
    """A new member's secret key and id."""
    x, curve = manager_key(authority, sk), curve_of(authority)
    G1 = PAIRINGS[curve].G1
    id_ = G1.reduce(random(WIDE))
    if (x + id_) % G1.order == 0:
        raise Refusal("identity")
    A = G1.invert(x + id_) * G1.G
    return format_on(curve).wrap(Kind.MEMBER, encode_scalar(id_), A.encode()), encode_scalar(id_)


def sole_key(suite: Suite, J: Point, R: Point, D: Point) -> bytes:
    return suite.x("key", J.encode(), R.encode(), D.encode())


def slot_mask(suite: Suite, J: Point, R: Point, D: Point) -> list[bytes]:
    """The tag and the pad of a receiver's slot."""
    return split(suite.x("slot", J.encode(), R.encode(), D.encode(), length=TAG + KEY), TAG, KEY)


def challenge(
    suite: Suite, authority: bytes, sent: Ciphertext, T1: Point, T2: Point, K: bytes
) -> int:
    group = hashlib.sha256(authority).digest()
    points = (point.encode() for point in (sent.R, sent.A1, sent.B, T1, T2))
    bind = suite.x("bind", K)
    return suite.h("chal", group, *points, bind, b"".join(sent.slots), sent.c, order=T1.curve.order)


def signcrypt(
    authority: bytes,
    sk: bytes,
    to: Sequence[bytes],
    message: bytes,
    suite: Suite = SHA256_AES,
    random: Random = os.urandom,
) -> bytes:
    id_, A = member_key(authority, sk)
    G, q = A.generator(), A.curve.order
    Ds = [address(pk, A.curve.name) for pk in to]
    _check_receivers(len(Ds))
    if len(set(Ds)) < len(Ds):
        raise Refusal("duplicate")

    sizes = WIDE, WIDE, WIDE, KEY if len(Ds) > 1 else 0
    listed = b"".join(pk.ljust(LONGEST_ADDRESS, b"\0") for pk in to)
    inputs = hashlib.sha256(authority).digest(), listed, message
    stream = suite.x("nonce", random(32), encode_scalar(id_), *inputs, length=sum(sizes))
    *wide, K = split(stream, *sizes)
    r, a, b = (to_scalar(part, q) for part in wide)

    R, A1 = r * G, r * A
    if len(Ds) == 1:
        K, slots = sole_key(suite, r * Ds[0], R, Ds[0]), []
    else:
        masks = (slot_mask(suite, r * D, R, D) for D in Ds)
        slots = sorted(tag + xor(K, pad) for tag, pad in masks)
    sent = Ciphertext(R, A1, -id_ * A1, tuple(slots), suite.encrypt(K, message))
    e = challenge(suite, authority, sent, a * G, b * A1, K)
    return replace(sent, e=e, s_r=(a - e * r) % q, s_id=(b + e * id_) % q).encode(suite)


def _check_credential(W: Point, sent: Ciphertext) -> None:
    if W.curve.pairing((sent.B + sent.R, W.generator())) != W.curve.pairing((sent.A1, W)):
        raise Refusal("wrong_group")


def _check_proof(suite: Suite, authority: bytes, sent: Ciphertext, K: bytes) -> None:
    T1 = sent.s_r * sent.R.generator() + sent.e * sent.R
    T2 = sent.s_id * sent.A1 + sent.e * sent.B
    if challenge(suite, authority, sent, T1, T2, K) != sent.e:
        raise Refusal("rejected")


def _senders(sent: Ciphertext, ids: Sequence[int]) -> list[int]:
    return [id_ for id_ in ids if -id_ * sent.A1 == sent.B]


def unsigncrypt(
    authority: bytes,
    sk: bytes,
    ciphertext: bytes,
    revoked: Sequence[bytes] = (),
    suite: Suite = SHA256_AES,
) -> tuple[bytes, bytes]:
    """The message, and the evidence that lets the manager trace it."""
    W, curve = group_key(authority), curve_of(authority)
    (d, D), ids = receiver_key(sk, curve), list(map(W.curve.decode_scalar, revoked))
    sent = Ciphertext.decode(ciphertext, suite, curve)
    _check_credential(W, sent)
    if _senders(sent, ids):
        raise Refusal("revoked")

    if sent.slots:
        tag, pad = slot_mask(suite, d * sent.R, sent.R, D)
        mine = [slot[TAG:] for slot in sent.slots if slot[:TAG] == tag]
        if not mine:
            raise Refusal("rejected")
        K = xor(mine[-1], pad)
    else:
        K = sole_key(suite, d * sent.R, sent.R, D)
    _check_proof(suite, authority, sent, K)
    return suite.decrypt(K, sent.c), format_on(curve).wrap(Kind.EVIDENCE, K, suite=suite.number)


def trace(authority: bytes, ciphertext: bytes, evidence: bytes, members: Sequence[bytes]) -> bytes:
    """The sender's id."""
    W, curve = group_key(authority), curve_of(authority)
    ids = list(map(W.curve.decode_scalar, members))
    named = evidence[HEADER_SIZE - 1 : HEADER_SIZE] == bytes([SHA1_3DES.number])
    suite = SHA1_3DES if named else SHA256_AES
    (K,) = split(format_on(curve).unwrap(Kind.EVIDENCE, evidence, suite.number), KEY)
    sent = Ciphertext.decode(ciphertext, suite, curve)
    _check_credential(W, sent)
    _check_proof(suite, authority, sent, K)
    if not (senders := _senders(sent, ids)):
        raise Refusal("unknown_sender")
    return encode_scalar(senders[0])
