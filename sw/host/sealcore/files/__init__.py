"""The commands on files, and the arguments of each. docs/files.md is their manual."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from sealcore.files import inspection, keys, manager, messages
from sealcore.files.objects import SCHEMES
from sealcore.files.session import Session
from sealcore.files.storage import STREAM
from sealcore.scheme_table import PAIRING_CURVES


def _identity(text: str) -> bytes:
    if not text:
        raise ArgumentTypeError("is empty")
    return os.fsencode(text)


def _base_name(text: str) -> str:
    """`alice.key` means `alice`."""
    name = text.removesuffix(".key").removesuffix(".pub").removesuffix(".state")
    if not name or name.endswith(os.sep) or name == STREAM:
        raise ArgumentTypeError("must be the start of a file's name, such as alice")
    return name


def _plain_name(text: str) -> str:
    return text.lower().replace("-", "_")


def _file(about: str, *flags: str, **more: object) -> dict[str, Any]:
    return {"flags": flags, "metavar": "FILE", "help": about, **more}


def _switch(about: str, *flags: str) -> dict[str, Any]:
    return {"flags": flags, "action": "store_true", "help": about}


ARGUMENTS: dict[str, dict[str, Any]] = {
    "name": {"metavar": "NAME", "type": _base_name, "help": "the files' name, without a suffix"},
    "file": _file("the input (default: standard input)", nargs="?", default=STREAM),
    "answer": _file("the authority's answer; - is standard input"),
    "files": _file("keys, signatures, ciphertexts or lists", nargs="*", default=[STREAM]),
    "member": {"metavar": "MEMBER", "type": _identity, "nargs": "+", "help": "a member's name"},
    "--scheme": {
        "flags": ("-s",),
        "metavar": "SCHEME",
        "type": _plain_name,
        "choices": SCHEMES,
        "help": "one of: %(choices)s",
    },
    "--curve": {
        "type": _plain_name,
        "choices": PAIRING_CURVES,
        "help": f"in a pairing scheme (default: {keys.DEFAULT_CURVE}); bn254 is the papers' curve,"
        " not Ethereum's, and is quicker but weaker",
    },
    "--id": {"type": _identity, "help": "the user's identity, such as an e-mail address"},
    "--key": _file("your secret key", "-k"),
    "--authority": _file("the authority's public key, unless your key's file holds it", "-a"),
    "--to": _file("a receiver's public key, or several; may be repeated", "-r", action="append"),
    "--from": _file("the sender's public key", dest="from_"),
    "--signature": _file("the detached signature", "-x"),
    "--evidence": _file("from the receiver"),
    "--share": _file("a holder's share, or several; may be repeated", action="append"),
    "--members": _file("the group's list of members (default: the one beside the key)"),
    "--revoked": _file("the group's revocation list; may be repeated", action="append"),
    "--list": _file("the list to add to (default: the one beside the key)", dest="revoked"),
    "--save-evidence": _file("in groupsc, write what lets the manager trace and read this message"),
    "--save-signature": _file("in the SEG schemes, write the sender's detached signature"),
    "--save-sender": _file("in seg and kummer_seg, write the sender's public key"),
    "--output": _file("where to write; - is standard output", "-o", default=STREAM),
    "--raw": _switch("write the bare bytes that the C calls and `batch` take, not text"),
    "--force": _switch("replace files that exist", "-f"),
}

# An exclamation mark makes an option required.
COMMANDS: dict[Callable[[Session], None], str] = {
    keys.keygen: "--scheme --curve --authority --force name",
    keys.setup: "--scheme! --curve --force name",
    keys.enrol: "--key! --id --members --authority --force name",
    keys.request: "--authority! --id! --force name",
    keys.issue: "--key! --id! --authority --output! --force file",
    keys.accept: "--authority --force name answer",
    messages.signcrypt: "--key! --to! --authority --output --raw --force file",
    messages.unsigncrypt: "--key! --from --authority --revoked --save-evidence --save-signature"
    " --save-sender --output --force file",
    messages.sign: "--key! --authority --output --raw --force file",
    messages.verify: "--signature! --from --id --authority file",
    messages.encrypt: "--to! --authority! --output --raw --force file",
    messages.decrypt: "--key! --authority --output --force file",
    messages.share: "--key! --to! --output! --force file",
    messages.combine: "--to! --from! --share! --save-signature --output --force file",
    manager.trace: "--key! --evidence! --members --authority file",
    manager.revoke: "--key! --members --list --authority member",
    inspection.inspect: "files",
}


def add_argument(parser: ArgumentParser, name: str, **changes: Any) -> None:
    settings = ARGUMENTS[name] | changes
    parser.add_argument(*settings.pop("flags", ()), name, **settings)


def add_arguments(parser: ArgumentParser, command: Callable[[Session], None]) -> None:
    for word in COMMANDS[command].split():
        add_argument(parser, word.rstrip("!"), **({"required": True} if "!" in word else {}))
