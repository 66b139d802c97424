"""Keys, signatures and the like, as far as their headers describe them: see docs/formats.md."""

from dataclasses import dataclass
from enum import Enum

from sealcore.errors import FileError

MAGIC, VERSION, HEADER_SIZE = b"\x89SC", 1, 8

# In the order of their numbers, from 1.
SCHEMES = (
    *("groupsc", "blmq", "schnorr_gt", "zheng_gt", "clsc"),
    *("schnorr_e521", "qdsa", "seg", "kummer_seg", "joint_seg"),
    *("zheng_dl", "zheng_ec", "rsa", "elgamal_dsa", "elgamal_schnorr"),
    *("elgamal_ecdsa", "elgamal_ecschnorr", "certfree"),
)
# From 0.
BN254, BLS12_381 = "bn254 (mcl's, not Ethereum's)", "bls12_381"
GROUPS = "RSA-2048", BN254, "P-256", "2048/256 prime field", "E-521", "FourQ", BLS12_381


class Kind(Enum):
    AUTHORITY_PUBLIC_KEY = 1
    AUTHORITY_SECRET_KEY = 2
    PUBLIC_KEY = 3
    SECRET_KEY = 4
    MEMBER_KEY = 5
    CIPHERTEXT = 6
    EVIDENCE = 7
    SIGNATURE = 8
    REQUEST = 9
    ENROLMENT_STATE = 10
    ISSUED_PART = 11
    SHARE = 12
    OFFER = 13
    ANSWER = 14
    CONFIRMATION = 15
    OFFER_STATE = 16
    ANSWER_STATE = 17
    MEMBER_LIST = 18
    REVOCATION_LIST = 19

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


# Where the ID starts in the objects that end with one: after these bytes, and as many coordinates.
ID_OFFSETS = {
    "blmq": {Kind.PUBLIC_KEY: (44, 0), Kind.SECRET_KEY: (52, 4)},
    "clsc": {
        Kind.PUBLIC_KEY: (76, 16),
        Kind.SECRET_KEY: (116, 16),
        Kind.REQUEST: (44, 12),
        Kind.ENROLMENT_STATE: (84, 12),
    },
    "certfree": {
        Kind.PUBLIC_KEY: (44, 1),
        Kind.SECRET_KEY: (84, 1),
        Kind.REQUEST: (44, 1),
        Kind.ENROLMENT_STATE: (84, 1),
    },
}


@dataclass(frozen=True, repr=False)
class Object:
    """`source` names its file in messages. Only the firmware checks what follows the header."""

    data: bytes
    source: str = ""

    def __post_init__(self) -> None:
        if not MAGIC.startswith(self.data[: len(MAGIC)]):
            raise FileError(self.source, "is not a Sealcore file")
        if len(self.data) < HEADER_SIZE:
            raise FileError(self.source, "is truncated")
        version, scheme, group, kind = self.data[3:7]
        if version > VERSION:
            cause = f"has format version {version}, newer than this release's {VERSION}"
            raise FileError(self.source, f"{cause}: upgrade Sealcore")
        is_known = 0 < scheme <= len(SCHEMES) and group < len(GROUPS) and 0 < kind <= len(Kind)
        if not (version and is_known):
            cause = "has an unknown scheme, curve or kind: it is damaged, or from a newer release"
            raise FileError(self.source, cause)

    @property
    def scheme(self) -> str:
        return SCHEMES[self.data[4] - 1]

    @property
    def group(self) -> str:
        return GROUPS[self.data[5]]

    @property
    def kind(self) -> Kind:
        return Kind(self.data[6])

    @property
    def identity(self) -> bytes | None:
        if (offset := ID_OFFSETS.get(self.scheme, {}).get(self.kind)) is None:
            return None
        fixed, coordinates = offset
        start = fixed + coordinates * (48 if self.group == BLS12_381 else 32)
        if int.from_bytes(self.data[start - 4 : start]) != len(self.data) - start:
            raise FileError(self.source, "is truncated, or has the wrong length")
        return self.data[start:]

    @property
    def owner(self) -> str:
        """Whose key this is, for people."""
        return self.source if self.identity is None else f"{quoted(self.identity)} ({self.source})"

    def sibling(self, kind: Kind, body: bytes) -> "Object":
        """Another object of this scheme and curve."""
        return Object(self.data[:6] + bytes([kind.value, 0]) + body)

    def __str__(self) -> str:
        return f"{self.scheme} {self.kind}"


def quoted(name: bytes) -> str:
    """Safe to print, though a stranger chose it."""
    return repr(name.decode(errors="surrogateescape"))
