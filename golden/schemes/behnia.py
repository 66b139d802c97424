"""Identity-based and certificateless keys on FourQ, as docs/schemes/behnia.md specifies them."""

import os
import struct
from collections.abc import Sequence

from golden import require
from golden.formats import Kind, split, take
from golden.fourq import COFACTOR, G, Point
from golden.groups import FOURQ
from golden.schemes import schnorr
from golden.schemes.common import Answer, Certificateless, Key, Random, digest, sole
from golden.suites import xor

TABLE, PICKS = 1024, 18
SIZE = 32
"""Bytes in every field."""


def _cleared(M: bytes) -> Point:
    point = COFACTOR * Point.decode_on_curve(M)
    require(point, "identity")
    return point


class CertFree(Certificateless[Point]):
    def v(self, seed: bytes, j: int) -> int:
        return self.h("v", seed, j.to_bytes(4))

    def setup(self, random: Random = os.urandom) -> Answer:
        seed = random(SIZE)
        table = ((self.v(seed, j) * G).encode() for j in range(TABLE))
        pk = self.wrap(Kind.AUTHORITY_PUBLIC, *table)
        return {"sk": self.wrap(Kind.AUTHORITY_SECRET, seed, digest(pk)), "pk": pk}

    def import_authority(self, authority: bytes) -> list[bytes]:
        return split(self.unwrap(Kind.AUTHORITY_PUBLIC, authority), *[SIZE] * TABLE)

    def indexes(self, pk: bytes) -> list[int]:
        stream = self.suite.x("idx", digest(pk), length=2 * PICKS)
        return [number % TABLE for number in struct.unpack(f"<{PICKS}H", stream)]

    def public_key(self, authority: bytes, pk: bytes) -> Key[Point]:
        table, (Q, _) = (
            self.import_authority(authority),
            self.unwrap_owned(Kind.PUBLIC, authority, pk, SIZE),
        )
        Y = sum((FOURQ.decode(table[j]) for j in self.indexes(pk)), FOURQ.decode(Q))
        require(Y, "identity")
        return Key(Y, digest(pk))

    def validate(self, authority: bytes, pk: bytes) -> Answer:
        self.public_key(authority, pk)
        return {"id": self.unwrap_owned(Kind.PUBLIC, authority, pk, SIZE)[-1]}

    def _issue(
        self, authority: bytes, sk: bytes, U: Point, id_: bytes, random: Random
    ) -> tuple[bytes, bytes, bytes]:
        """Q, w and the public key."""
        V_0 = self.import_authority(authority)[0]
        seed, name = split(self.unwrap(Kind.AUTHORITY_SECRET, sk), SIZE, SIZE)
        require(name == digest(authority) and (self.v(seed, 0) * G).encode() == V_0, "wrong_group")
        b = self.nonce("issue", random, seed, U.encode(), id_)
        Q = (U + b * G).encode()
        pk = self.wrap_owned(Kind.PUBLIC, authority, id_, Q)
        return Q, self.scalar(b + sum(self.v(seed, j) for j in self.indexes(pk))), pk

    def extract(
        self, authority: bytes, sk: bytes, id: bytes, random: Random = os.urandom
    ) -> Answer:
        _, w, pk = self._issue(authority, sk, Point.identity(), id, random)
        return self.key_pair(w, pk)

    def issue(self, authority: bytes, sk: bytes, msg: bytes, random: Random = os.urandom) -> Answer:
        Q, w, _ = self._issue(authority, sk, *self.read_request(authority, msg), random)
        return {"out": self.wrap(Kind.ISSUED, digest(authority), Q, w)}

    def accept(self, authority: bytes, state: bytes, msg: bytes) -> Answer:
        a, _, id_ = self.read_state(authority, state)
        Q, w = self.unwrap_issued(authority, msg, SIZE, SIZE)
        x, pk = FOURQ.decode_scalar(w) + a, self.wrap_owned(Kind.PUBLIC, authority, id_, Q)
        require(x * G == self.public_key(authority, pk).Y)
        return self.key_pair(self.scalar(x), pk)

    def sign(self, authority: bytes, sk: bytes, msg: bytes, random: Random = os.urandom) -> Answer:
        return schnorr.sign(self, self.secret_key(authority, sk), msg, random)

    def verify(self, authority: bytes, pk: bytes, msg: bytes, sig: bytes) -> Answer:
        return schnorr.verify(self, self.public_key(authority, pk), msg, sig)

    def mask(self, data: bytes, shared: Point, R: bytes, B: Key[Point]) -> bytes:
        return xor(data, self.suite.x("mask", shared.encode(), R, B.name))

    def encrypt(
        self, authority: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        B, s = self.public_key(authority, sole(to)), random(SIZE)
        r = self.h("r", s, B.name, msg)
        R = (r * G).encode()
        u, c = self.mask(s, r * B.Y, R, B), self.suite.encrypt(s, msg, R)
        return {"out": self.wrap(Kind.CIPHERTEXT, R, u, c)}

    def decrypt(self, authority: bytes, sk: bytes, msg: bytes) -> Answer:
        B = self.secret_key(authority, sk)
        R, u, c = take(self.unwrap(Kind.CIPHERTEXT, msg), SIZE, SIZE)
        s = self.mask(u, B.x * Point.decode_on_curve(R), R, B)
        message = self.suite.decrypt(s, c, R)
        require((self.h("r", s, B.name, message) * G).encode() == R)
        return {"out": message}

    def session(self, Z: Sequence[Point], *transcript: bytes) -> list[bytes]:
        """The key, A's tag and B's tag."""
        stream = self.suite.x("ke", *(z.encode() for z in Z), *transcript, length=3 * SIZE)
        return split(stream, SIZE, SIZE, SIZE)

    def offer(
        self, authority: bytes, sk: bytes, peer: bytes, random: Random = os.urandom
    ) -> Answer:
        A, B = self.secret_key(authority, sk), self.public_key(authority, peer)
        z = self.nonce("offer", random, self.scalar(A.x), A.name, B.name)
        M_A = (z * G).encode()
        state = self.wrap(Kind.OFFER_STATE, self.scalar(z), M_A)
        return {"state": state, "out": self.wrap(Kind.OFFER, M_A)}

    def answer(
        self, authority: bytes, sk: bytes, peer: bytes, msg: bytes, random: Random = os.urandom
    ) -> Answer:
        B, A = self.secret_key(authority, sk), self.public_key(authority, peer)
        M_A = self.unwrap(Kind.OFFER, msg)
        M = _cleared(M_A)
        z = self.nonce("answer", random, self.scalar(B.x), A.name, B.name, M_A)
        M_B = (z * G).encode()
        Z = z * COFACTOR * A.Y, B.x * M, z * M
        key, tag_A, tag_B = self.session(Z, A.name, M_A, B.name, M_B)
        state = self.wrap(Kind.ANSWER_STATE, key, tag_A)
        return {"state": state, "out": self.wrap(Kind.ANSWER, M_B, tag_B)}

    def finish(self, authority: bytes, sk: bytes, peer: bytes, state: bytes, msg: bytes) -> Answer:
        A, B = self.secret_key(authority, sk), self.public_key(authority, peer)
        z_field, M_A = split(self.unwrap(Kind.OFFER_STATE, state), SIZE, SIZE)
        M_B, tag = split(self.unwrap(Kind.ANSWER, msg), SIZE, SIZE)
        z, M = FOURQ.decode_scalar(z_field), _cleared(M_B)
        Z = A.x * M, z * COFACTOR * B.Y, z * M
        key, tag_A, tag_B = self.session(Z, A.name, M_A, B.name, M_B)
        require(tag == tag_B)
        return {"key": key, "out": self.wrap(Kind.CONFIRMATION, tag_A)}

    def confirm(self, authority: bytes, state: bytes, msg: bytes) -> Answer:
        self.import_authority(authority)
        key, tag_A = split(self.unwrap(Kind.ANSWER_STATE, state), SIZE, SIZE)
        require(split(self.unwrap(Kind.CONFIRMATION, msg), SIZE) == [tag_A])
        return {"key": key}
