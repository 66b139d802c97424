"""The commands that make keys. Each function's text is its help."""

import os
from pathlib import Path

from sealcore.device import Reply
from sealcore.errors import FileError
from sealcore.files import armour, lists, storage
from sealcore.files.objects import Kind, Object, quoted
from sealcore.files.session import Session, tell
from sealcore.files.storage import Target
from sealcore.scheme_table import CURVE
from sealcore.table.groupsc import MAX_IDS

DEFAULT_SCHEME = "seg"
DEFAULT_CURVE = "bls12_381"


def _targets(session: Session, *suffixes: str) -> list[Target]:
    """The files that take their names from NAME. Only a public key and a request are not secret."""
    name = session.options.name
    return [session.target(f"{name}.{s}", secret=s not in ("pub", "request")) for s in suffixes]


def _save(targets: list[Target], *contents: bytes) -> None:
    storage.write(dict(zip(targets, contents, strict=True)))
    tell("Wrote " + ", ".join(t.name + " (secret)" * t.is_secret for t in targets))


def _save_pair(session: Session, targets: list[Target], keys: Reply) -> None:
    _save(targets, session.text(keys["sk"], with_authority=True), session.text(keys["pk"]))


def _make_keys(session: Session, op: str) -> Reply:
    """Under an authority, the curve is the authority's."""
    has_choice = not session.authority and CURVE in session.command(op).arguments
    return session.call(op, curve=session.options.curve or (DEFAULT_CURVE if has_choice else None))


def setup(session: Session) -> None:
    """Make an authority's keys, NAME.key and NAME.pub.

    In groupsc it also starts the group's lists, NAME.members and NAME.revoked.
    """
    is_group = session.offers("join")
    targets = _targets(session, "key", "pub", *(("members", "revoked") if is_group else ()))
    keys = _make_keys(session, "setup")
    sk, pk = Object(keys["sk"]), Object(keys["pk"])
    empty = [lists.encode_members(pk, {}), lists.encode_revoked(pk, [])] if is_group else []
    _save(targets, armour.encode(sk, pk), armour.encode(pk), *empty)


def keygen(session: Session) -> None:
    """Make a user's keys, NAME.key and NAME.pub.

    In groupsc they are a receiver's: give the group's public key as --authority, which sets
    their curve.
    """
    if not session.authority:
        session.scheme = session.scheme or DEFAULT_SCHEME
    targets = _targets(session, "key", "pub")
    _save_pair(session, targets, _make_keys(session, "keygen"))


def enrol(session: Session) -> None:
    """As an authority, make a user's keys: NAME.key and, except in groupsc, NAME.pub.

    The authority thus knows the secret key. In clsc and certfree, `request` avoids that.
    """
    options = session.options
    master = session.load(options.key, Kind.AUTHORITY_SECRET_KEY)
    identity = os.fsencode(Path(options.name).name) if options.id is None else options.id
    if session.offers("join"):
        _join(session, master, identity)
    elif options.members is not None:
        raise session.inapplicable("--members")
    else:
        targets = _targets(session, "key", "pub")
        _save_pair(session, targets, session.call("extract", sk=master, id=identity))


def _join(session: Session, master: Object, name: bytes) -> None:
    """The list is saved first, so that no key exists which cannot be traced."""
    list_name = lists.beside_key(session, "members")
    targets = [session.target(list_name, secret=True, update=True), *_targets(session, "key")]
    with storage.locked(list_name):
        members = lists.read_members(session, list_name)
        if name in members:
            raise FileError(list_name, f"has a member {quoted(name)} already: choose another --id")
        if len(members) >= MAX_IDS:
            raise FileError(list_name, f"is full: a group has at most {MAX_IDS:,} members")
        joined = session.call("join", sk=master)
        listed = lists.encode_members(lists.group_of(session), members | {name: joined["id"]})
        _save(targets, listed, session.text(joined["sk"], with_authority=True))


def request(session: Session) -> None:
    """Ask an authority for a key that it will not know.

    Send it NAME.request, and keep NAME.state for `accept`.
    """
    targets = _targets(session, "state", "request")
    made = session.call("request", id=session.options.id)
    _save(targets, session.text(made["state"], with_authority=True), session.text(made["out"]))


def issue(session: Session) -> None:
    """As an authority, answer a request. Send the answer back privately.

    --id is the identity that you have established. A request for any other is refused.
    """
    options = session.options
    master = session.load(options.key, Kind.AUTHORITY_SECRET_KEY)
    target = session.target(options.output, secret=True)
    asked = session.load(options.file, Kind.REQUEST)
    if asked.identity != options.id:
        raise FileError(
            asked.source, f"asks for {quoted(asked.identity or b'')}, not for this --id"
        )
    storage.write({target: session.text(session.call("issue", sk=master, msg=asked)["out"])})


def accept(session: Session) -> None:
    """Turn NAME.state and the authority's answer into NAME.key and NAME.pub."""
    state = session.load(f"{session.options.name}.state", Kind.ENROLMENT_STATE)
    targets = _targets(session, "key", "pub")
    issued = session.load(session.options.answer, Kind.ISSUED_PART)
    _save_pair(session, targets, session.call("accept", state=state, msg=issued))
    tell(f"{state.source} is as secret as the key, and no longer needed: delete it")
