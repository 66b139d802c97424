"""The fuzzers' first inputs, made of requests that the firmware accepts on the mock co-processor.

Those come from the command table alone. Each argument is tried with what earlier commands of its
family gave, and with the stored samples, until the firmware no longer blames it.
"""

import json
import os
import struct
import subprocess
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from itertools import count, product
from random import Random

from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.files import armour
from sealcore.frames import GREETING_ID, HEADER, frame
from sealcore.request import Request
from sealcore.schema import Bytes, Choice, Number
from sealcore.table import COMMANDS, TABLE_ID
from sim.e2e.client import ROOT, info_reply
from sim.e2e.shell import SAMPLES

FUZZER = ROOT / "build" / "fuzz" / "firmware"
INPUT_HEAD = struct.Struct("<64s4I")  # see target.c
# See coprocessor.c. Most commands succeed with the same verdict throughout.
VERDICTS = [bytes([verdict] * 64) for verdict in (0, 1, 3, 4, 5, 7)]
VERDICTS += [bytes(Random(seed).choices(range(4), k=64)) for seed in range(200)]
STORED = "**/v*/*/*.*"
MAX_STEPS = 8192
TWO_PAIRS = 384  # bytes; the table cannot say that evm.ecpairing needs whole ones
SMALL = 2000  # bytes

Reader = IntEnum("Reader", "FILE LINES SERIAL_LINE FIRST_REPLY LATER_REPLY", start=0)


@dataclass(frozen=True)
class Call:
    op: str
    values: dict
    verdicts: bytes


def fuzzer_input(verdicts, fuzzed, before=b"", after=b"", entropy=0, max_steps=MAX_STEPS):
    head = INPUT_HEAD.pack(verdicts, entropy, max_steps, len(before), len(after))
    return head + before + after + fuzzed


class MockLine:
    """Each request boots the firmware anew, with other random bytes."""

    def __init__(self, process):
        self.process, self.read = process, process.stdout.read
        self.verdicts, self.boots = VERDICTS[0], count()
        self.max_steps = MAX_STEPS

    def write(self, data):
        sent = fuzzer_input(self.verdicts, data, entropy=next(self.boots), max_steps=self.max_steps)
        self.process.stdin.write(len(sent).to_bytes(4, "little") + sent)
        self.process.stdin.flush()


@contextmanager
def mock_line():
    pipe, quiet = subprocess.PIPE, os.environ | {"LLVM_PROFILE_FILE": "/dev/null"}
    with subprocess.Popen([FUZZER, "--answer"], stdin=pipe, stdout=pipe, env=quiet) as process:
        yield MockLine(process)


def _candidates(argument, made, curve, is_long):
    """A long call has longer values, lists of two, every optional argument, and default choices."""
    if isinstance(argument, Choice):
        return [curve if argument.name == "curve" else argument.options[is_long - 1]]
    if isinstance(argument, Number):
        return [argument.values[: 5 + 40 * is_long][-1]]
    if argument.optional and not is_long:
        return [None]
    sizes = [size for size in argument.sizes[:400] if size <= 400] or argument.sizes[:2]
    size = sizes[-1] if is_long else next((size for size in sizes if size >= 32), sizes[-1])
    plain = [bytes([0x81 + 2 * n] * size) for n in range(2)]  # odd, and flagged as compressed
    fitting = [value for value in made if len(value) in argument.sizes]
    # Outputs are as likely to be right as they are recent. Plain bytes fit a message.
    values = [*plain, *fitting] if argument.about == "the message" else [*fitting, *plain]
    if isinstance(argument, Bytes):
        return [*values, *(bytes(n) for n in (size, TWO_PAIRS) if n in argument.sizes)]
    alike = ([a, *[b for b in values if b != a and b[:8] == a[:8]][:1]] for a in values)
    pairs = [*alike, plain] if is_long and 2 in argument.counts else []
    return pairs + [[value] for value in values]


def _search(device, command, candidates):
    """The arguments that the firmware accepts and its outputs, or else the likeliest and None."""
    left, well_formed = {name: list(values) for name, values in candidates.items()}, None
    while True:
        values = {name: rest[0] for name, rest in left.items() if rest[0] is not None}
        try:
            return values, device.call(command.name, **values).outputs
        except CommandError as refusal:
            if refusal.error in ("rejected", "revoked"):
                well_formed = well_formed or values
            blamed = refusal.message.partition(":")[0].partition("[")[0]
            rest = left.get(blamed) or max(left.values(), key=len, default=[])
            if len(rest) < 2:
                return well_formed or values, None
            del rest[0]


def _stored_objects():
    stored = defaultdict(list)
    for path in sorted(SAMPLES.glob(STORED)):
        for item in armour.decode(path.read_bytes(), path.name):
            stored[item.scheme].append(item.data)
    return stored


def _family_calls(line, commands, made, curve, is_long):
    """Each call, and whether it was accepted. `made` grows by their outputs."""
    device = Device(line)
    for command in commands:
        candidates = {a.name: _candidates(a, made, curve, is_long) for a in command.arguments}
        for line.verdicts in VERDICTS:
            values, outputs = _search(device, command, candidates)
            if outputs is not None:
                if command.name.endswith("keygen"):  # a second receiver
                    made[:0] = (_search(device, command, candidates)[1] or {}).values()
                made[:0] = outputs.values()
                break
        yield Call(command.name, values, line.verdicts), outputs is not None
    line.verdicts = VERDICTS[0]


def find_calls():
    """Calls of every command, and the names of those of which none was accepted."""
    families, stored, tried = defaultdict(list), _stored_objects(), []
    for command in COMMANDS.values():
        families[command.name.partition(".")[0]].append(command)
    with mock_line() as line:
        for name, commands in families.items():
            options = (a.options for c in commands for a in c.arguments if a.name == "curve")
            for curve, is_long in product(next(options, [None]), (False, True)):
                tried += _family_calls(line, commands, stored[name].copy(), curve, is_long)
    accepted = {call.op for call, is_accepted in tried if is_accepted}
    return [call for call, _ in tried], COMMANDS.keys() - accepted


def target_of(op, argument):
    if "verify" in op and argument != "pk":
        return "signatures"
    return "ciphertexts" if argument in ("msg", "evidence", "shares") else "keys"


def _unchecked_frame(body, table_id=TABLE_ID):
    return HEADER.pack(table_id, len(body)) + bytes(4) + body + bytes(4)


def firmware_seeds(calls):
    """Each seed's target and bytes. Every byte string of every command is in some target."""
    yield "frames", fuzzer_input(VERDICTS[0], _unchecked_frame(bytes(16), GREETING_ID))
    for call in calls:
        request = Request(call.op, call.values)
        body = bytes(request.body)
        yield "frames", fuzzer_input(call.verdicts, _unchecked_frame(body))
        if not request.labels:
            yield "frames", fuzzer_input(call.verdicts, b"?" + 2 * frame(body))
        for start, label in request.labels.items():
            end = start + int.from_bytes(body[start - 4 : start], "little")
            parts = body[start:end], body[: start - 4], body[end + -end % 4 :]
            yield target_of(call.op, label.partition("[")[0]), fuzzer_input(call.verdicts, *parts)


def host_seeds(calls):
    def seed(reader, data):
        return "files", bytes([reader]) + data

    for path in SAMPLES.glob(STORED):
        if len(text := path.read_bytes()) < SMALL:
            yield seed(Reader.FILE, "\ufeff# a remark\r\n".encode() + text)
            yield from (seed(Reader.FILE, item.data) for item in armour.decode(text, path.name))
    for call in calls:
        if len(line := json.dumps({"op": call.op, **call.values}, default=bytes.hex)) < SMALL:
            yield seed(Reader.LINES, line.encode())
    yield seed(Reader.FIRST_REPLY, info_reply())
    for has_failed in (False, True):
        reply = struct.pack("<9I", has_failed, *range(7), 12) + b"error: cause"
        yield seed(Reader.LATER_REPLY, reply)
        yield seed(Reader.SERIAL_LINE, frame(info_reply()) + frame(reply))
