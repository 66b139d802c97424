"""Attacks on the schemes of docs/schemes/elliott.md."""

from golden import e521
from golden.e521 import ORDER, SMALL_ORDER, G, P, encode_number
from golden.formats import Kind
from golden.groups import KUMMER
from golden.schemes.common import Key
from golden.schemes.elliott import POSSESSION, even
from golden.tests.scheme_world import MESSAGE, flip, patch

SCHEMES = "schnorr_e521", "qdsa", "seg", "kummer_seg", "joint_seg"
BAD_POINTS = [
    ("O", e521.Point.identity().encode(), "identity"),
    ("of order 2", SMALL_ORDER[2].encode(), "not_in_group"),
    ("of order 4", SMALL_ORDER[4].encode(), "not_in_group"),
    ("of mixed order", e521.mixed_order_point(2).encode(), "not_in_group"),
    ("off the curve", e521.off_curve_encoding(), "not_on_curve"),
    ("with x = p", encode_number(P), "not_canonical"),
    ("with a padding bit", encode_number(G.x | 1 << 524), "not_canonical"),
]
BAD_XS = [
    ("0", encode_number(0), "not_in_group identity"),
    ("1", encode_number(1), "not_in_group not_on_curve"),
    ("-1", encode_number(P - 1), "not_in_group not_on_curve"),
    ("of mixed order", encode_number(e521.mixed_order_point(4).kummer()), "not_in_group"),
    ("on the twist", encode_number(e521.twist_x()), "not_on_curve"),
    ("p", encode_number(P), "not_canonical"),
    ("with a padding bit", encode_number(G.kummer() | 1 << 527), "not_canonical"),
]


def _bad(w):
    return BAD_XS if w.model.group == KUMMER else BAD_POINTS


def _signed(w, R, r, x, name):
    """z for any R, as if it were r G."""
    h = w.model.h("h", R, name, MESSAGE)
    return w.model.scalar(even(r + x * even(h)) if w.model.group == KUMMER else r + x * h)


def _encode(w, point):
    return encode_number(point.kummer()) if w.model.group == KUMMER else point.encode()


def _signatures(w):
    verify, A = w.calls["verify"], w.model.secret_key(w.alice["sk"])
    sig = verify.arguments["sig"]

    def signature(R, r):
        return w.model.wrap(Kind.SIGNATURE, R, _signed(w, R, r, A.x, A.name))

    verify.but(sig=signature(_encode(w, 9 * G), 9)).run()
    for title, V, cause in _bad(w):
        yield f"key {title}", verify.but(cause, pk=patch(w.alice["pk"], 8, V))
        yield f"signature with R {title}", verify.but(f"{cause} rejected", sig=signature(V, 0))
    for order in 2, 4:
        R = _encode(w, e521.mixed_order_point(order, 9))
        yield f"signature with R plus order {order}", verify.but("rejected", sig=signature(R, 9))
    negated = encode_number(ORDER - int.from_bytes(sig[74:], "little"))
    yield "q - z", verify.but("rejected", sig=patch(sig, 74, negated))


def _broadcast(w):
    model, sending, opening = w.model, w.calls["signcrypt"], w.calls["unsigncrypt"]
    A, B = model.secret_key(w.alice["sk"]), model.public_key(w.bob["pk"])
    R9, nothing = _encode(w, 9 * G), model.group.G * 0

    def sent(R=R9, r=9, sender=A.name, x=A.x, z=None):
        z = z or _signed(w, R, r, x, sender)
        mask = model.mask(B.Y * (4 * r) if r else nothing, R, B)
        return model.wrap(Kind.CIPHERTEXT, model.enclose(sender, R, z, [mask], MESSAGE).encode())

    assert opening.but(msg=sent()).out == MESSAGE
    for title, V, cause in _bad(w):
        yield f"to a key {title}", sending.but(cause, to=[w.bob["pk"], model.wrap(Kind.PUBLIC, V)])
        yield f"ciphertext with R {title}", opening.but(f"{cause} rejected", msg=sent(V, 0))
        keyless = sent(sender=V, x=0)
        yield f"hidden sender {title}", opening.but("rejected", from_=None, msg=keyless)
    for order in 2, 4:
        R = _encode(w, e521.mixed_order_point(order, 9))
        yield f"ciphertext with R plus order {order}", opening.but("rejected", msg=sent(R))
    z = int.from_bytes(_signed(w, R9, 9, A.x, A.name), "little")
    for title, other in ("0", 0), ("z + q", z + ORDER), ("q - z", ORDER - z):
        yield f"hidden {title}", opening.but("rejected", msg=sent(z=encode_number(other)))
    to_others = sending.but(to=[w.alice["pk"], w.carol["pk"]]).out
    yield "a broadcast to others", opening.but("rejected", msg=to_others)
    for count in 0, 1025:
        miscounted = patch(to_others, 8, count.to_bytes(4))
        yield f"{count} receivers", opening.but("receiver_count", msg=miscounted)


def _joint(w):
    model, (bob, carol) = w.model, (w.bob["pk"], w.carol["pk"])
    sending, share, combine = (w.calls[op] for op in ("signcrypt", "share", "combine"))
    B, sent, shares = model.secret_key(w.bob["sk"]), sending.out, combine.arguments["shares"]

    def announced(key):
        return model.wrap(Kind.PUBLIC, key.name, POSSESSION.prove(model, key.x, w.random, key.name))

    rogue = 7 * G - B.Y
    yield "a rogue key", sending.but("rejected", to=[bob, announced(Key(rogue, rogue.encode(), 7))])
    opposite = announced(Key(-B.Y, (-B.Y).encode(), ORDER - B.x))
    yield "keys that cancel", sending.but("identity", to=[bob, opposite])
    yield "a key twice, with two proofs", sending.but("duplicate", to=[bob, carol, announced(B)])
    yield "a share under a shorter list", share.but("rejected", to=[bob])
    yield "a share under another list", share.but("rejected", to=[bob, w.alice["pk"]])
    yield "a share from an outsider", share.but("rejected", sk=w.alice["sk"])
    for name, at in ("slot", 220), ("sender", 290), ("c", -1):
        yield f"a share with {name} changed", share.but("rejected", msg=flip(sent, at))
    for title, V, cause in BAD_POINTS:
        yield f"a share on R {title}", share.but(cause, msg=patch(sent, 144, V))
        yield f"a share {title}", combine.but(cause, shares=[shares[0], model.wrap(Kind.SHARE, V)])
    yield "a share missing", combine.but("rejected", shares=shares[:1])
    yield "a share twice", combine.but("rejected", shares=shares[:1] * 2)


def attacks(w):
    yield from _signatures(w)
    if w.has("signcrypt"):
        yield from (_joint if w.has("share") else _broadcast)(w)
