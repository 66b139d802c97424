"""Attacks on the scheme of docs/schemes/behnia.md."""

from itertools import count

from golden import fourq
from golden.formats import Kind
from golden.fourq import COFACTOR, G, Point
from golden.groups import FOURQ
from golden.schemes.behnia import PICKS, TABLE
from golden.tests.scheme_world import MESSAGE, flip, patch

SCHEMES = ("certfree",)
ORDERS = 2, 7, 56
OFF_CURVE = [
    ("off the curve", fourq.off_curve_encoding(), "not_on_curve"),
    ("with a half of p", fourq.P.to_bytes(32, "little"), "not_canonical"),
    ("with bit 127", patch(G.encode(), 15, b"\x8e"), "not_canonical"),
]
SMALL = {f"of order {n}": fourq.small_order_point(n) for n in ORDERS}
BAD_POINTS = [
    *OFF_CURVE,
    ("O", Point.identity().encode(), "identity"),
    *((title, point.encode(), "not_in_group") for title, point in SMALL.items()),
    *((f"plus order {n}", fourq.mixed_order_point(n).encode(), "not_in_group") for n in ORDERS),
]


def edge_users(w):
    """Honest keys whose indexes take in the first entry, the last, and one twice."""
    wanted = [lambda js: 0 in js, lambda js: TABLE - 1 in js, lambda js: len(set(js)) < PICKS]
    keys = (w.call("extract", sk=w.master, id=b"user %d" % n).answer for n in count())
    return [next(key for key in keys if fits(w.model.indexes(key["pk"]))) for fits in wanted]


def _keys(w):
    issue, accept, verify = (w.calls[op] for op in ("issue", "accept", "verify"))
    pk = w.alice["pk"]
    for title, point, cause in BAD_POINTS:
        yield f"U {title}", issue.but(cause, msg=patch(issue.arguments["msg"], 40, point))
        yield f"issued Q {title}", accept.but(cause, msg=patch(issue.out, 40, point))
        yield f"Q {title}", verify.but(cause, pk=patch(pk, 40, point))
        table = w.model.wrap(Kind.AUTHORITY_PUBLIC, point * TABLE)
        under = w.model.wrap_owned(Kind.PUBLIC, table, b"alice", G.encode())
        yield f"V_j {title}", verify.but(cause, authority=table, pk=under)
    yield "a changed w", accept.but("rejected", msg=flip(issue.out, 80))
    too_big = patch(issue.out, 72, FOURQ.encode_scalar(FOURQ.order))
    yield "w = q", accept.but("not_canonical", msg=too_big)
    yield "another ID", verify.but("rejected", pk=flip(pk, -1))
    yield "another Q", verify.but("rejected", pk=patch(pk, 40, G.encode()))
    other = w.authority[:-32] + G.encode()
    yield "another authority", verify.but("wrong_group", authority=other)
    yield "a secret under another table", w.calls["extract"].but("wrong_group", authority=other)
    yield "another authority's secret", issue.but("wrong_group", sk=flip(w.master, 8))


def _messages(w):
    model, decrypt, verify = w.model, w.calls["decrypt"], w.calls["verify"]
    B, s = model.secret_key(w.authority, w.bob["sk"]), bytes(32)
    r = model.h("r", s, B.name, MESSAGE)

    def sent(point):
        R = point.encode()
        u = model.mask(s, B.x * point, R, B)
        return model.wrap(Kind.CIPHERTEXT, R, u, model.suite.encrypt(s, MESSAGE, R))

    assert decrypt.but(msg=sent(r * G)).out == MESSAGE
    for title, point in (SMALL | {"O": Point.identity()}).items():
        yield f"R {title}", decrypt.but("rejected", msg=sent(point))
        if point:
            yield f"R plus a point {title}", decrypt.but("rejected", msg=sent(r * G + point))
    for title, R, cause in OFF_CURVE:
        yield f"R {title}", decrypt.but(cause, msg=patch(decrypt.arguments["msg"], 8, R))

    # Mallory enrols with U = Y_A, so that her key is Y_A + w G.
    A, sig = model.public_key(w.authority, w.alice["pk"]), verify.arguments["sig"]
    request = model.wrap_owned(Kind.REQUEST, w.authority, b"mallory", A.Y.encode())
    issued = w.calls["issue"].but(msg=request).out
    h, z, offset = FOURQ.nonzero_scalars(sig[8:40], sig[40:], issued[72:])
    pk = model.wrap_owned(Kind.PUBLIC, w.authority, b"mallory", issued[40:72])
    moved = patch(sig, 40, model.scalar(z - h * offset))
    yield "a moved signature", verify.but("rejected", pk=pk, sig=moved)


def _exchange(w):
    model = w.model
    offer, answer, finish, confirm = (
        w.calls[op] for op in ("offer", "answer", "finish", "confirm")
    )
    small = [(title, point.encode(), "identity") for title, point in SMALL.items()]
    for title, M, cause in [*OFF_CURVE, *small, ("O", Point.identity().encode(), "identity")]:
        yield f"offer {title}", answer.but(cause, msg=patch(offer.out, 8, M))
        yield f"answer {title}", finish.but(cause, msg=patch(answer.out, 8, M))
    yield "a changed tag", finish.but("rejected", msg=flip(answer.out, -1))
    yield "a changed confirmation", confirm.but("rejected", msg=flip(finish.out, -1))
    yield "a reflected tag", confirm.but("rejected", msg=patch(finish.out, 8, answer.out[40:]))
    yield "a reflected M", finish.but("rejected", msg=patch(answer.out, 8, offer.out[8:]))
    mirrored = answer.but(sk=w.alice["sk"], peer=w.bob["pk"]).out
    yield "her own answer to her offer", finish.but("rejected", msg=mirrored)
    yield "an answer from Carol", finish.but("rejected", msg=answer.but(sk=w.carol["sk"]).out)
    swapped = finish.but("rejected", sk=w.bob["sk"], peer=w.alice["pk"])
    yield "exchange with roles swapped", swapped

    # With Alice's own key and a z of his own, a thief has every term but z_A Y_B.
    A, B = (model.secret_key(w.authority, user["sk"]) for user in (w.alice, w.bob))
    M_A, M_B = offer.out[8:], (5 * G).encode()
    M = COFACTOR * Point.decode(M_A)
    Z = 5 * COFACTOR * A.Y, COFACTOR * A.x * B.Y, 5 * M
    posing = model.wrap(Kind.ANSWER, M_B, model.session(Z, A.name, M_A, B.name, M_B)[2])
    yield "posing as Bob with Alice's key", finish.but("rejected", msg=posing)


def attacks(w):
    for part in _keys, _messages, _exchange:
        yield from part(w)
