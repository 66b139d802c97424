"""Group signcryption (Ricci, Dzurenda, Hajny and Malina), as docs/groupsc.md specifies it.

Keys, ids, ciphertexts and evidence are the bytes that the product exchanges. `random(n)` gives n
random bytes. Capital letters are points, and `A1` is the manual's A'.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from golden import Refusal
from golden.bn254 import G1, G2, ORDER, Point, decode_scalar, encode_scalar, pairing
from golden.formats import HEADER_SIZE, Format, Kind, split
from golden.suites import WIDE, Sha1Tdes, Sha256Aes, Suite, to_scalar, xor

FORMAT = Format(scheme=1, curve=1)
SHA256_AES, SHA1_3DES = SUITES = Sha256Aes("gsc"), Sha1Tdes("gsc")
MAX_RECEIVERS = 1024
TAG, KEY = 16, 32
G = G1.generator()

Random = Callable[[int], bytes]
AnyPoint = TypeVar("AnyPoint", bound=Point)


@dataclass(frozen=True)
class Ciphertext:
    R: G1
    A1: G1
    B: G1
    slots: tuple[bytes, ...]
    c: bytes
    e: int = 0
    s_r: int = 0
    s_id: int = 0

    def encode(self, suite: Suite = SHA256_AES) -> bytes:
        return FORMAT.wrap(
            Kind.CIPHERTEXT,
            (len(self.slots) or 1).to_bytes(4),
            *(point.encode() for point in (self.R, self.A1, self.B)),
            *map(encode_scalar, (self.e, self.s_r, self.s_id)),
            *self.slots,
            self.c,
            suite=suite.number,
        )

    @classmethod
    def decode(cls, data: bytes, suite: Suite = SHA256_AES) -> Self:
        data = FORMAT.unwrap(Kind.CIPHERTEXT, data, suite.number)
        count, *fields = split(data[:292], 4, 64, 64, 64, 32, 32, 32)
        receivers = int.from_bytes(count)
        _check_receivers(receivers)
        sizes = [TAG + KEY] * (receivers if receivers > 1 else 0)
        slots = split(data[292 : 292 + sum(sizes)], *sizes)
        c = data[292 + sum(sizes) :]
        if not suite.fits(c):
            raise Refusal("bad_length")
        R, A1, B = (_point(G1, field) for field in fields[:3])
        return cls(R, A1, B, tuple(slots), c, *map(decode_scalar, fields[3:]))


def _check_receivers(count: int) -> None:
    if not 1 <= count <= MAX_RECEIVERS:
        raise Refusal("receiver_count")


def _point(group: type[AnyPoint], data: bytes) -> AnyPoint:
    point = group.decode(data)
    if not point:
        raise Refusal("identity")
    return point


def group_key(authority: bytes) -> G2:
    return _point(G2, FORMAT.unwrap(Kind.AUTHORITY_PUBLIC, authority))


def manager_key(authority: bytes, sk: bytes) -> int:
    W, x = group_key(authority), decode_scalar(FORMAT.unwrap(Kind.AUTHORITY_SECRET, sk))
    if x * G2.generator() != W:
        raise Refusal("wrong_group")
    return x


def member_key(authority: bytes, sk: bytes) -> tuple[int, G1]:
    W = group_key(authority)
    id_field, A_field = split(FORMAT.unwrap(Kind.MEMBER, sk), 32, 64)
    id_, A = decode_scalar(id_field), _point(G1, A_field)
    if pairing((A, W + id_ * G2.generator())) != pairing((G, G2.generator())):
        raise Refusal("wrong_group")
    return id_, A


def address(pk: bytes) -> G1:
    return _point(G1, FORMAT.unwrap(Kind.PUBLIC, pk))


def receiver_key(sk: bytes) -> tuple[int, G1]:
    d_field, D_field = split(FORMAT.unwrap(Kind.SECRET, sk), 32, 64)
    d, D = decode_scalar(d_field), _point(G1, D_field)
    if d * G != D:
        raise Refusal("damaged_key")
    return d, D


def setup(random: Random = os.urandom) -> tuple[bytes, bytes]:
    """The manager's secret key, and the group's public key."""
    x = to_scalar(random(WIDE), ORDER)
    W = x * G2.generator()
    return (
        FORMAT.wrap(Kind.AUTHORITY_SECRET, encode_scalar(x)),
        FORMAT.wrap(Kind.AUTHORITY_PUBLIC, W.encode()),
    )


def keygen(random: Random = os.urandom) -> tuple[bytes, bytes]:
    """A receiver's secret and public keys."""
    d = to_scalar(random(WIDE), ORDER)
    D = (d * G).encode()
    return FORMAT.wrap(Kind.SECRET, encode_scalar(d), D), FORMAT.wrap(Kind.PUBLIC, D)


def join(authority: bytes, sk: bytes, random: Random = os.urandom) -> tuple[bytes, bytes]:
    """A new member's secret key and id."""
    x = manager_key(authority, sk)
    while (x + (id_ := to_scalar(random(WIDE), ORDER))) % ORDER == 0:
        pass
    A = pow(x + id_, -1, ORDER) * G
    return FORMAT.wrap(Kind.MEMBER, encode_scalar(id_), A.encode()), encode_scalar(id_)


def sole_key(suite: Suite, J: G1, R: G1, D: G1) -> bytes:
    return suite.x("key", J.encode(), R.encode(), D.encode())


def slot_mask(suite: Suite, J: G1, R: G1, D: G1) -> list[bytes]:
    """The tag and the pad of a receiver's slot."""
    return split(suite.x("slot", J.encode(), R.encode(), D.encode(), length=TAG + KEY), TAG, KEY)


def challenge(suite: Suite, authority: bytes, sent: Ciphertext, T1: G1, T2: G1, K: bytes) -> int:
    group = hashlib.sha256(authority).digest()
    points = (point.encode() for point in (sent.R, sent.A1, sent.B, T1, T2))
    bind = suite.x("bind", K)
    return suite.h("chal", group, *points, bind, b"".join(sent.slots), sent.c, order=ORDER)


def signcrypt(
    authority: bytes,
    sk: bytes,
    to: Sequence[bytes],
    message: bytes,
    suite: Suite = SHA256_AES,
    random: Random = os.urandom,
) -> bytes:
    id_, A = member_key(authority, sk)
    Ds = [address(pk) for pk in to]
    _check_receivers(len(Ds))
    if len(set(Ds)) < len(Ds):
        raise Refusal("duplicate")

    sizes = WIDE, WIDE, WIDE, KEY if len(Ds) > 1 else 0
    inputs = hashlib.sha256(authority).digest(), b"".join(D.encode() for D in Ds), message
    stream = suite.x("nonce", random(32), encode_scalar(id_), *inputs, length=sum(sizes))
    *wide, K = split(stream, *sizes)
    r, a, b = (to_scalar(part, ORDER) for part in wide)

    R, A1 = r * G, r * A
    if len(Ds) == 1:
        K, slots = sole_key(suite, r * Ds[0], R, Ds[0]), []
    else:
        masks = (slot_mask(suite, r * D, R, D) for D in Ds)
        slots = sorted(tag + xor(K, pad) for tag, pad in masks)
    sent = Ciphertext(R, A1, -id_ * A1, tuple(slots), suite.encrypt(K, message))
    e = challenge(suite, authority, sent, a * G, b * A1, K)
    return replace(sent, e=e, s_r=(a - e * r) % ORDER, s_id=(b + e * id_) % ORDER).encode(suite)


def _check_credential(W: G2, sent: Ciphertext) -> None:
    if pairing((sent.B + sent.R, G2.generator())) != pairing((sent.A1, W)):
        raise Refusal("wrong_group")


def _check_proof(suite: Suite, authority: bytes, sent: Ciphertext, K: bytes) -> None:
    T1 = sent.s_r * G + sent.e * sent.R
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
    W, (d, D), ids = group_key(authority), receiver_key(sk), list(map(decode_scalar, revoked))
    sent = Ciphertext.decode(ciphertext, suite)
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
    return suite.decrypt(K, sent.c), FORMAT.wrap(Kind.EVIDENCE, K, suite=suite.number)


def trace(authority: bytes, ciphertext: bytes, evidence: bytes, members: Sequence[bytes]) -> bytes:
    """The sender's id."""
    W, ids = group_key(authority), list(map(decode_scalar, members))
    named = evidence[HEADER_SIZE - 1 : HEADER_SIZE] == bytes([SHA1_3DES.number])
    suite = SHA1_3DES if named else SHA256_AES
    (K,) = split(FORMAT.unwrap(Kind.EVIDENCE, evidence, suite.number), KEY)
    sent = Ciphertext.decode(ciphertext, suite)
    _check_credential(W, sent)
    _check_proof(suite, authority, sent, K)
    if not (senders := _senders(sent, ids)):
        raise Refusal("unknown_sender")
    return encode_scalar(senders[0])
