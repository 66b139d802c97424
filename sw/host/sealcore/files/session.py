"""What file commands share: files of one scheme go in, and errors name them."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from sealcore.device import Device, Reply
from sealcore.errors import CommandError, FileError
from sealcore.files import armour, storage
from sealcore.files.objects import Kind, Object
from sealcore.files.storage import STREAM, Target
from sealcore.progress import ticking
from sealcore.request import Value
from sealcore.schema import MAX_MESSAGE, MIB, BytesList, Command
from sealcore.table import COMMANDS

MAX_FILE = 16 * MIB
"""Room for the longest ciphertext as text, with any line ends."""

# The file command of each operation that has one.
VERBS = {"join": "enrol", "extract": "enrol"} | {
    op: op
    for op in (
        *("setup", "keygen", "request", "issue", "accept", "signcrypt", "unsigncrypt"),
        *("share", "combine", "sign", "verify", "encrypt", "decrypt", "trace"),
    )
}
CAUSES = {
    "bad_length": "is truncated, or has the wrong length",
    "wrong_group": "belongs to another authority",
}

Input = Object | Sequence[Object] | Value | None


class Session:
    def __init__(self, options: Namespace, connect: Callable[[], Device]) -> None:
        self.options, self._connect = options, connect
        self.scheme: str = getattr(options, "scheme", None) or ""
        self._chosen_by = "--scheme"
        self._first: Object | None = None
        self._carried_authority: Object | None = None
        self._has_read_input = False
        self._targets: list[Target] = []

    @cached_property
    def device(self) -> Device:
        return self._connect()

    # ---- Input ----

    def read(self, name: str, limit: int = MAX_MESSAGE) -> bytes:
        if name in (STREAM, "/dev/stdin"):
            if self._has_read_input:
                raise FileError("standard input", "can stand for only one file")
            self._has_read_input = True
        return storage.read(name, limit)

    def read_objects(self, name: str) -> list[Object]:
        return armour.decode(self.read(name, MAX_FILE), storage.source_name(name))

    def load_all(self, names: Sequence[str], *kinds: Kind) -> list[Object]:
        return [self.check(item, *kinds) for name in names for item in self.read_objects(name)]

    def load(self, name: str, *kinds: Kind) -> Object:
        """The one object of a file. A secret one may carry its authority's public key after it."""
        first, *others = self.read_objects(name)
        self.check(first, *kinds)
        carries = Kind.AUTHORITY_SECRET_KEY, Kind.SECRET_KEY, Kind.MEMBER_KEY, Kind.ENROLMENT_STATE
        if others and first.kind in carries and others[0].kind is Kind.AUTHORITY_PUBLIC_KEY:
            self._carried_authority = self.check(others.pop(0), Kind.AUTHORITY_PUBLIC_KEY)
        if others:
            raise FileError(first.source, f"holds more than the one {first.kind} that is needed")
        return first

    def check(self, item: Object, *kinds: Kind) -> Object:
        if item.kind not in kinds:
            raise FileError(item.source, f"is the wrong kind of file: {item}, not {kinds[0]}")
        if not self.scheme:
            self.scheme, self._chosen_by = item.scheme, item.source
        if item.scheme != self.scheme:
            cause = f"is of the scheme {item.scheme}, but {self._chosen_by} is of {self.scheme}"
            raise FileError(item.source, cause)
        first = self._first = self._first or item
        if item.group != first.group:
            cause = f"is on the curve {item.group}, but {first.source} is on {first.group}"
            raise FileError(item.source, cause)
        return item

    @cached_property
    def authority(self) -> Object | None:
        if (name := getattr(self.options, "authority", None)) is None:
            return self._carried_authority
        return self.load(name, Kind.AUTHORITY_PUBLIC_KEY)

    # ---- The firmware ----

    def offers(self, op: str) -> bool:
        return f"{self.scheme}.{op}" in COMMANDS

    def command(self, op: str) -> Command:
        if not self.offers(op):
            verbs = ", ".join(dict.fromkeys(verb for op, verb in VERBS.items() if self.offers(op)))
            cause = f"the scheme {self.scheme} has no `{self.options.command}`, only: {verbs}"
            raise FileError(self._chosen_by, cause)
        return COMMANDS[f"{self.scheme}.{op}"]

    def inapplicable(self, option: str) -> FileError:
        return FileError(option, f"does not apply to the scheme {self.scheme}")

    def call(self, op: str, **inputs: Input) -> Reply:
        """Takes the operation's arguments, which have the names of their options."""
        given = {name.rstrip("_"): v for name, v in inputs.items()} | {"authority": self.authority}
        command = self.command(op)
        values: dict[str, Value] = {}
        sources: dict[str, str] = {}

        def unpack(label: str, item: object) -> bytes:
            sources[label] = item.source if isinstance(item, Object) else f"--{label}"
            data = item.data if isinstance(item, Object) else item
            assert isinstance(data, bytes)
            return data

        for argument in command.arguments:
            name, value = argument.name, given.pop(argument.name, None)
            if value is None and not argument.optional:
                raise FileError(f"--{name}", f"is needed in the scheme {self.scheme}")
            if isinstance(argument, BytesList) and isinstance(value, list):
                if len(value) > (most := argument.counts[-1]):
                    cause = f"has {len(value):,} entries, and {self.scheme} takes at most {most:,}"
                    raise FileError(f"--{name}", cause)
                values[name] = [unpack(f"{name}[{at}]", item) for at, item in enumerate(value)]
            elif isinstance(value, str):
                values[name] = value
            elif value is not None:
                values[name] = unpack(name, value)
        for name, value in given.items():
            if value is not None:
                raise self.inapplicable(f"--{name}")

        try:
            return self.run(command.name, **values)
        except CommandError as refusal:
            label, _, cause = refusal.message.partition(": ")
            if label not in sources:
                label, cause = "", refusal.message
            culprit = sources.get(label, "--msg")
            if culprit != "--id":
                cause = CAUSES.get(refusal.error, cause)
            culprit = self.options.command if culprit == "--msg" else culprit
            raise FileError(culprit, f"{cause} ({refusal.error})") from None

    def run(self, op: str, **values: Value) -> Reply:
        device = self.device
        with ExitStack() as stack:
            if sys.stderr and sys.stderr.isatty():
                stack.enter_context(ticking(self.options.command))
            return device.call(op, **values)

    # ---- Output ----

    def target(self, name: str, *, secret: bool = False, update: bool = False) -> Target:
        target = Target(name, secret, update or self.options.force)
        if any(other.path == target.path for other in self._targets):
            raise FileError(name, "is named for two outputs")
        if (
            "key" in self.options
            and target.path == Path(self.options.key).resolve()
            and name != STREAM
        ):
            raise FileError(name, "is the key in use, which even --force does not replace")
        self._targets.append(target)
        return target

    def text(self, data: bytes, *, with_authority: bool = False) -> bytes:
        carried = [self.authority] if with_authority and self.authority else []
        return armour.encode(Object(data), *carried)


def tell(news: str) -> None:
    if sys.stderr:
        print(news, file=sys.stderr)
