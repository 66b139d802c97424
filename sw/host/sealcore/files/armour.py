"""Objects as text that survives pasting: base64 with a checksum, between BEGIN and END lines."""

import base64
import binascii
import io
import re
import zlib
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate

from sealcore.errors import FileError
from sealcore.files.objects import MAGIC, Object
from sealcore.schema import MIB

WIDTH = 64
MAX_LINES, MAX_BLOCKS = 600_000, 4096
COMMENT = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)
# These two match text whose white space is gone.
BEGINNING = re.compile(r"-----BEGINSEALCORE\w+-----([A-Za-z0-9+/=]*)")
END = re.compile(r"-----ENDSEALCORE\w+-----")


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _block(item: Object) -> Iterator[str]:
    title, text = str(item).upper(), base64.b64encode(item.data + _checksum(item.data)).decode()
    yield f"-----BEGIN SEALCORE {title}-----\n"
    yield from (text[at : at + WIDTH] + "\n" for at in range(0, len(text), WIDTH))
    yield f"-----END SEALCORE {title}-----\n"


def encode(*objects: Object) -> bytes:
    return "".join(line for item in objects for line in _block(item)).encode()


def decode(content: bytes, source: str) -> list[Object]:
    """One object or more. Nothing is skipped but white space and lines that start with #."""
    if content.startswith(MAGIC[:1]):
        return [Object(content, source)]
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8").read()
    except UnicodeDecodeError:
        raise FileError(source, "is not a Sealcore file, or is not saved as UTF-8") from None
    if text.count("\n") > MAX_LINES:
        raise FileError(source, f"has over {MAX_LINES:,} lines")
    text = COMMENT.sub("", text.replace("\ufeff", ""))  # joined files may each bring that mark
    dense, at = _without_space(text), 0
    objects: list[Object] = []
    if not dense:
        raise FileError(source, "is empty")

    def fault(position: int, cause: str) -> FileError:
        starts = [0, *accumulate(len(_without_space(line)) for line in text.split("\n"))]
        line = bisect(starts, position)
        if not dense[starts[line - 1] : starts[line]].isascii():
            cause += ", but it has a character outside ASCII, such as a long dash"
        return FileError(source, f"line {line} {cause}")

    while at < len(dense):
        if len(objects) == MAX_BLOCKS:
            raise FileError(source, f"has over {MAX_BLOCKS:,} blocks")
        if not (beginning := BEGINNING.match(dense, at)):
            if dense.startswith("-", at) and "END" not in dense[at:]:
                raise FileError(source, "is truncated: its END line is missing")
            raise fault(at, "cannot be read: expected -----BEGIN SEALCORE")
        if not (end := END.match(dense, beginning.end())):
            if not END.search(dense, beginning.end()):
                raise FileError(source, "is truncated: its END line is missing")
            raise fault(beginning.end(), "cannot be read: expected base64, or -----END SEALCORE")
        if (data := _checked(beginning[1])) is None:
            raise fault(at, "starts a block that is damaged or truncated: its checksum fails")
        objects.append(Object(data, source))
        at = end.end()
    return objects


def _without_space(text: str) -> str:
    """In parts, as all the words of a long text would take many times its memory."""
    if len(text) <= MIB:
        return "".join(text.split())
    return "".join(_without_space(text[at : at + MIB]) for at in range(0, len(text), MIB))


def _checked(text: str) -> bytes | None:
    try:
        data = base64.b64decode(text, validate=True)
    except binascii.Error:
        return None
    return data[:-4] if _checksum(data[:-4]) == data[-4:] else None
