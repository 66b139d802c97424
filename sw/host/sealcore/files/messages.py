"""The commands that protect and open messages. Each function's text is its help."""

from sealcore.errors import FileError
from sealcore.files import lists, storage
from sealcore.files.objects import Kind, Object
from sealcore.files.session import Input, Session, tell

# The word after --save- for each output but the message.
SAVED = {"evidence": "evidence", "sig": "signature", "pk": "sender"}


def _secret_key(session: Session, op: str) -> Object:
    """In groupsc members send, and holders of plain secret keys receive."""
    key = session.load(session.options.key, Kind.SECRET_KEY, Kind.MEMBER_KEY)
    session.command(op)
    needed = Kind.MEMBER_KEY if session.offers("join") and op == "signcrypt" else Kind.SECRET_KEY
    return session.check(key, needed)


def _sender(session: Session) -> Object | None:
    name = session.options.from_
    return None if name is None else session.load(name, Kind.PUBLIC_KEY)


def _receivers(session: Session) -> list[Object]:
    return session.load_all(session.options.to, Kind.PUBLIC_KEY)


def _protect(session: Session, op: str, **keys: Input) -> None:
    options = session.options
    session.command(op)
    target = session.target(options.output)
    out = session.call(op, **keys, msg=session.read(options.file))["out"]
    storage.write({target: out if options.raw else session.text(out)})


def _open(session: Session, op: str, extras: dict[str, str | None], **keys: Input) -> None:
    """`extras` names the files for outputs other than the message."""
    options, known = session.options, [output.name for output in session.command(op).outputs]
    plain, targets = session.target(options.output, secret=True), {}
    for output, name in extras.items():
        if name is not None:
            if output not in known:
                raise session.inapplicable(f"--save-{SAVED[output]}")
            # A detached signature opens the ciphertext, as evidence does.
            targets[output] = session.target(name, secret=output != "pk")
    opened = session.call(op, **keys, msg=session.load(options.file, Kind.CIPHERTEXT))
    saved = {target: session.text(opened[output]) for output, target in targets.items()}
    storage.write(saved | {plain: opened["out"]})


def signcrypt(session: Session) -> None:
    """Sign a file and encrypt it, in one step."""
    _protect(session, "signcrypt", sk=_secret_key(session, "signcrypt"), to=_receivers(session))


def unsigncrypt(session: Session) -> None:
    """Decrypt a signcrypted file, and check who sent it.

    Name the sender with --from, except in groupsc, where any member may send.
    """
    options = session.options
    key, sender, revoked = _secret_key(session, "unsigncrypt"), _sender(session), None
    is_group = session.offers("trace")
    if options.revoked:
        if not is_group:
            raise session.inapplicable("--revoked")
        revoked = lists.read_revoked(session, *options.revoked)
    if not (is_group or sender or options.save_sender):
        raise FileError("--from", "is needed, to say who the sender must be")
    extras = {output: getattr(options, f"save_{word}") for output, word in SAVED.items()}
    _open(session, "unsigncrypt", extras, sk=key, from_=sender, revoked=revoked)
    if sender:
        tell(f"From {sender.owner}")
    elif is_group:
        tell(
            "From a member of the group" + ("" if options.revoked else "; no --revoked list given")
        )
    else:
        tell(f"From the key saved in {options.save_sender}, which could be anyone's")


def encrypt(session: Session) -> None:
    """Encrypt a file, without saying who sent it (certfree)."""
    receivers = _receivers(session)
    _protect(session, "encrypt", to=receivers)
    tell(f"For {receivers[0].owner}")


def decrypt(session: Session) -> None:
    """Decrypt a file from `encrypt`."""
    _open(session, "decrypt", {}, sk=_secret_key(session, "decrypt"))


def sign(session: Session) -> None:
    """Make a detached signature on a file."""
    _protect(session, "sign", sk=_secret_key(session, "sign"))


def verify(session: Session) -> None:
    """Check a detached signature on a file.

    Name the signer with --from, or in blmq with --id.
    """
    options, signer = session.options, _sender(session)
    signature = session.load(options.signature, Kind.SIGNATURE)
    if options.id is not None:
        if signer or not session.offers("identity"):
            raise FileError("--id", "stands in for --from, and only in the scheme blmq")
        signer = Object(session.call("identity", id=options.id)["pk"], "--id")
    if signer is None:
        raise FileError("--from", "is needed, to say who the signer must be")
    session.call("verify", pk=signer, sig=signature, msg=session.read(options.file))
    tell(f"Good signature from {signer.owner}")


def share(session: Session) -> None:
    """As one of its holders, help to open a joint_seg file.

    --to names all the holders. Send the share privately to whoever will `combine`.
    """
    key, holders = _secret_key(session, "share"), _receivers(session)
    target = session.target(session.options.output, secret=True)
    sent = session.load(session.options.file, Kind.CIPHERTEXT)
    made = session.call("share", sk=key, to=holders, msg=sent)
    storage.write({target: session.text(made["out"])})


def combine(session: Session) -> None:
    """Open a joint_seg file with a share from each of its holders."""
    options = session.options
    holders, sender = _receivers(session), _sender(session)
    shares = session.load_all(options.share, Kind.SHARE)
    if session.offers("combine") and len(shares) != len(holders):
        raise FileError("--share", f"gives {len(shares)} shares, for {len(holders)} holders")
    extras = {"sig": options.save_signature}
    _open(session, "combine", extras, to=holders, from_=sender, shares=shares)
