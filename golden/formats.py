"""The header that starts every key, signature, ciphertext and protocol message."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, pairwise

from golden import Refusal

MAGIC = b"\x89SC"
VERSION = 1
HEADER_SIZE = 8
CURVE_AT = 5


class Kind(IntEnum):
    AUTHORITY_PUBLIC = 1
    AUTHORITY_SECRET = 2
    PUBLIC = 3
    SECRET = 4
    MEMBER = 5
    CIPHERTEXT = 6
    EVIDENCE = 7
    SIGNATURE = 8
    REQUEST = 9
    STATE = 10
    ISSUED = 11
    SHARE = 12
    OFFER = 13
    ANSWER = 14
    CONFIRMATION = 15
    OFFER_STATE = 16
    ANSWER_STATE = 17


@dataclass(frozen=True)
class Format:
    """The objects of one scheme on one curve. Keys belong to no suite, which is written as 0."""

    scheme: int
    curve: int

    def wrap(self, kind: Kind, *fields: bytes, suite: int = 0) -> bytes:
        return MAGIC + bytes([VERSION, self.scheme, self.curve, kind, suite]) + b"".join(fields)

    def unwrap(self, kind: Kind, data: bytes, suite: int = 0) -> bytes:
        if len(data) < HEADER_SIZE:
            raise Refusal("bad_length")
        expected = self.wrap(kind, suite=suite)
        causes = {
            "bad_format": (0, 1, 2),
            "unknown_version": (3,),
            "wrong_kind": (4, 6),
            "wrong_curve": (CURVE_AT,),
            "wrong_suite": (7,),
        }
        for cause, places in causes.items():
            if any(data[at] != expected[at] for at in places):
                raise Refusal(cause)
        return data[HEADER_SIZE:]


def split(data: bytes, *sizes: int) -> list[bytes]:
    """Cuts `data` into fields of exactly these sizes."""
    if len(data) != sum(sizes):
        raise Refusal("bad_length")
    return [data[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def take(data: bytes, *sizes: int) -> list[bytes]:
    """Fields of these sizes, and then the rest."""
    return [*split(data[: sum(sizes)], *sizes), data[sum(sizes) :]]
