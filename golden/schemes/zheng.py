"""Zheng's signcryption, in any group. A sends to B."""

import os
from collections.abc import Sequence

from golden import require
from golden.formats import Kind, split, take
from golden.groups import E, PairingValue
from golden.schemes.common import Answer, GroupScheme, Key, PlainKeys, Random, sole


def _keys(scheme: GroupScheme[E], K: E, A: Key[E], B: Key[E]) -> tuple[bytes, bytes, str]:
    """k1, k2 and the tag's use."""
    if isinstance(K, PairingValue):
        return K.encode(), K.encode(), "sc"
    k1, k2 = split(scheme.suite.x("keys", K.encode(), A.name, B.name, length=64), 32, 32)
    return k1, k2, "tag"


def seal(scheme: GroupScheme[E], K: E, A: Key[E], B: Key[E], message: bytes) -> tuple[int, bytes]:
    """h and c."""
    k1, k2, tag = _keys(scheme, K, A, B)
    return scheme.h(tag, k2, A.name, B.name, message), scheme.suite.encrypt(k1, message)


def signcrypt(
    scheme: GroupScheme[E], A: Key[E], B: Key[E], message: bytes, random: Random
) -> Answer:
    u = scheme.nonce("nonce", random, scheme.scalar(A.x), A.name, B.name, message)
    h, c = seal(scheme, B.Y * u, A, B, message)
    require((h + A.x) % scheme.group.order, "identity")
    z = u * scheme.group.invert(h + A.x)
    return {"out": scheme.wrap(Kind.CIPHERTEXT, scheme.scalar(h), scheme.scalar(z), c)}


def unsigncrypt(scheme: GroupScheme[E], A: Key[E], B: Key[E], ciphertext: bytes) -> Answer:
    group = scheme.group
    *scalars, c = take(scheme.unwrap(Kind.CIPHERTEXT, ciphertext), *[group.scalar_size] * 2)
    h, z = group.nonzero_scalars(*scalars)
    K = (A.Y + group.G * h) * (z * B.x % group.order)
    require(K)
    message = scheme.suite.decrypt(_keys(scheme, K, A, B)[0], c)
    require(seal(scheme, K, A, B, message)[0] == h)
    return {"out": message}


class Zheng(PlainKeys[E]):
    def signcrypt(
        self, sk: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        return signcrypt(self, self.secret_key(sk), self.public_key(sole(to)), msg, random)

    def unsigncrypt(self, sk: bytes, from_: bytes, msg: bytes) -> Answer:
        return unsigncrypt(self, self.public_key(from_), self.secret_key(sk), msg)
