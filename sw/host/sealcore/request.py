"""Checks a call against the command table and encodes it as docs/protocol.md says."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from sealcore.errors import CommandError
from sealcore.schema import (
    MAX_REQUEST,
    Argument,
    Bytes,
    BytesList,
    Choice,
    Command,
    Number,
    in_words,
)
from sealcore.table import COMMANDS

Value = bytes | Sequence[bytes] | str | int


def unknown(kind: str, name: str, known: Iterable[str], advice: str) -> CommandError:
    name = name[:40]
    guesses = get_close_matches(name.lower(), list(known), n=1)
    hint = f"did you mean {guesses[0]}?" if guesses else advice
    return CommandError(f"unknown_{kind}", f"unknown {kind} {name!r}: {hint}")


def find_command(op: str) -> Command:
    if op not in COMMANDS:
        raise unknown("op", op, COMMANDS, "`sealcore ops` lists them")
    return COMMANDS[op]


def find_argument(command: Command, name: str) -> Argument:
    arguments = {argument.name: argument for argument in command.arguments}
    if name not in arguments:
        advice = f"{command.name} takes {', '.join(arguments) or 'none'}"
        raise unknown("argument", name, arguments, advice)
    return arguments[name]


class Request:
    def __init__(self, op: str, values: Mapping[str, Value]) -> None:
        self.command = find_command(op)
        self.body = bytearray()
        self.labels: dict[int, str] = {}  # by offset in `body`, which is how the firmware blames

        for name in values:
            find_argument(self.command, name)
        self._add_number(list(COMMANDS).index(op))
        for argument in self.command.arguments:
            self._add_argument(argument, values.get(argument.name))

    def blamed(self, offset: int) -> str | None:
        """The argument, or the item of one, that starts at this offset."""
        start = max((at for at in self.labels if at <= offset), default=0)
        label = self.labels.get(start)
        for argument in self.command.arguments:
            if argument.name == label and isinstance(argument, Bytes) and argument.is_row:
                return f"{label}[{(offset - start) // argument.sizes.step}]"
        return self.labels.get(offset)

    def _add_argument(self, argument: Argument, value: Value | None) -> None:
        name = argument.name
        match argument, value:
            case _, None if argument.optional:
                self._add_number(0)
            case _, None:
                raise CommandError("missing_argument", f"{name}: missing ({argument.about})")
            case Choice(options=options), str(option) if option in options:
                self._add_number(options.index(option))
            case Number(values=values), int(number) if number in values:
                self._add_number(number)
            case Bytes(sizes=sizes), _:
                self._add_number(1)
                self._add_bytes(name, sizes, value)
            case BytesList(sizes=sizes, allowed_counts=counts), [*items]:
                _check_length(name, len(items), counts, "items")
                self._add_number(len(items))
                for index, item in enumerate(items):
                    self._add_bytes(f"{name}[{index}]", sizes, item)
            case _:
                raise CommandError("bad_argument", f"{name}: must be {argument.shape}")

    def _add_number(self, number: int) -> None:
        self.body += number.to_bytes(4, "little")

    def _add_bytes(self, label: str, sizes: range, value: object) -> None:
        if not isinstance(value, bytes):
            raise CommandError(
                "bad_argument", f"{label}: must be bytes, not {type(value).__name__}"
            )
        _check_length(label, len(value), sizes, "bytes")
        self._add_number(len(value))
        self.labels[len(self.body)] = label
        self.body += value + bytes(-len(value) % 4)
        if len(self.body) > MAX_REQUEST:
            raise CommandError("too_large", f"the arguments exceed {MAX_REQUEST:,} bytes in all")


def _check_length(label: str, length: int, allowed: range, unit: str) -> None:
    if length not in allowed:
        message = f"{label}: must be {in_words(allowed)} {unit}, not {length:,}"
        raise CommandError("bad_length", message)
