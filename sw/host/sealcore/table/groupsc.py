"""Group signcryption. docs/groupsc.md specifies the bytes."""

from sealcore.schema import MAX_MESSAGE, Bytes, BytesList, Choice, Command, Output, exactly, up_to
from sealcore.scheme_table import CURVE

MAX_RECEIVERS = 1024
MAX_IDS = 65536
MAX_OVERHEAD = 64 * 1024
KEY = up_to(1024)  # loose, so that the firmware can say which kind of key it expected

AUTHORITY = Bytes("authority", "the group's public key", KEY)
CIPHERTEXT = Bytes("msg", "the ciphertext", up_to(MAX_MESSAGE + MAX_OVERHEAD))
SUITE = Choice("suite", "the hash and cipher, by default the first", ("sha256-aes", "sha1-3des"))
ANY_SUITE = Choice("suite", "has no effect here", SUITE.options)

COMMANDS = (
    Command(
        "groupsc.setup",
        "Starts a group.",
        arguments=(ANY_SUITE, CURVE),
        outputs=(Output("sk", "the manager's secret key"), Output("pk", "the group's public key")),
    ),
    Command(
        "groupsc.keygen",
        "Makes a receiver's keys.",
        arguments=(AUTHORITY, ANY_SUITE, CURVE),
        outputs=(Output("sk", "the secret key"), Output("pk", "the public key")),
    ),
    Command(
        "groupsc.join",
        "Enrols a member.",
        arguments=(AUTHORITY, Bytes("sk", "the manager's secret key", KEY), ANY_SUITE, CURVE),
        outputs=(
            Output("sk", "the member's secret key"),
            Output("id", "the member's secret id, for tracing and revocation"),
        ),
    ),
    Command(
        "groupsc.signcrypt",
        "Signs a message in the group's name and encrypts it.",
        arguments=(
            AUTHORITY,
            Bytes("sk", "a member's secret key", KEY),
            BytesList("to", "the receivers' public keys", KEY, counts=range(1, MAX_RECEIVERS + 1)),
            Bytes("msg", "the message", up_to(MAX_MESSAGE)),
            SUITE,
            CURVE,
        ),
        outputs=(Output("out", "the ciphertext"),),
    ),
    Command(
        "groupsc.unsigncrypt",
        "Checks that a member who is not revoked sent a ciphertext, and decrypts it.",
        arguments=(
            AUTHORITY,
            Bytes("sk", "a receiver's secret key", KEY),
            CIPHERTEXT,
            BytesList("revoked", "revoked ids", exactly(32), counts=up_to(MAX_IDS), optional=True),
            SUITE,
            CURVE,
        ),
        outputs=(
            Output("out", "the message"),
            Output("evidence", "lets the manager trace, and read, this one message"),
        ),
    ),
    Command(
        "groupsc.trace",
        "Verifies a ciphertext and finds its sender.",
        arguments=(
            AUTHORITY,
            CIPHERTEXT,
            Bytes("evidence", "from a receiver; it names the suite", KEY),
            BytesList("members", "the members' ids", exactly(32), counts=up_to(MAX_IDS)),
            ANY_SUITE,
            CURVE,
        ),
        outputs=(Output("id", "the sender's id"),),
    ),
)
