"""Elliott's schemes, on E-521."""

from sealcore.schema import Bytes, BytesList, Command, Output, Shared
from sealcore.scheme_table import CIPHERTEXT, KEY, key, scheme

RECEIVERS, HOLDERS = 1024, 256
TO = BytesList("to", "the public keys of all the holders", KEY, range(1, HOLDERS + 1))
OPENED = (Output("out", "the message"), Output("sig", "the sender's signature on the message"))


def seg(name: str) -> tuple[Command, ...]:
    sender = Bytes("from", "the sender's public key, by default anyone's", KEY, optional=True)
    return (
        *scheme(name, "keygen sign verify signcrypt", receivers=RECEIVERS),
        Command(
            f"{name}.unsigncrypt",
            "Decrypts a message, and checks who sent it.",
            (key("sk", "the receiver's secret key"), sender, CIPHERTEXT),
            (*OPENED, Output("pk", "the sender's public key")),
            Shared("seg_open", "sc_scheme", f"sc_{name}"),
        ),
    )


COMMANDS = (
    *scheme("schnorr_e521", "keygen sign verify"),
    *scheme("qdsa", "keygen sign verify"),
    *seg("seg"),
    *seg("kummer_seg"),
    *scheme("joint_seg", "keygen signcrypt verify", receivers=HOLDERS),
    Command(
        "joint_seg.share",
        "Gives one holder's part of opening a message.",
        (key("sk", "the holder's secret key"), TO, CIPHERTEXT),
        (Output("out", "the share, which is secret"),),
    ),
    Command(
        "joint_seg.combine",
        "Decrypts a message with every holder's share, and checks who sent it.",
        (
            TO,
            key("from", "the sender's public key"),
            CIPHERTEXT,
            BytesList("shares", "in any order", KEY, range(1, HOLDERS + 1)),
        ),
        OPENED,
    ),
)
