"""The host's readers under atheris. An input's first byte chooses one."""

import io
import json
import sys
from contextlib import suppress
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["sealcore"]):
    from sealcore import batch
    from sealcore.device import Device
    from sealcore.errors import CommandError, FileError, LinkError
    from sealcore.files import armour, lists
    from sealcore.files.objects import Kind
    from sealcore.frames import frame
    from sealcore.request import Request

from sim.e2e.client import info_reply
from sim.fuzz.seeds import Reader


def read_file(content):
    objects = armour.decode(content, "file")
    assert armour.decode(armour.encode(*objects), "file") == objects
    for item in objects:
        assert item.group and item.owner.isprintable()
        if item.kind in (Kind.MEMBER_LIST, Kind.REVOCATION_LIST):
            _, ids, names = lists.decode(item)
            assert len(names) == (len(ids) if item.kind is Kind.MEMBER_LIST else 0)


def encode_and_refuse(op, /, **values):
    assert len(Request(op, values).body) % 4 == 0
    raise CommandError("refused", "there is no device")


def read_lines(content):
    for line in batch.read_lines(io.BytesIO(content)):
        assert json.dumps(batch.answer(SimpleNamespace(call=encode_and_refuse), line))


def read_replies(stream):
    device = Device(SimpleNamespace(read=io.BytesIO(stream).read, write=len))
    assert json.dumps(batch.answer(device, b'{"op": "sha256", "msg": ""}'))


READERS = {
    Reader.FILE: read_file,
    Reader.LINES: read_lines,
    Reader.SERIAL_LINE: read_replies,
    Reader.FIRST_REPLY: lambda body: read_replies(frame(body) + frame(bytes(36))),
    Reader.LATER_REPLY: lambda body: read_replies(frame(info_reply()) + frame(body)),
}


def read(data):
    """Only the errors that end in a message may leave a reader."""
    if data:
        with suppress(CommandError, FileError, LinkError):
            READERS[data[0] % len(READERS)](data[1:])


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
