"""Signatures and SEG signcryption on E-521, as docs/schemes/elliott.md specifies them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Self

from golden import e521, require
from golden.e521 import COFACTOR, ORDER, WIDTH, Point
from golden.formats import Kind, split, take
from golden.groups import E521, KUMMER, E, KummerPoint
from golden.schemes.common import Answer, Key, PlainKeys, Random, one_failure
from golden.schemes.schnorr import Proof
from golden.suites import xor

MAX_RECEIVERS, MAX_HOLDERS = 1024, 256
MARK = bytes(14)
SIGNATURE = Proof("nonce", "h", +1)
POSSESSION = Proof("pop-nonce", "pop", +1)
KNOWLEDGE = Proof("pok-nonce", "pok", +1)


class Signatures(PlainKeys[E]):
    """A signature is R, z."""

    def respond(self, A: Key[E], r: int, message: bytes) -> tuple[bytes, bytes]:
        raise NotImplementedError

    def check(self, A: Key[E], message: bytes, R: bytes, z: int) -> None:
        raise NotImplementedError

    def sign(self, sk: bytes, msg: bytes, random: Random = os.urandom) -> Answer:
        A = self.secret_key(sk)
        r = self.nonce("nonce", random, self.scalar(A.x), A.name, msg)
        return {"out": self.wrap(Kind.SIGNATURE, *self.respond(A, r, msg))}

    def verify(self, pk: bytes, msg: bytes, sig: bytes) -> Answer:
        A, (R, z) = self.public_key(pk), split(self.unwrap(Kind.SIGNATURE, sig), WIDTH, WIDTH)
        self.check(A, msg, R, *self.group.nonzero_scalars(z))
        return {"out": b""}


class LongSchnorr(Signatures[Point]):
    def respond(self, A: Key[Point], r: int, message: bytes) -> tuple[bytes, bytes]:
        R, _, z = SIGNATURE.respond(self, A.x, r, A.name, message)
        return R, z

    def check(self, A: Key[Point], message: bytes, R: bytes, z: int) -> None:
        expected = SIGNATURE.commitment(self, A.Y, self.h("h", R, A.name, message), z)
        require(R == expected != Point.identity().encode())


def even(a: int) -> int:
    return -a % ORDER if a % ORDER % 2 else a % ORDER


class Qdsa(Signatures[KummerPoint]):
    def respond(self, A: Key[KummerPoint], r: int, message: bytes) -> tuple[bytes, bytes]:
        R = (KUMMER.G * r).encode()
        return R, self.scalar(even(r + A.x * even(self.h("h", R, A.name, message))))

    def check(self, A: Key[KummerPoint], message: bytes, R: bytes, z: int) -> None:
        x, h = e521.decode_any_x(R), even(self.h("h", R, A.name, message))
        require(z % 2 == 0 and x not in (0, 1, e521.P - 1))
        require(e521.is_sum_or_difference(e521.ladder(z, KUMMER.G.x), e521.ladder(h, A.Y.x), x))


@dataclass(frozen=True)
class Body:
    R: bytes
    slots: list[bytes]
    sender: bytes
    c: bytes

    def encode(self) -> bytes:
        return b"".join([len(self.slots).to_bytes(4), self.R, *self.slots, self.sender, self.c])

    @classmethod
    def decode(cls, data: bytes) -> Self:
        field, rest = take(data, 4)
        count = int.from_bytes(field)
        require(1 <= count <= MAX_RECEIVERS, "receiver_count")
        R, *slots, sender, c = take(rest, *[WIDTH] * (1 + count), WIDTH + len(MARK))
        return cls(R, slots, sender, c)


class Envelopes(Signatures[E]):
    """The steps that all three SEG schemes take."""

    def list_name(self, keys: Sequence[Key[E]]) -> bytes:
        return reduce(lambda a, b: self.suite.x("list", a, b), (key.name for key in keys))

    def mask(self, W: E, R: bytes, B: Key[E]) -> bytes:
        return self.suite.x("slot", W.encode(), R, B.name, length=WIDTH)

    def veil(self, z: bytes, sender: bytes) -> bytes:
        return xor(sender, self.suite.x("from", z, length=len(sender)))

    def enclose(
        self, sender: bytes, R: bytes, z: bytes, masks: list[bytes], message: bytes
    ) -> Body:
        slots = [xor(z, mask) for mask in masks]
        return Body(R, slots, self.veil(z, sender + MARK), self.suite.encrypt(z, message))

    def send(
        self, A: Key[E], to: list[Key[E]], listed: bytes, message: bytes, random: Random
    ) -> tuple[int, Body]:
        r = self.nonce("nonce", random, self.scalar(A.x), listed, A.name, message)
        R, z = self.respond(A, r, message)
        masks = [self.mask(B.Y * (COFACTOR * r), R, B) for B in to]
        return r, self.enclose(A.name, R, z, masks, message)

    @one_failure()
    def open(self, body: Body, W: E, B: Key[E], expected: Key[E] | None) -> Answer:
        require(W)
        tried = (xor(slot, self.mask(W, body.R, B)) for slot in body.slots)
        marked = [z for z in tried if self.veil(z, body.sender).endswith(MARK)]
        require(marked)
        z = marked[-1]
        A = self.key(self.veil(z, body.sender)[:WIDTH])
        require(expected in (None, A))
        message = self.suite.decrypt(z, body.c)
        self.check(A, message, body.R, *self.group.nonzero_scalars(z))
        signature = self.wrap(Kind.SIGNATURE, body.R, z)
        return {"out": message, "sig": signature, "pk": self.wrap(Kind.PUBLIC, A.name)}


class Broadcast(Envelopes[E]):
    def ephemeral(self, R: bytes) -> E:
        """R, of any order."""
        raise NotImplementedError

    def signcrypt(
        self, sk: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        require(1 <= len(to) <= MAX_RECEIVERS, "receiver_count")
        A, keys = self.secret_key(sk), list(map(self.public_key, to))
        _, body = self.send(A, keys, self.list_name(keys), msg, random)
        return {"out": self.wrap(Kind.CIPHERTEXT, body.encode())}

    def unsigncrypt(self, sk: bytes, msg: bytes, from_: bytes | None = None) -> Answer:
        B, expected = self.secret_key(sk), None if from_ is None else self.public_key(from_)
        body = Body.decode(self.unwrap(Kind.CIPHERTEXT, msg))
        return self.open(body, self.ephemeral(body.R) * (COFACTOR * B.x), B, expected)


class Seg(Broadcast[Point], LongSchnorr):
    def ephemeral(self, R: bytes) -> Point:
        return Point.decode_on_curve(R)


class KummerSeg(Broadcast[KummerPoint], Qdsa):
    def ephemeral(self, R: bytes) -> KummerPoint:
        return KummerPoint(e521.decode_any_x(R))


class JointSeg(Envelopes[Point], LongSchnorr):
    def keygen(self, random: Random = os.urandom) -> Answer:
        keys = super().keygen(random)
        key = self.secret_key(keys["sk"])
        return keys | {"pk": keys["pk"] + POSSESSION.prove(self, key.x, random, key.name)}

    def public_key(self, pk: bytes) -> Key[Point]:
        V, proof = split(self.unwrap(Kind.PUBLIC, pk), WIDTH, 2 * WIDTH)
        key = self.key(V)
        POSSESSION.check(self, key.Y, proof, V)
        return key

    def holders(self, to: Sequence[bytes]) -> tuple[list[Key[Point]], Key[Point]]:
        """The sorted keys, and the joint key."""
        require(1 <= len(to) <= MAX_HOLDERS, "receiver_count")
        keys = sorted(map(self.public_key, to), key=lambda key: key.name)
        require(len(set(keys)) == len(keys), "duplicate")
        return keys, self.key(sum((key.Y for key in keys), Point.identity()).encode())

    def signcrypt(
        self, sk: bytes, to: Sequence[bytes], msg: bytes, random: Random = os.urandom
    ) -> Answer:
        A, (keys, joint) = self.secret_key(sk), self.holders(to)
        listed = self.list_name(keys)
        r, body = self.send(A, [joint], listed, msg, random)
        proof = KNOWLEDGE.prove(self, r, random, listed, body.encode())
        return {"out": self.wrap(Kind.CIPHERTEXT, proof, body.encode())}

    def _proven_body(self, keys: list[Key[Point]], ciphertext: bytes) -> Body:
        proof, data = take(self.unwrap(Kind.CIPHERTEXT, ciphertext), 2 * WIDTH)
        require(int.from_bytes(take(data, 4)[0]) == 1, "receiver_count")
        body = Body.decode(data)
        KNOWLEDGE.check(self, E521.decode(body.R), proof, self.list_name(keys), data)
        return body

    def share(self, sk: bytes, to: Sequence[bytes], msg: bytes) -> Answer:
        B, (keys, _) = self.secret_key(sk), self.holders(to)
        R = E521.decode(self._proven_body(keys, msg).R)
        require(B.name in (key.name for key in keys))
        return {"out": self.wrap(Kind.SHARE, (COFACTOR * B.x * R).encode())}

    def combine(
        self, to: Sequence[bytes], from_: bytes, msg: bytes, shares: Sequence[bytes]
    ) -> Answer:
        A, (keys, joint) = self.public_key(from_), self.holders(to)
        W = sum((E521.decode(self.unwrap(Kind.SHARE, s)) for s in shares), Point.identity())
        opened = self.open(self._proven_body(keys, msg), W, joint, A)
        return {"out": opened["out"], "sig": opened["sig"]}
