"""BLMQ signatures and certificateless signcryption, as docs/schemes/barreto.md specifies them."""

import os
from collections.abc import Sequence

from golden import require
from golden.formats import Kind, split, take
from golden.groups import Pairing, PairingValue
from golden.pairings import Point
from golden.schemes import zheng
from golden.schemes.common import Answer, Certificateless, Enrolling, Key, Random, digest, sole


class Bureau(Enrolling[PairingValue]):
    """The authority of both schemes. An identity enters as its hash t."""

    def __init__(self, name: str, number: int, pairing: Pairing) -> None:
        super().__init__(name, number, pairing.GT)
        self.G1, self.G2, self.e = pairing.G1, pairing.G2, pairing.e

    def setup(self, random: Random = os.urandom) -> Answer:
        s = self.draw(random)
        return {
            "sk": self.wrap(Kind.AUTHORITY_SECRET, self.scalar(s)),
            "pk": self.wrap(Kind.AUTHORITY_PUBLIC, (s * self.G1.G).encode()),
        }

    def import_authority(self, authority: bytes) -> Point:
        return self.G1.decode(self.unwrap(Kind.AUTHORITY_PUBLIC, authority))

    def P_A(self, authority: bytes, t: int) -> Point:
        return t * self.G1.G + self.import_authority(authority)

    def Q_A(self, authority: bytes, sk: bytes, t: int) -> Point:
        (field,) = split(self.unwrap(Kind.AUTHORITY_SECRET, sk), self.group.scalar_size)
        s = self.group.decode_scalar(field)
        require(self.P_A(authority, t) == (t + s) * self.G1.G, "wrong_group")
        return self.G2.invert(t + s) * self.G2.G


class Blmq(Bureau):
    def identity(self, authority: bytes, id: bytes) -> Answer:
        return {"pk": self.wrap_owned(Kind.PUBLIC, authority, id)}

    def extract(self, authority: bytes, sk: bytes, id: bytes) -> Answer:
        Q_A = self.Q_A(authority, sk, self.h("id", id))
        return self.key_pair(Q_A.encode(), self.identity(authority, id)["pk"])

    def _signer(self, authority: bytes, pk: bytes) -> Point:
        return self.P_A(authority, self.h("id", *self.unwrap_owned(Kind.PUBLIC, authority, pk)))

    def sign(self, authority: bytes, sk: bytes, msg: bytes, random: Random = os.urandom) -> Answer:
        secret, pk = take(self.unwrap(Kind.SECRET, sk), self.G2.size)
        P_A, Q_A = self._signer(authority, pk), self.G2.decode(secret)
        require(self.e(P_A, Q_A) == self.group.G, "damaged_key")
        u = self.nonce("nonce", random, secret, digest(pk), msg)
        h = self.h("ibs", (self.group.G * u).encode(), digest(pk), msg)
        return {"out": self.wrap(Kind.SIGNATURE, self.scalar(h), ((u - h) * Q_A).encode())}

    def verify(self, authority: bytes, pk: bytes, msg: bytes, sig: bytes) -> Answer:
        P_A = self._signer(authority, pk)
        h_field, S = split(self.unwrap(Kind.SIGNATURE, sig), self.group.scalar_size, self.G2.size)
        h = self.group.decode_scalar(h_field)
        r = self.e(P_A, self.G2.decode(S)) + self.group.G * h
        require(h == self.h("ibs", r.encode(), digest(pk), msg))
        return {"out": b""}


class Clsc(Bureau, Certificateless[PairingValue]):
    def issue(self, authority: bytes, sk: bytes, msg: bytes) -> Answer:
        y, id_ = self.read_request(authority, msg)
        Q_A = self.Q_A(authority, sk, self.h("cl-id", y.encode(), id_))
        return {"out": self.wrap(Kind.ISSUED, digest(authority), Q_A.encode())}

    def accept(
        self, authority: bytes, state: bytes, msg: bytes, random: Random = os.urandom
    ) -> Answer:
        x, element, id_ = self.read_state(authority, state)
        y = element.encode()
        Q_A = self.G2.decode(*self.unwrap_issued(authority, msg, self.G2.size))
        require(self.e(self.P_A(authority, self.h("cl-id", y, id_)), Q_A) == self.group.G)
        u = self.nonce("pk-nonce", random, self.scalar(x), Q_A.encode(), y, id_)
        h = self.h("pk", (self.group.G * u).encode(), y, id_)
        T = (u - x * h) * Q_A
        pk = self.wrap_owned(Kind.PUBLIC, authority, id_, y, self.scalar(h), T.encode())
        return self.key_pair(self.scalar(x), pk)

    def _fields(self, authority: bytes, pk: bytes) -> list[bytes]:
        sizes = self.group.size, self.group.scalar_size, self.G2.size
        return self.unwrap_owned(Kind.PUBLIC, authority, pk, *sizes)

    def public_key(self, authority: bytes, pk: bytes) -> Key[PairingValue]:
        y, h_field, T, id_ = self._fields(authority, pk)
        Y, h = self.group.decode(y), self.group.decode_scalar(h_field)
        P_A = self.P_A(authority, self.h("cl-id", y, id_))
        require(h == self.h("pk", (self.e(P_A, self.G2.decode(T)) + Y * h).encode(), y, id_))
        return Key(Y, digest(pk))

    def validate(self, authority: bytes, pk: bytes) -> Answer:
        self.public_key(authority, pk)
        return {"id": self._fields(authority, pk)[-1]}

    def signcrypt(
        self,
        authority: bytes,
        sk: bytes,
        to: Sequence[bytes],
        msg: bytes,
        random: Random = os.urandom,
    ) -> Answer:
        A, B = self.secret_key(authority, sk), self.public_key(authority, sole(to))
        return zheng.signcrypt(self, A, B, msg, random)

    def unsigncrypt(self, authority: bytes, sk: bytes, from_: bytes, msg: bytes) -> Answer:
        B, A = self.secret_key(authority, sk), self.public_key(authority, from_)
        return zheng.unsigncrypt(self, A, B, msg)
