"""What docs/formats.md defines for every scheme: objects, hashes and keys."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Generic

from golden import Refusal, require
from golden.formats import Format, Kind, split, take
from golden.groups import E521, E, Group
from golden.suites import Kmac, Sha256Aes

Random = Callable[[int], bytes]
Answer = dict[str, bytes]

MAX_ID = 1024
DIGEST = 32


def digest(data: bytes) -> bytes:
    return sha256(data).digest()


def sole(to: Sequence[bytes]) -> bytes:
    require(len(to) == 1, "receiver_count")
    return to[0]


@contextmanager
def one_failure() -> Iterator[None]:
    """Once a secret key has been used, no failure names its cause."""
    try:
        yield
    except Refusal:
        raise Refusal("rejected") from None


@dataclass(frozen=True)
class Key(Generic[E]):
    """An imported key. A public one has x = 0."""

    Y: E
    name: bytes
    x: int = 0


class Scheme:
    def __init__(self, name: str, number: int, curve: int) -> None:
        self.name, self.format = name, Format(number, curve)
        self.suite = Kmac(name) if curve == E521.curve else Sha256Aes(name)

    def _suite_number(self, kind: Kind) -> int:
        return self.suite.number if kind in (Kind.SIGNATURE, Kind.CIPHERTEXT) else 0

    def wrap(self, kind: Kind, *fields: bytes) -> bytes:
        return self.format.wrap(kind, *fields, suite=self._suite_number(kind))

    def unwrap(self, kind: Kind, data: bytes) -> bytes:
        return self.format.unwrap(kind, data, self._suite_number(kind))


class GroupScheme(Scheme, Generic[E]):
    def __init__(self, name: str, number: int, group: Group[E]) -> None:
        super().__init__(name, number, group.curve)
        self.group = group

    def h(self, use: str, *fields: bytes) -> int:
        return self.group.reduce(self.suite.x(use, *fields, length=self.group.wide_size))

    def nonce(self, use: str, random: Random, *fields: bytes) -> int:
        return self.h(use, random(32), *fields)

    def draw(self, random: Random) -> int:
        return self.group.reduce(random(self.group.wide_size))

    def scalar(self, k: int) -> bytes:
        return self.group.encode_scalar(k % self.group.order)

    def secret_of(self, Y: bytes, field: bytes) -> int:
        x = self.group.decode_scalar(field)
        require(x and (self.group.G * x).encode() == Y, "damaged_key")
        return x


class PlainKeys(GroupScheme[E]):
    def keygen(self, random: Random = os.urandom) -> Answer:
        x = self.draw(random)
        Y = (self.group.G * x).encode()
        return {"sk": self.wrap(Kind.SECRET, self.scalar(x), Y), "pk": self.wrap(Kind.PUBLIC, Y)}

    def key(self, Y: bytes) -> Key[E]:
        is_short = len(Y) <= E521.size
        return Key(self.group.decode(Y), Y if is_short else digest(self.wrap(Kind.PUBLIC, Y)))

    def public_key(self, pk: bytes) -> Key[E]:
        return self.key(self.unwrap(Kind.PUBLIC, pk))

    def secret_key(self, sk: bytes) -> Key[E]:
        field, Y = split(self.unwrap(Kind.SECRET, sk), self.group.scalar_size, self.group.size)
        x = self.secret_of(Y, field)
        return replace(self.key(Y), x=x)


class Enrolling(GroupScheme[E]):
    """A scheme whose users enrol with an authority."""

    def import_authority(self, authority: bytes) -> object:
        raise NotImplementedError

    def authority_name(self, authority: bytes) -> bytes:
        self.import_authority(authority)
        return digest(authority)

    def wrap_owned(self, kind: Kind, authority: bytes, id_: bytes, *fields: bytes) -> bytes:
        require(len(id_) <= MAX_ID, "bad_length")
        return self.wrap(kind, self.authority_name(authority), *fields, len(id_).to_bytes(4), id_)

    def unwrap_owned(self, kind: Kind, authority: bytes, data: bytes, *sizes: int) -> list[bytes]:
        """The fields, and then the ID."""
        name, *fields, length, id_ = take(self.unwrap(kind, data), DIGEST, *sizes, 4)
        require(int.from_bytes(length) == len(id_) <= MAX_ID, "bad_length")
        require(name == self.authority_name(authority), "wrong_group")
        return [*fields, id_]

    def unwrap_issued(self, authority: bytes, data: bytes, *sizes: int) -> list[bytes]:
        name, *fields = split(self.unwrap(Kind.ISSUED, data), DIGEST, *sizes)
        require(name == self.authority_name(authority), "wrong_group")
        return fields

    def public_key(self, authority: bytes, pk: bytes) -> Key[E]:
        raise NotImplementedError

    def secret_key(self, authority: bytes, sk: bytes) -> Key[E]:
        x, pk = take(self.unwrap(Kind.SECRET, sk), self.group.scalar_size)
        key = self.public_key(authority, pk)
        return replace(key, x=self.secret_of(key.Y.encode(), x))

    def key_pair(self, secret: bytes, pk: bytes) -> Answer:
        return {"sk": self.wrap(Kind.SECRET, secret, pk), "pk": pk}


class Certificateless(Enrolling[E]):
    """Enrolment starts with a user's own secret, and its public element."""

    def request(self, authority: bytes, id: bytes, random: Random = os.urandom) -> Answer:
        x = self.draw(random)
        request = self.wrap_owned(Kind.REQUEST, authority, id, (self.group.G * x).encode())
        return {"state": self.wrap(Kind.STATE, self.scalar(x), request), "out": request}

    def read_request(self, authority: bytes, request: bytes) -> tuple[E, bytes]:
        element, id_ = self.unwrap_owned(Kind.REQUEST, authority, request, self.group.size)
        return self.group.decode(element), id_

    def read_state(self, authority: bytes, state: bytes) -> tuple[int, E, bytes]:
        x, request = take(self.unwrap(Kind.STATE, state), self.group.scalar_size)
        Y, id_ = self.unwrap_owned(Kind.REQUEST, authority, request, self.group.size)
        return self.secret_of(Y, x), self.group.decode(Y), id_
