"""Checksummed frames on the serial line, as docs/protocol.md says."""

import struct
import zlib
from typing import Protocol

from sealcore.errors import LinkError
from sealcore.schema import MAX_MESSAGE, MIB
from sealcore.table import TABLE_ID

HEADER = struct.Struct("<II")  # the table's id and the body's size
GREETING_ID = 0  # in place of a table's
MAX_REPLY = MAX_MESSAGE + MIB


class Line(Protocol):
    """A serial line. Both calls raise LinkError unless they move every byte."""

    def write(self, data: bytes) -> None: ...
    def read(self, size: int) -> bytes: ...


def checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "little")


def frame(body: bytes, table_id: int = TABLE_ID) -> bytes:
    header = HEADER.pack(table_id, len(body))
    return b"".join((header, checksum(header), body, checksum(body)))


def read_frame(line: Line) -> bytes:
    table_id, size = HEADER.unpack(_read_checked(line, HEADER.size))
    if table_id != TABLE_ID:
        raise LinkError("the firmware was built with another command table: run `make`")
    if size > MAX_REPLY:
        raise LinkError(f"the device's reply claims {size:,} bytes, more than any command gives")
    return _read_checked(line, size)


def _read_checked(line: Line, size: int) -> bytes:
    data = line.read(size)
    if line.read(4) != checksum(data):
        raise LinkError("the device's reply was damaged on the serial line")
    return data
