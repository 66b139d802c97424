"""Attacks on the schemes of docs/schemes/barreto.md."""

from golden import bn254
from golden.bn254_outsiders import cyclotomic_element_of_order, fp12_element, twist_point_of_order
from golden.formats import Kind
from golden.groups import G2, GT
from golden.schemes.barreto import e
from golden.tests.attacks import zheng
from golden.tests.scheme_world import flip, patch

SCHEMES = "blmq", "schnorr_gt", "zheng_gt", "clsc"
Y_AT = 40
"""In a request and in a certificateless public key."""


def _bad_values():
    zeros = (0,) * 11
    yield "0", bn254.GT((0, *zeros)), "not_in_group"
    yield "1", bn254.GT.identity(), "identity"
    yield "-1", bn254.GT((bn254.P - 1, *zeros)), "not_in_group"
    yield "1 + p", bn254.GT((bn254.P + 1, *zeros)), "not_canonical"
    yield "any element of Fp12", fp12_element(), "not_in_group"
    yield "g times order 13", GT.G.value * cyclotomic_element_of_order(13), "not_in_group"


def _bad_points(data, at):
    good = G2.decode(data[at : at + G2.size])
    yield "O", patch(data, at, bytes(G2.size)), "identity"
    yield "off the curve", flip(data, at + G2.size - 1), "not_on_curve"
    yield "plus order 13", patch(data, at, (good + twist_point_of_order()).encode()), "not_in_group"


def _plain(w):
    call, name = (w.calls["verify"], "pk") if w.has("verify") else (w.calls["unsigncrypt"], "from")
    for title, y, cause in _bad_values():
        yield f"y = {title}", call.but(cause, **{name: w.model.wrap(Kind.PUBLIC, y.encode())})


def _blmq(w, other):
    verify = w.calls["verify"]
    for title, sig, cause in _bad_points(verify.arguments["sig"], 40):
        yield f"S {title}", verify.but(cause, sig=sig)
    yield "another authority", verify.but("wrong_group", authority=other["pk"])
    moved = w.model.identity(other["pk"], b"alice")["pk"]
    yield "the ID under another authority", verify.but("rejected", authority=other["pk"], pk=moved)
    yield "another authority's secret", w.calls["extract"].but("wrong_group", sk=other["sk"])
    yield "a key under another ID", w.calls["sign"].but("damaged_key", sk=flip(w.alice["sk"], -1))


def _clsc(w, other):
    model, pk = w.model, w.alice["pk"]
    validate, issue, accept = (w.calls[op] for op in ("validate", "issue", "accept"))
    for title, y, cause in _bad_values():
        yield f"y = {title}", validate.but(cause, pk=patch(pk, Y_AT, y.encode()))
        request = patch(issue.arguments["msg"], Y_AT, y.encode())
        yield f"request with y = {title}", issue.but(cause, msg=request)
    for title, bad, cause in _bad_points(pk, Y_AT + GT.size + 32):
        yield f"T {title}", validate.but(cause, pk=bad)
    for title, bad, cause in _bad_points(issue.out, 40):
        yield f"Q_A {title}", accept.but(cause, msg=bad)

    def forged(y, commitment, T):
        h = model.h("pk", commitment.encode(), y.encode(), b"bob")
        fields = y.encode(), model.scalar(h), T(h).encode()
        return model.wrap_owned(Kind.PUBLIC, w.authority, b"bob", *fields)

    one = GT.G * 0
    yield "y = 1 and T = O", validate.but("identity", pk=forged(one, one, lambda _: 0 * G2.G))
    y = e(model.P_A(w.authority, model.h("cl-id", b"bob")), G2.G)
    yield "y = e(P_A, X)", validate.but("rejected", pk=forged(y, y * 7, lambda h: (7 - h) * G2.G))

    renamed = flip(pk, -1)
    yield "a key under another ID", validate.but("rejected", pk=renamed)
    yield "to a key that is not valid", w.calls["signcrypt"].but("rejected", to=[renamed])
    yield "from a key that is not valid", w.calls["unsigncrypt"].but("rejected", from_=renamed)
    yield "another authority", validate.but("wrong_group", authority=other["pk"])
    moved = patch(pk, 8, model.wrap_owned(Kind.PUBLIC, other["pk"], b"")[8:40])
    yield "moved to another authority", validate.but("rejected", authority=other["pk"], pk=moved)
    yield "another authority's secret", issue.but("wrong_group", sk=other["sk"])
    not_hers = issue.but(msg=w.call("request", id=b"carol").out).out
    yield "another user's issued part", accept.but("rejected", msg=not_hers)


def attacks(w):
    if w.has("setup"):
        yield from (_blmq if w.name == "blmq" else _clsc)(w, w.model.setup(w.random))
    else:
        yield from _plain(w)
    if w.has("signcrypt"):
        yield from zheng.attacks(w)
