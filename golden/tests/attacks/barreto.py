"""Attacks on the schemes of docs/schemes/barreto.md."""

from golden.formats import HEADER_SIZE, Kind
from golden.groups import PAIRINGS
from golden.schemes import PAIRING_SCHEMES
from golden.tests.attacks import zheng
from golden.tests.scheme_world import flip, patch, spoilt

SCHEMES = PAIRING_SCHEMES


def _elements(w):
    """Where each element of each object lies: (name, operation, argument, offset, group)."""
    G1, G2, GT = PAIRINGS[w.curve].curve.groups
    first = HEADER_SIZE
    second = first + 32  # after a scalar, or the authority's name
    inner = 2 * second  # the second field of an object within a secret one
    T = GT.SIZE + 32  # from y
    return {
        "blmq": [
            ("Ppub", "identity", "authority", first, G1),
            ("Q_A", "sign", "sk", first, G2),
            ("S", "verify", "sig", second, G2),
        ],
        "schnorr_gt": [("y", "verify", "pk", first, GT), ("own y", "sign", "sk", second, GT)],
        "zheng_gt": [
            ("y", "signcrypt", "to", first, GT),
            ("y", "unsigncrypt", "from", first, GT),
            ("own y", "unsigncrypt", "sk", second, GT),
        ],
        "clsc": [
            ("Ppub", "request", "authority", first, G1),
            ("y", "issue", "msg", second, GT),
            ("own y", "accept", "state", inner, GT),
            ("Q_A", "accept", "msg", second, G2),
            ("y", "validate", "pk", second, GT),
            ("T", "validate", "pk", second + T, G2),
            ("y", "signcrypt", "sk", inner, GT),
            ("T", "signcrypt", "sk", inner + T, G2),
        ],
    }[w.name]


def bad_elements(w):
    """A holder's own y may instead be compared with g^x."""
    for name, op, argument, at, group in _elements(w):
        good = w.calls[op].arguments[argument]
        is_list = isinstance(good, list)
        for title, bad, cause in spoilt(good[0] if is_list else good, at, group):
            causes = cause + " damaged_key" * (name == "own y")
            changed = w.calls[op].but(causes, **{argument: [bad] if is_list else bad})
            yield f"{op}: {name} in {argument} is {title}", changed


def _blmq(w, other):
    verify = w.calls["verify"]
    yield "another authority", verify.but("wrong_group", authority=other["pk"])
    moved = w.model.identity(other["pk"], b"alice")["pk"]
    yield "the ID under another authority", verify.but("rejected", authority=other["pk"], pk=moved)
    yield "another authority's secret", w.calls["extract"].but("wrong_group", sk=other["sk"])
    yield "a key under another ID", w.calls["sign"].but("damaged_key", sk=flip(w.alice["sk"], -1))


def _clsc(w, other):
    model, pk = w.model, w.alice["pk"]
    validate, issue, accept = (w.calls[op] for op in ("validate", "issue", "accept"))
    GT, G2 = model.group, model.G2

    def forged(y, commitment, T):
        h = model.h("pk", commitment.encode(), y.encode(), b"bob")
        fields = y.encode(), model.scalar(h), T(h).encode()
        return model.wrap_owned(Kind.PUBLIC, w.authority, b"bob", *fields)

    one = GT.G * 0
    yield "y = 1 and T = O", validate.but("identity", pk=forged(one, one, lambda _: 0 * G2.G))
    y = model.e(model.P_A(w.authority, model.h("cl-id", b"bob")), G2.G)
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
    yield from bad_elements(w)
    if w.has("setup"):
        yield from (_blmq if w.name == "blmq" else _clsc)(w, w.model.setup(w.random))
    if w.has("signcrypt"):
        yield from zheng.attacks(w)
