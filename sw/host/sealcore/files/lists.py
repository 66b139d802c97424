"""A group's list of members, and its list of revoked ones. Both hold secret ids."""

import io
from collections.abc import Iterable
from pathlib import Path

from sealcore.errors import FileError
from sealcore.files import armour
from sealcore.files.objects import HEADER_SIZE, Kind, Object
from sealcore.files.session import Session
from sealcore.schema import MIB
from sealcore.table.groupsc import MAX_IDS

ID_SIZE = 32
MAX_LIST = 11 * MIB  # as text, it must stay within what a command reads


def _encode(kind: Kind, group: Object, fields: Iterable[bytes]) -> bytes:
    body = b"".join(len(field).to_bytes(4) + field for field in (group.data, *fields))
    if len(body) > MAX_LIST:
        raise FileError(f"the {kind}", f"is full: it holds at most {MAX_LIST // MIB} MiB")
    return armour.encode(group.sibling(kind, body))


def encode_members(group: Object, ids: dict[bytes, bytes]) -> bytes:
    return _encode(Kind.MEMBER_LIST, group, (field for pair in ids.items() for field in pair))


def encode_revoked(group: Object, ids: Iterable[bytes]) -> bytes:
    return _encode(Kind.REVOCATION_LIST, group, ids)


def decode(item: Object) -> tuple[bytes, list[bytes], list[bytes]]:
    """The group's public key, the ids, and in a list of members their names."""
    body = io.BytesIO(item.data[HEADER_SIZE:])
    fields: list[bytes] = []
    has_names = item.kind is Kind.MEMBER_LIST
    while length := body.read(4):
        if len(fields) > MAX_IDS * (2 if has_names else 1):
            raise FileError(item.source, f"has over {MAX_IDS:,} entries")
        fields.append(body.read(int.from_bytes(length)))
        if len(length) < 4 or len(fields[-1]) < int.from_bytes(length):
            raise FileError(item.source, "is truncated")
    names, ids = (fields[1::2], fields[2::2]) if has_names else ([], fields[1:])
    if not fields or len(names) > len(ids) or any(len(id_) != ID_SIZE for id_ in ids):
        raise FileError(item.source, f"is not a well-formed {item.kind}")
    return fields[0], ids, names


def group_of(session: Session) -> Object:
    if session.authority is None:
        raise FileError("--authority", "is needed, as the key's file does not hold it")
    return session.authority


def _read(session: Session, name: str, kind: Kind) -> tuple[list[bytes], list[bytes]]:
    """A file may hold several lists, one after another."""
    all_ids, all_names = [], []
    for item in session.load_all([name], kind):
        group, ids, names = decode(item)
        if group != group_of(session).data:
            raise FileError(item.source, "belongs to another authority")
        all_ids += ids
        all_names += names
    return all_ids, all_names


def read_members(session: Session, name: str) -> dict[bytes, bytes]:
    """Each member's name and id."""
    ids, names = _read(session, name, Kind.MEMBER_LIST)
    members = dict(zip(names, ids, strict=True))
    if len(members) < len(ids):
        raise FileError(name, "lists a name twice")
    return members


def read_revoked(session: Session, *names: str) -> list[bytes]:
    """Each id once, though an older list and a newer one both have it."""
    lists = (_read(session, name, Kind.REVOCATION_LIST)[0] for name in names)
    return list(dict.fromkeys(id_ for ids in lists for id_ in ids))


def beside_key(session: Session, option: str) -> str:
    """The list that this option names, by default the one that `setup` made."""
    given: str | None = getattr(session.options, option)
    return f"{Path(session.options.key).with_suffix('')}.{option}" if given is None else given
