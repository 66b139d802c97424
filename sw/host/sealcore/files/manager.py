"""The commands of a group's manager. Each function's text is its help."""

from sealcore.errors import FileError
from sealcore.files import lists, storage
from sealcore.files.objects import Kind, quoted
from sealcore.files.session import Session, tell


def _members(session: Session) -> dict[bytes, bytes]:
    session.load(session.options.key, Kind.AUTHORITY_SECRET_KEY)
    session.command("trace")
    return lists.read_members(session, lists.beside_key(session, "members"))


def trace(session: Session) -> None:
    """As a group's manager, print the name of the member who sent a file.

    Its receiver makes the evidence, with `unsigncrypt --save-evidence`.
    """
    options = session.options
    names = {id_: name for name, id_ in _members(session).items()}
    evidence = session.load(options.evidence, Kind.EVIDENCE)
    sent = session.load(options.file, Kind.CIPHERTEXT)
    sender = session.call("trace", msg=sent, evidence=evidence, members=list(names))["id"]
    storage.write({storage.Target(storage.STREAM): names[sender] + b"\n"})


def revoke(session: Session) -> None:
    """As a group's manager, add members to its revocation list.

    The list links a revoked member's past messages: give it only to receivers.
    """
    members, list_name = _members(session), lists.beside_key(session, "revoked")
    for name in session.options.member:
        if name not in members:
            cause = f"has no member {quoted(name)}; `sealcore inspect` lists them"
            raise FileError(lists.beside_key(session, "members"), cause)
    target = session.target(list_name, secret=True, update=True)
    with storage.locked(list_name):
        added = (members[name] for name in session.options.member)
        ids = dict.fromkeys([*lists.read_revoked(session, list_name), *added])
        storage.write({target: lists.encode_revoked(lists.group_of(session), ids)})
    tell(f"Wrote {list_name}, with {len(ids):,} revoked: give it to the receivers")
