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
from contextlib import suppress
from typing import BinaryIO

from sealcore.device import Device, Reply
from sealcore.errors import CommandError
from sealcore.request import Value, find_argument, find_command
from sealcore.schema import MAX_REQUEST, MIB, Argument, Bytes, BytesList, Choice, Number, Output

MAX_LINE = 2 * MAX_REQUEST + MIB
MAX_JSON_VALUES = 200_000  # bounds the parser's memory, which a line's length alone does not
MAX_BRACKETS = 100  # and this its stack, which Python's recursion limit may not


def run(device: Device, _arguments: argparse.Namespace) -> int:
    if sys.stdin is None:
        raise OSError("standard input is closed")
    for line in read_lines(sys.stdin.buffer):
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
    outputs = {output.name: _shown(reply, output) for output in command.outputs}
    return {"ok": True, **outputs, "cycles": reply.cycles, "import_cycles": reply.import_cycles}


def _shown(reply: Reply, output: Output) -> object:
    if output.flags:
        return [flag for n, flag in enumerate(output.flags) if reply.number(output.name) >> n & 1]
    return reply.number(output.name) if output.is_number else reply[output.name].hex()


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Skips blank lines. One past the limit is cut there, and answered before its rest is read."""
    while line := stream.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            yield line
            while line and not line.endswith(b"\n"):
                line = stream.readline(MIB)
        elif line.removeprefix(codecs.BOM_UTF8).strip():
            yield line


def _parse_object(line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE:
        raise CommandError("too_large", f"a line has at most {MAX_LINE:,} bytes")
    if line.count(b"[") + line.count(b"{") > MAX_BRACKETS:
        cause = f"the JSON is nested too deeply: a line opens at most {MAX_BRACKETS} brackets"
        raise CommandError("bad_json", cause)
    if line.count(b",") >= MAX_JSON_VALUES:
        raise CommandError("too_large", f"a line has at most {MAX_JSON_VALUES:,} JSON values")
    if b"\0" in line:
        raise CommandError("bad_json", "the line has zero bytes, as UTF-16 does: save it as UTF-8")
    try:
        text = line.removeprefix(codecs.BOM_UTF8).decode("ascii")
        if not text.lstrip().startswith("{"):
            cause = 'a line must be a JSON object, such as {"op": "info"}: no comment, no array'
            raise CommandError("bad_json", cause)
        # Python refuses to make an int of thousands of digits.
        fields: dict[str, object] = json.loads(text, object_pairs_hook=_unique, parse_int=float)
    except UnicodeDecodeError as fault:
        cause = f"not an ASCII character: column {fault.start + 1}"
        raise CommandError("bad_json", cause) from None
    except json.JSONDecodeError as fault:
        cause = f"not JSON: {_explain(fault)}: column {fault.pos + 1}"
        raise CommandError("bad_json", cause) from None
    return fields


def _explain(fault: json.JSONDecodeError) -> str:
    """The slips that people make, where the parser's words do not name them."""
    if fault.msg == "Extra data":
        return "more follows the object, where the line must end with LF or CRLF"
    if fault.pos == len(fault.doc):
        return "the object must end on the line where it starts"
    if fault.doc[fault.pos] in "]}" and fault.doc[: fault.pos].rstrip().endswith(","):
        return "a comma comes before the closing bracket"
    return fault.msg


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
    if isinstance(argument, Choice) and isinstance(value, str):
        return value
    advice = ", without quotes" if isinstance(value, str) else ""
    raise CommandError("bad_argument", f"{name}: must be {argument.shape}{advice}")


def _parse_hex(label: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise CommandError("bad_argument", f"{label}: must be a hex string")
    if value.isascii():  # a copy of any other could take four times the line's memory
        with suppress(ValueError):
            return bytes.fromhex(value[2:] if value[:2].lower() == "0x" else value)
    raise CommandError("bad_hex", f"{label}: must be pairs of hex digits")
