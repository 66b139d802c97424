"""A seeded group, and ciphertexts that the model and the firmware must both refuse."""

from dataclasses import replace
from random import Random

from golden import groupsc
from golden.bn254 import G1, ORDER, P
from golden.groupsc import SHA1_3DES, SHA256_AES, Ciphertext, G
from golden.suites import xor

random = Random(2019).randbytes
MESSAGE = b"meter 17 reads 4711 kWh"

MANAGER, AUTHORITY = groupsc.setup(random)
(ALICE, ALICE_ID), (MALLORY, MALLORY_ID) = (groupsc.join(AUTHORITY, MANAGER, random) for _ in "am")
REVOKED = [MALLORY_ID]
(BOB, TO_BOB), (CAROL, TO_CAROL), (DAVE, TO_DAVE) = (groupsc.keygen(random) for _ in "bcd")
OTHER_MANAGER, OTHER_AUTHORITY = groupsc.setup(random)
STRANGER, _ = groupsc.join(OTHER_AUTHORITY, OTHER_MANAGER, random)

# Where each field of a ciphertext ends, with two slots.
FIELD_ENDS = {"R": 76, "A1": 140, "B": 204, "e": 236, "s_r": 268, "s_id": 300}
FIELD_ENDS |= {"tag 0": 316, "key 0": 348, "tag 1": 364, "key 1": 396, "c": 397}


def signcrypt(to=(TO_BOB,), sk=ALICE, suite=SHA256_AES, message=MESSAGE):
    return groupsc.signcrypt(AUTHORITY, sk, to, message, suite, random)


def flip(data, at):
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def prove(r, A1, B, id_, suite=SHA256_AES, block=None, bound_key=None, slots=()):
    """Sends Bob any points, with the best proof that knowing r and id allows."""
    a, b, D = 1234, 5678, groupsc.address(TO_BOB)
    K = groupsc.sole_key(suite, r * D, r * G, D)
    if slots:
        _, K = groupsc.slot_mask(suite, r * D, r * G, D)  # what a slot of zeros would hold
    c = suite.encrypt(K, block)[: len(block)] if block else suite.encrypt(K, MESSAGE)
    sent = Ciphertext(r * G, A1, B, slots, c)
    e = groupsc.challenge(suite, AUTHORITY, sent, a * G, b * A1, bound_key or K)
    return replace(sent, e=e, s_r=(a - e * r) % ORDER, s_id=(b + e * id_) % ORDER)


def as_member(sk=ALICE, authority=AUTHORITY, r=99, shift=0, **options):
    """`shift` moves a multiple of G from R to B, which leaves their sum unchanged."""
    id_, A = groupsc.member_key(authority, sk)
    return prove(r - shift, r * A, -id_ * r * A + shift * G, id_, **options)


def printed_sign():
    sent = as_member()
    return replace(sent, s_id=(sent.s_id - 2 * sent.e * int.from_bytes(ALICE_ID)) % ORDER)


def readdressed():
    """Carol, who has Bob's secret key too, passes Alice's message to Carol off as one to Bob."""
    data = signcrypt([TO_CAROL])
    sent, (d, D) = Ciphertext.decode(data), groupsc.receiver_key(BOB)
    message, _ = groupsc.unsigncrypt(AUTHORITY, CAROL, data)
    K = groupsc.sole_key(SHA256_AES, d * sent.R, sent.R, D)
    return replace(sent, c=SHA256_AES.encrypt(K, message))


def slot_added_for_bob():
    """The same, by giving Bob a well-formed slot in a message to Carol and Dave."""
    data = signcrypt([TO_CAROL, TO_DAVE])
    sent, (d, D) = Ciphertext.decode(data), groupsc.receiver_key(BOB)
    K = groupsc.unsigncrypt(AUTHORITY, CAROL, data)[1][-32:]
    tag, pad = groupsc.slot_mask(SHA256_AES, d * sent.R, sent.R, D)
    return replace(sent, slots=tuple(sorted((*sent.slots, tag + xor(K, pad)))))


def framing():
    """Alice's points under another message, and evidence whose key opens that message."""
    sent, K = Ciphertext.decode(signcrypt()), bytes(range(32))
    forged = replace(sent, c=SHA256_AES.encrypt(K, b"I confess"))
    return forged.encode(), groupsc.FORMAT.wrap(groupsc.Kind.EVIDENCE, K, suite=SHA256_AES.number)


def bad_padding(block=b"no pad!!"):
    """A member's valid proof on a body that decrypts to just this block."""
    return as_member(suite=SHA1_3DES, block=block).encode(SHA1_3DES)


def _forgeries():
    nothing = G1.identity()
    one, three = as_member(), Ciphertext.decode(signcrypt([TO_BOB, TO_CAROL, TO_DAVE]))
    yield "the printed sign", printed_sign(), "rejected"
    yield "all points O", prove(0, nothing, nothing, 0), "identity"
    yield "A' = O and B = -R", prove(7, nothing, -7 * G, 0), "identity"
    yield "R = O", as_member(shift=99), "identity"
    yield "B = O", replace(one, B=nothing), "identity"
    yield "B = -R", replace(one, B=-one.R), "wrong_group"
    yield "shifted by a current member", as_member(shift=5), "rejected"
    yield "shifted by a revoked member", as_member(MALLORY, shift=5), "rejected"
    yield "a revoked member", as_member(MALLORY), "revoked"
    yield "another group's credential", as_member(STRANGER, OTHER_AUTHORITY), "wrong_group"
    yield "a challenge without K", as_member(bound_key=bytes(32)), "rejected"
    yield "readdressed", readdressed(), "rejected"
    yield "a slot added", slot_added_for_bob(), "rejected"
    yield "a valid proof but no slot", as_member(slots=(bytes(48), b"\1" * 48)), "rejected"
    yield "slots reordered", replace(three, slots=three.slots[::-1]), "rejected"
    for at in range(3):
        kept = three.slots[:at] + three.slots[at + 1 :]
        yield f"slot {at} dropped", replace(three, slots=kept), "rejected"
    for name in "e", "s_r", "s_id":
        yield f"{name} = 0", replace(one, **{name: 0}), "rejected"
        yield f"{name} + q", replace(one, **{name: getattr(one, name) + ORDER}), "not_canonical"
    for name in "R", "A1", "B":
        x, y = getattr(one, name).coordinates
        yield f"{name} with x + p", replace(one, **{name: G1((x + P, y))}), "not_canonical"


def _damage():
    one, two = signcrypt(), signcrypt([TO_BOB, TO_CAROL])
    header = ["bad_format"] * 3 + ["unknown_version"] + ["wrong_kind"] * 3 + ["wrong_suite"]
    for at, cause in enumerate([*header, "receiver_count", "receiver_count", "bad_length"]):
        yield f"header byte {at} flipped", flip(two, at), cause
    yield "no receivers", flip(one, 11), "receiver_count"
    yield "slots read as message", two[:11] + b"\1" + two[12:], "rejected"
    for name, end in FIELD_ENDS.items():
        cause = "not_on_curve" if name in ("R", "A1", "B") else "rejected"
        yield f"{name} flipped", flip(two, end - 1), cause
    for size in 0, 7, 299, 395:
        yield f"cut to {size} bytes", two[:size], "bad_length"
    yield "last byte cut", one[:-1], "rejected"
    yield "one byte more", one + b"\0", "rejected"
    yield "for another receiver", signcrypt([TO_CAROL]), "rejected"
    yield "for other receivers", signcrypt([TO_CAROL, TO_DAVE]), "rejected"
    legacy = signcrypt(suite=SHA1_3DES)
    yield "in the other suite", legacy, "wrong_suite"
    yield "relabelled with the other suite", legacy[:7] + b"\1" + legacy[8:], "rejected"


def _legacy_damage():
    good = signcrypt(suite=SHA1_3DES)
    yield "3des: in the other suite", signcrypt(), "wrong_suite"
    yield "3des: no whole blocks", good[:-1], "bad_length"
    yield "3des: no body", good[:300], "bad_length"
    yield "3des: a block cut", good[:-8], "rejected"
    yield "3des: padding flipped", flip(good, -9), "rejected"
    for block in bytes(8), b"\x09" * 8, b"five \2\3\3", b"\7" + b"\x08" * 7:
        yield f"3des: padding {block.hex()} under a valid proof", bad_padding(block), "rejected"


# What Bob, who knows that Mallory is revoked, must refuse: name -> (ciphertext, suite, cause).
BAD_CIPHERTEXTS = {name: (sent.encode(), SHA256_AES, cause) for name, sent, cause in _forgeries()}
BAD_CIPHERTEXTS |= {name: (data, SHA256_AES, cause) for name, data, cause in _damage()}
BAD_CIPHERTEXTS |= {name: (data, SHA1_3DES, cause) for name, data, cause in _legacy_damage()}
