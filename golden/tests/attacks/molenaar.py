"""Attacks on the schemes of docs/schemes/molenaar.md."""

from golden import dl, p256
from golden.formats import Kind
from golden.groups import P256
from golden.schemes import rsa
from golden.schemes.baselines import seal
from golden.schemes.common import digest
from golden.tests.attacks import zheng
from golden.tests.scheme_world import MESSAGE, flip, patch

SCHEMES = "zheng_dl", "zheng_ec", "rsa", "elgamal_dsa", "elgamal_schnorr"
SCHEMES += "elgamal_ecdsa", "elgamal_ecschnorr"


def _bad_residues(good):
    y = int.from_bytes(good)
    values = {"0": 0, "p - 1": dl.P - 1, "-y": dl.P - y, "2": 2}
    yield from ((title, v.to_bytes(256), "not_in_group") for title, v in values.items())
    yield "1", (1).to_bytes(256), "identity"
    yield "p + 1", (dl.P + 1).to_bytes(256), "not_canonical"


def _bad_points(good):
    yield "O", bytes(64), "identity"
    yield "off the curve", flip(good, -1), "not_on_curve"
    yield "on the twist", p256.twist_point().encode(), "not_on_curve"
    yield "with x = p", patch(good, 0, p256.P.to_bytes(32)), "not_canonical"


def _bad_short_points(good):
    yield "O", bytes(33), "not_canonical"
    yield "on the twist", p256.twist_point().compress(), "not_on_curve"
    yield "with x = p", b"\2" + p256.P.to_bytes(32), "not_canonical"
    yield "negated", flip(good, 0), "rejected"


def _bad_moduli(good):
    yield "even", flip(good, -1), "not_canonical"
    yield "of 2,047 bits", patch(good, 0, b"\x7f"), "not_canonical"


def _elgamal(w):
    model, opening = w.model, w.calls["unsigncrypt"]
    sent, on_curve = opening.arguments["msg"], model.group == P256
    for title, E, cause in (
        _bad_short_points(sent[8:41]) if on_curve else _bad_residues(sent[8:264])
    ):
        yield f"E {title}", opening.but(cause, msg=patch(sent, 8, E))

    A, B, C = (model.secret_key(user["sk"]) for user in (w.alice, w.bob, w.carol))
    signature = model.sign_for(A, B, MESSAGE, w.random)
    assert opening.but(msg=model.envelope(5, A, B, MESSAGE, signature)).out == MESSAGE
    passed_on = model.envelope(5, A, C, MESSAGE, signature)
    yield "passed on to a third party", opening.but("rejected", sk=w.carol["sk"], msg=passed_on)
    for at in 0, 32:
        for title, k in ("0", 0), ("q", model.group.order):
            forged = model.envelope(5, A, B, MESSAGE, patch(signature, at, k.to_bytes(32)))
            yield f"signature with {title} at {at}", opening.but("rejected", msg=forged)


def _rsa(w):
    model, opening, key = w.model, w.calls["unsigncrypt"], bytes(range(32))
    A, n_B = model.secret_key(w.alice["sk"])[0], model.modulus(w.bob["pk"])
    n_A, good_key = A.public_numbers.n, rsa.oaep_block(key, bytes(32))

    def signed(to=w.bob, change=0, salt=0):
        d = model.suite.x("digest", digest(w.alice["pk"]), digest(to["pk"]), MESSAGE)
        return pow(rsa.pss_block(d, salt.to_bytes(32)) ^ change, A.d, n_A)

    def sent(signature, block=good_key):
        wrapped = pow(block, rsa.EXPONENT, n_B).to_bytes(256)
        return model.wrap(Kind.CIPHERTEXT, wrapped, seal(key, MESSAGE, signature.to_bytes(256)))

    assert opening.but(msg=sent(signed())).out == MESSAGE
    unreduced = (signed(salt=salt) + n_A for salt in range(1000))
    forgeries = {
        "signature plus n": sent(next(s for s in unreduced if s < 2**2048)),
        "passed on to a third party": sent(signed(w.carol)),
        "signature 0": sent(0),
        "signature n": sent(n_A),
        "PSS with another trailer": sent(signed(change=1)),
        "PSS with a bit in its padding": sent(signed(change=1 << 1500)),
        "PSS without its separator": sent(signed(change=1 << 8 * 65)),
        "OAEP with a first byte": sent(signed(), good_key | 1 << 2040),
        "OAEP of a longer key": sent(signed(), rsa.oaep_block(b"\1" + key, bytes(32))),
        "OAEP of a shorter key": sent(signed(), rsa.oaep_block(key[1:], bytes(32))),
        "OAEP block 0": sent(signed(), 0),
    }
    yield from ((title, opening.but("rejected", msg=data)) for title, data in forgeries.items())
    too_big = patch(opening.arguments["msg"], 8, n_B.to_bytes(256))
    yield "wrapped key n", opening.but("not_canonical", msg=too_big)
    for part, name in enumerate(["q", "dp", "dq", "1/q"], 1):
        damaged = flip(w.bob["sk"], 128 * part + 20)
        yield f"a damaged {name}", opening.but("damaged_key", sk=damaged)


def attacks(w):
    if w.name == "rsa":
        bad_keys, special = _bad_moduli, _rsa
    else:
        bad_keys = _bad_points if w.model.group == P256 else _bad_residues
        special = zheng.attacks if w.name.startswith("zheng") else _elgamal
    for title, Y, cause in bad_keys(w.alice["pk"][8:]):
        pk = w.model.wrap(Kind.PUBLIC, Y)
        yield f"to a key {title}", w.calls["signcrypt"].but(cause, to=[pk])
        yield f"from a key {title}", w.calls["unsigncrypt"].but(cause, from_=pk)
    yield from special(w)
