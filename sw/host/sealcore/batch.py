"""Answer JSON Lines from standard input, each at once and in order.

A line names its operation in "op". Byte strings are hex, in either case, with or without 0x.
A bad line gets an "ok": false answer and the run goes on. `sealcore ops` lists the operations.

  {"op": "sha256", "msg": "616263"}
  {"ok": true, "out": "ba7816bf...", "cycles": ..., "import_cycles": 0}

Cycles are periods of the engine's clock, which {"op": "info"} gives as engine_mhz.
"""

import argparse
import codecs
import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.request import Value, find_argument, find_command
from sealcore.schema import MAX_REQUEST, MIB, Argument, Bytes, BytesList, Number

MAX_LINE = 2 * MAX_REQUEST + MIB
MAX_JSON_VALUES = 200_000  # bounds the parser's memory, which a line's length alone does not


def run(device: Device, _arguments: argparse.Namespace) -> int:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    for line in _read_lines(sys.stdin.buffer):
        print(json.dumps(answer(device, line)), flush=True)
    return 0


def answer(device: Device, line: bytes) -> dict[str, object]:
    try:
        fields = _parse_object(line)
        op = fields.pop("op", None)
        if not isinstance(op, str):
            raise CommandError("missing_op", 'a line must name its operation, as in "op": "info"')
        command = find_command(op)
        values = {name: _parse_value(find_argument(command, name), fields[name]) for name in fields}
        reply = device.call(op, **values)
    except CommandError as refusal:
        return {"ok": False, "error": refusal.error, "message": refusal.message}
    outputs = {
        output.name: reply.number(output.name) if output.is_number else reply[output.name].hex()
        for output in command.outputs
    }
    return {"ok": True, **outputs, "cycles": reply.cycles, "import_cycles": reply.import_cycles}


def _read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Skips blank lines. Of a line past the limit, keeps only enough to show that it is."""
    while line := stream.readline(MAX_LINE + 1):
        rest = line
        while len(line) > MAX_LINE and rest and not rest.endswith(b"\n"):
            rest = stream.readline(MIB)
        if len(line) > MAX_LINE or line.removeprefix(codecs.BOM_UTF8).strip():
            yield line


def _parse_object(line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE:
        raise CommandError("too_large", f"a line has at most {MAX_LINE:,} bytes")
    if sum(map(line.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES:
        raise CommandError("too_large", f"a line has at most {MAX_JSON_VALUES:,} JSON values")
    if b"\0" in line:
        raise CommandError("bad_json", "the line has zero bytes, as UTF-16 does: save it as UTF-8")
    try:
        text = line.removeprefix(codecs.BOM_UTF8).decode("ascii")
        # Python refuses to make an int of thousands of digits.
        parsed = json.loads(text, object_pairs_hook=_unique, parse_int=float)
    except UnicodeDecodeError as fault:
        raise CommandError(
            "bad_json", f"not an ASCII character: column {fault.start + 1}"
        ) from None
    except json.JSONDecodeError as fault:
        raise CommandError("bad_json", f"not JSON: {fault.msg}: column {fault.pos + 1}") from None
    except RecursionError:
        raise CommandError("bad_json", "the JSON is nested too deeply") from None
    if not isinstance(parsed, dict):
        raise CommandError("bad_json", 'a line must be a JSON object, such as {"op": "info"}')
    return parsed


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise CommandError("bad_json", f"{name[:40]!r} is given twice")
        fields[name] = value
    return fields


def _parse_value(argument: Argument, value: object) -> Value:
    name = argument.name
    if isinstance(argument, Bytes):
        return _parse_hex(name, value)
    if isinstance(argument, BytesList):
        if not isinstance(value, list):
            raise CommandError("bad_argument", f"{name}: must be a list of hex strings")
        return [_parse_hex(f"{name}[{index}]", item) for index, item in enumerate(value)]
    if isinstance(argument, Number) and isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        raise CommandError("bad_argument", f"{name}: must be {argument.shape}")
    return value


def _parse_hex(label: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise CommandError("bad_argument", f"{label}: must be a hex string")
    try:
        return bytes.fromhex(value[2:] if value[:2].lower() == "0x" else value)
    except ValueError:
        raise CommandError("bad_hex", f"{label}: must be pairs of hex digits") from None
