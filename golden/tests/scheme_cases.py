"""What the models and the firmware must both refuse: `hostile(scheme)` names each call."""

from functools import cache
from itertools import accumulate

from golden.formats import HEADER_SIZE, MAGIC
from golden.tests.attacks import barreto, behnia, elliott, molenaar
from golden.tests.scheme_world import flip, patch, world

PAPERS = barreto, elliott, molenaar, behnia
ANY_CHECK = "not_canonical not_on_curve not_in_group identity receiver_count bad_length rejected"
HEADER_CAUSES = "unknown_version", "wrong_kind", "wrong_curve", "wrong_kind", "wrong_suite"

# The fields of signatures and ciphertexts, before any message. Scalars are named h and z.
SHORT, LONG = {"h": 32, "z": 32}, {"R": 66, "z": 66}
SEG = {"count": 4, "R": 66, "slot": 66, "sender": 66, "mark": 14}
SIGNATURES = {"schnorr_gt": SHORT, "certfree": SHORT}
CIPHERTEXTS = {"seg": SEG, "kummer_seg": SEG, "joint_seg": {"h": 66, "z": 66} | SEG}
CIPHERTEXTS |= {"certfree": {"R": 32, "u": 32}, "rsa": {"key": 256, "sealed": 272}}
CIPHERTEXTS |= {f"elgamal_{sig}": {"E": 256, "sealed": 80} for sig in ("dsa", "schnorr")}
CIPHERTEXTS |= {f"elgamal_ec{sig}": {"E": 33, "sealed": 80} for sig in ("dsa", "schnorr")}


def _signature_fields(w):
    return {"h": 32, "S": w.model.G2.size} if w.name == "blmq" else SIGNATURES.get(w.name, LONG)


def _damaged(w, call, argument, fields):
    good = call.arguments[argument]

    def changed(causes, data):
        return call.but(causes, **{argument: data})

    for at, cause in enumerate(HEADER_CAUSES, 3):
        yield f"header byte {at} flipped", changed(cause, flip(good, at))
    starts = accumulate(fields.values(), initial=HEADER_SIZE)
    for (name, size), at in zip(fields.items(), starts, strict=False):
        yield f"{name} flipped", changed(ANY_CHECK, flip(good, at + size // 2))
        if name in ("h", "z"):
            group = w.model.group
            beyond = group.decode_scalar(good[at : at + size]) + group.order
            too_big = group.encode_scalar(beyond if beyond < 256**size else group.order)
            yield f"{name} = 0", changed("rejected", patch(good, at, bytes(size)))
            yield f"{name} + q", changed("not_canonical", patch(good, at, too_big))
    shortest = HEADER_SIZE + sum(fields.values())
    yield "cut short", changed("bad_length", good[: shortest - 1])
    yield "one byte more", changed("bad_length" if argument == "sig" else "rejected", good + b"\0")
    if argument == "msg":
        yield "last byte flipped", changed("rejected", flip(good, -1))
        yield "last byte cut", changed("rejected", good[:-1])


def _is_object(value):
    first = value[0] if isinstance(value, list) else value
    return isinstance(first, bytes) and first.startswith(MAGIC)


def _misshapen(call):
    """Every key, state and protocol message that a call takes."""
    for name, value in call.arguments.items():
        is_list = isinstance(value, list)
        good = value[0] if is_list else value
        opens = call.op in ("unsigncrypt", "decrypt", "share", "combine")
        if not _is_object(value) or name == "sig" or (name == "msg" and opens):
            continue
        shapes = {
            "cut": ("bad_length", good[:-1]),
            "extended": ("bad_length", good + b"\0"),
            "of another scheme": ("wrong_kind", flip(good, 4)),
        }
        for title, (cause, data) in shapes.items():
            yield (
                f"{name} {title}",
                call.but(cause, **{name: [data, *value[1:]] if is_list else data}),
            )


def _common(w):
    for op, call in w.calls.items():
        yield from ((f"{op}: {title}", case) for title, case in _misshapen(call))
    if verify := w.calls.get("verify"):
        for title, case in _damaged(w, verify, "sig", _signature_fields(w)):
            yield f"signature: {title}", case
        yield "another message", verify.but("rejected", msg=b"")
        yield "another signer", verify.but("rejected", pk=w.carol["pk"])
    if opening := w.calls.get("unsigncrypt") or w.calls.get("decrypt") or w.calls.get("combine"):
        for title, case in _damaged(w, opening, "msg", CIPHERTEXTS.get(w.name, SHORT)):
            yield f"ciphertext: {title}", case
        if "from" in opening.arguments:
            yield "another sender", opening.but("rejected", from_=w.carol["pk"])
        if "sk" in opening.arguments:
            not_mine = "rejected not_canonical" if w.name == "rsa" else "rejected"
            yield "another receiver", opening.but(not_mine, sk=w.carol["sk"])
            yield "a damaged secret key", opening.but("damaged_key", sk=flip(w.bob["sk"], 20))
        if opening.op == "unsigncrypt":
            yield "roles swapped", opening.but(not_mine, sk=w.alice["sk"], from_=w.bob["pk"])


def mixed(name, curve, other):
    """Calls on `curve` that name the `other` one, or that have one object from it."""
    for op, call in world(name, curve).calls.items():
        theirs = world(name, other).calls[op].arguments
        objects = [argument for argument, value in theirs.items() if _is_object(value)]
        if objects:
            yield f"{op}: names {other}", call.but("wrong_curve", curve=other)
        for argument in objects if len(objects) > 1 else ():
            changed = call.but("wrong_curve", **{argument: theirs[argument]})
            yield f"{op}: {argument} on {other}", changed


@cache
def hostile(name, curve="bn254"):
    """Title -> `Call`, whose `causes` are the errors that may answer it."""
    w = world(name, curve)
    paper = next(paper for paper in PAPERS if name in paper.SCHEMES)
    return dict([*_common(w), *paper.attacks(w)])
