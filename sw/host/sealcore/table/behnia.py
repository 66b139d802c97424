"""The system of Behnia et al., on FourQ."""

from sealcore.schema import Bytes, Command, Output
from sealcore.scheme_table import AUTHORITY, key, scheme

USERS = key("sk", "this side's secret key"), key("peer", "the other side's public key")
SESSION_KEY = Output("key", "the shared key")


def step(name: str, about: str, arguments: tuple[Bytes, ...], *outputs: Output) -> Command:
    return Command(f"certfree.{name}", about, (AUTHORITY, *arguments), outputs)


COMMANDS = (
    *scheme("certfree", "setup extract request issue accept validate sign verify encrypt decrypt"),
    step(
        "offer",
        "Starts a key exchange.",
        USERS,
        Output("state", "secret, and kept for `finish`"),
        Output("out", "the offer"),
    ),
    step(
        "answer",
        "Answers an offer.",
        (*USERS, key("msg", "the offer")),
        Output("state", "secret, and kept for `confirm`"),
        Output("out", "the answer"),
    ),
    step(
        "finish",
        "Checks the answer, and gives the key to the side that offered.",
        (*USERS, key("state", "from `offer`"), key("msg", "the answer")),
        SESSION_KEY,
        Output("out", "the confirmation"),
    ),
    step(
        "confirm",
        "Checks the confirmation, and gives the key to the side that answered.",
        (key("state", "from `answer`"), key("msg", "the confirmation")),
        SESSION_KEY,
    ),
)
