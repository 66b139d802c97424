"""The command that describes files. Its function's text is its help."""

from collections.abc import Iterator

from sealcore.files import lists
from sealcore.files.objects import HEADER_SIZE, VERSION, Kind, Object, quoted
from sealcore.files.session import Session


def _facts(session: Session, item: Object) -> Iterator[tuple[str, str]]:
    def fingerprint(key: bytes) -> str:
        return session.run("sha256", msg=key)["out"].hex()

    yield "format", f"version {VERSION}, {len(item.data):,} bytes"
    yield "group", item.group
    if item.identity is not None:
        yield "identity", quoted(item.identity)
        if item.kind in (Kind.PUBLIC_KEY, Kind.REQUEST):
            yield "authority", item.data[HEADER_SIZE : HEADER_SIZE + 32].hex()
    if item.kind in (Kind.PUBLIC_KEY, Kind.AUTHORITY_PUBLIC_KEY):
        yield "fingerprint", fingerprint(item.data)
    if item.kind in (Kind.MEMBER_LIST, Kind.REVOCATION_LIST):
        group, ids, names = lists.decode(item)
        yield "authority", fingerprint(group)
        yield "entries", f"{len(ids):,}"
        yield from (("member", quoted(name)) for name in names)


def inspect(session: Session) -> None:
    """Say what files hold, without showing any secret.

    It checks their checksums, but not that a key or a signature is valid.
    """
    for name in session.options.files:
        for item in session.read_objects(name):
            facts = [f"  {title + ':':<13}{fact}" for title, fact in _facts(session, item)]
            print(f"{item.source}: {item}", *facts, sep="\n", flush=True)
