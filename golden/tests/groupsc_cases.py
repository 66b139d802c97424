"""A seeded group on each curve, and ciphertexts that the model and the firmware must refuse."""

from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate
from random import Random

from golden import groupsc
from golden.formats import Kind
from golden.groups import PAIRINGS
from golden.groupsc import SHA1_3DES, SHA256_AES, Ciphertext
from golden.outsiders import small_order_points
from golden.suites import xor
from golden.tests.scheme_world import MESSAGE, flip


class Cases:
    """Alice and Mallory, who is revoked, are members. Bob, Carol and Dave are receivers."""

    MESSAGE = MESSAGE

    def __init__(self, curve):
        self.curve, self.random = curve, Random(2019).randbytes
        self.G1, self.wrap = PAIRINGS[curve].G1, groupsc.format_on(curve).wrap
        self.G, self.q = self.G1.G, self.G1.order

        self.MANAGER, self.AUTHORITY = groupsc.setup(self.random, curve)
        self.ALICE, self.ALICE_ID = groupsc.join(self.AUTHORITY, self.MANAGER, self.random)
        self.MALLORY, self.MALLORY_ID = groupsc.join(self.AUTHORITY, self.MANAGER, self.random)
        self.REVOKED = [self.MALLORY_ID]
        self.BOB, self.TO_BOB = groupsc.keygen(self.random, curve)
        self.CAROL, self.TO_CAROL = groupsc.keygen(self.random, curve)
        self.DAVE, self.TO_DAVE = groupsc.keygen(self.random, curve)
        self.OTHER_MANAGER, self.OTHER_AUTHORITY = groupsc.setup(self.random, curve)
        self.STRANGER, _ = groupsc.join(self.OTHER_AUTHORITY, self.OTHER_MANAGER, self.random)
        self.SENT = self.signcrypt()
        self.EVIDENCE = groupsc.unsigncrypt(self.AUTHORITY, self.BOB, self.SENT)[1]

    def signcrypt(self, to=None, sk=None, suite=SHA256_AES, message=MESSAGE):
        """By default, from Alice to Bob."""
        sk, to = sk or self.ALICE, to or [self.TO_BOB]
        return groupsc.signcrypt(self.AUTHORITY, sk, to, message, suite, self.random)

    def prove(self, r, A1, B, id_, suite=SHA256_AES, block=None, bound_key=None, slots=()):
        """Sends Bob any points, with the best proof that knowing r and id allows."""
        a, b, D, G = 1234, 5678, groupsc.address(self.TO_BOB), self.G
        K = groupsc.sole_key(suite, r * D, r * G, D)
        if slots:
            _, K = groupsc.slot_mask(suite, r * D, r * G, D)  # what a slot of zeros would hold
        c = suite.encrypt(K, block)[: len(block)] if block else suite.encrypt(K, MESSAGE)
        sent = Ciphertext(r * G, A1, B, slots, c)
        e = groupsc.challenge(suite, self.AUTHORITY, sent, a * G, b * A1, bound_key or K)
        return replace(sent, e=e, s_r=(a - e * r) % self.q, s_id=(b + e * id_) % self.q)

    def as_member(self, sk=None, authority=None, r=99, shift=0, **options):
        """`shift` moves a multiple of G from R to B, which leaves their sum unchanged."""
        id_, A = groupsc.member_key(authority or self.AUTHORITY, sk or self.ALICE)
        return self.prove(r - shift, r * A, -id_ * r * A + shift * self.G, id_, **options)

    def printed_sign(self):
        sent = self.as_member()
        return replace(sent, s_id=(sent.s_id - 2 * sent.e * int.from_bytes(self.ALICE_ID)) % self.q)

    def readdressed(self):
        """Carol, who has Bob's secret key too, passes her message from Alice off as one to Bob."""
        sent, (d, D) = Ciphertext.decode(self.signcrypt([self.TO_CAROL])), self._bobs_key()
        K = groupsc.sole_key(SHA256_AES, d * sent.R, sent.R, D)
        return replace(sent, c=SHA256_AES.encrypt(K, MESSAGE))

    def slot_added_for_bob(self):
        """The same, by giving Bob a well-formed slot in a message to Carol and Dave."""
        data = self.signcrypt([self.TO_CAROL, self.TO_DAVE])
        sent, (d, D) = Ciphertext.decode(data), self._bobs_key()
        K = groupsc.unsigncrypt(self.AUTHORITY, self.CAROL, data)[1][-32:]
        tag, pad = groupsc.slot_mask(SHA256_AES, d * sent.R, sent.R, D)
        return replace(sent, slots=tuple(sorted((*sent.slots, tag + xor(K, pad)))))

    def _bobs_key(self):
        return groupsc.receiver_key(self.BOB)

    def framing(self):
        """Alice's points under another message, and evidence whose key opens that message."""
        K = bytes(range(32))
        forged = replace(Ciphertext.decode(self.SENT), c=SHA256_AES.encrypt(K, b"I confess"))
        return forged.encode(), self.wrap(Kind.EVIDENCE, K, suite=SHA256_AES.number)

    def bad_padding(self, block=b"no pad!!"):
        """A member's valid proof on a body that decrypts to just this block."""
        return self.as_member(suite=SHA1_3DES, block=block).encode(SHA1_3DES)

    def outside_g1(self):
        """No pairing sees a point of small order, so only a check of the subgroup finds these."""
        sent = Ciphertext.decode(self.SENT)
        for order, T in small_order_points(self.G1.element).items():
            for name in "R", "A1", "B":
                yield f"{name} + T{order}", replace(sent, **{name: getattr(sent, name) + T})
            yield f"R + T{order} and B - T{order}", replace(sent, R=sent.R + T, B=sent.B - T)
            yield f"A1 + T{order} and B = -R", replace(sent, A1=sent.A1 + T, B=-sent.R)

    def _forgeries(self):
        nothing, as_member, one = self.G.identity(), self.as_member, self.as_member()
        three = Ciphertext.decode(self.signcrypt([self.TO_BOB, self.TO_CAROL, self.TO_DAVE]))
        yield "the printed sign", self.printed_sign(), "rejected"
        yield "all points O", self.prove(0, nothing, nothing, 0), "identity"
        yield "A' = O and B = -R", self.prove(7, nothing, -7 * self.G, 0), "identity"
        yield "R = O", as_member(shift=99), "identity"
        yield "B = O", replace(one, B=nothing), "identity"
        yield "B = -R", replace(one, B=-one.R), "wrong_group"
        yield "shifted by a current member", as_member(shift=5), "rejected"
        yield "shifted by a revoked member", as_member(self.MALLORY, shift=5), "rejected"
        yield "a revoked member", as_member(self.MALLORY), "revoked"
        yield "another group's", as_member(self.STRANGER, self.OTHER_AUTHORITY), "wrong_group"
        yield "a challenge without K", as_member(bound_key=bytes(32)), "rejected"
        yield "readdressed", self.readdressed(), "rejected"
        yield "a slot added", self.slot_added_for_bob(), "rejected"
        yield "a valid proof but no slot", as_member(slots=(bytes(48), b"\1" * 48)), "rejected"
        yield "slots reordered", replace(three, slots=three.slots[::-1]), "rejected"
        for at in range(3):
            kept = three.slots[:at] + three.slots[at + 1 :]
            yield f"slot {at} dropped", replace(three, slots=kept), "rejected"
        for name in "e", "s_r", "s_id":
            yield f"{name} = 0", replace(one, **{name: 0}), "rejected"
            yield (
                f"{name} + q",
                replace(one, **{name: getattr(one, name) + self.q}),
                "not_canonical",
            )
        for name in "R", "A1", "B":
            x, y = getattr(one, name).coordinates
            beyond = self.G1.element((x + self.G.curve.p, y))
            yield f"{name} with x + p", replace(one, **{name: beyond}), "not_canonical"
        yield from ((name, sent, "not_in_group") for name, sent in self.outside_g1())

    def _damage(self):
        one, two = self.SENT, self.signcrypt([self.TO_BOB, self.TO_CAROL])
        header = ["bad_format"] * 3 + ["unknown_version", "wrong_kind", "wrong_curve", "wrong_kind"]
        start = [*header, "wrong_suite", "receiver_count", "receiver_count", "bad_length"]
        for at, cause in enumerate(start):
            yield f"header byte {at} flipped", flip(two, at), cause
        yield "no receivers", flip(one, 11), "receiver_count"
        yield "slots read as message", two[:11] + b"\1" + two[12:], "rejected"

        points = dict.fromkeys(("R", "A1", "B"), self.G1.size)
        sizes = {"start": 12, **points, "e": 32, "s_r": 32, "s_id": 32}
        sizes |= {"tag 0": 16, "key 0": 32, "tag 1": 16, "key 1": 32, "c": 1}
        ends = dict(zip(sizes, accumulate(sizes.values()), strict=True))
        for name in list(ends)[1:]:
            cause = "not_on_curve" if name in points else "rejected"
            yield f"{name} flipped", flip(two, ends[name] - 1), cause
        for name in "start", "s_id", "key 1":
            yield f"cut within {name}", two[: ends[name] - 1], "bad_length"
        for size in 0, 7:
            yield f"cut to {size} bytes", two[:size], "bad_length"
        yield "last byte cut", one[:-1], "rejected"
        yield "one byte more", one + b"\0", "rejected"
        yield "for another receiver", self.signcrypt([self.TO_CAROL]), "rejected"
        yield "for other receivers", self.signcrypt([self.TO_CAROL, self.TO_DAVE]), "rejected"
        legacy = self.signcrypt(suite=SHA1_3DES)
        yield "in the other suite", legacy, "wrong_suite"
        yield "relabelled with the other suite", legacy[:7] + b"\1" + legacy[8:], "rejected"

    def _legacy_damage(self):
        good = self.signcrypt(suite=SHA1_3DES)
        yield "3des: in the other suite", self.SENT, "wrong_suite"
        yield "3des: no whole blocks", good[:-1], "bad_length"
        yield "3des: no body", good[: len(self.SENT) - len(MESSAGE)], "bad_length"
        yield "3des: a block cut", good[:-8], "rejected"
        yield "3des: padding flipped", flip(good, -9), "rejected"
        for block in bytes(8), b"\x09" * 8, b"five \2\3\3", b"\7" + b"\x08" * 7:
            name = f"3des: padding {block.hex()} under a valid proof"
            yield name, self.bad_padding(block), "rejected"

    @cached_property
    def BAD_CIPHERTEXTS(self):
        """What Bob, who knows `REVOKED`, must refuse: name -> (ciphertext, suite, cause)."""
        bad = {name: (sent.encode(), SHA256_AES, cause) for name, sent, cause in self._forgeries()}
        bad |= {name: (data, SHA256_AES, cause) for name, data, cause in self._damage()}
        return bad | {name: (data, SHA1_3DES, cause) for name, data, cause in self._legacy_damage()}


on = cache(Cases)
