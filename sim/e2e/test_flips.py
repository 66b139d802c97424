"""A ciphertext or signature with any one byte changed is refused. `-s` shows the counts.

The one exception is another receiver's slot in a broadcast of `seg` or `kummer_seg`.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random

import pytest
from Crypto.Cipher import AES
from Crypto.Hash import SHA256
from Crypto.PublicKey import ECC
from Crypto.Signature import DSS

from golden import Refusal, ethereum, groupsc
from golden.formats import HEADER_SIZE
from golden.schemes import PAIRING_SCHEMES, SCHEMES
from golden.tests import groupsc_cases
from golden.tests.scheme_world import MESSAGE, world
from sealcore.errors import CommandError
from sealcore.table import COMMANDS

# Every byte of every case would take the simulation most of an hour.
CYCLES_FOR_EACH_CASE = float(os.environ.get("FLIP_CYCLES", 2e6))
CURVES = "bn254", "bls12_381"
CHECKED = {
    "verify": "sig",
    "unsigncrypt": "msg",
    "decrypt": "msg",
    "share": "msg",
    "combine": "msg",
}


@dataclass
class Case:
    op: str
    arguments: dict
    name: str  # of the argument to change
    model: Callable[[bytes], object] | None = None
    unnoticed: range = range(0)

    def flips(self):
        """Each place, and the argument with one bit changed there, in a seeded order."""
        good, random = self.arguments[self.name], Random(self.op)
        for at in random.sample(range(len(good)), len(good)):
            yield at, good[:at] + bytes([good[at] ^ 1 << random.randrange(8)]) + good[at + 1 :]

    def run(self, device, data):
        """Whether the firmware accepts it, and the cycles that this took."""
        try:
            return True, device.call(self.op, **self.arguments | {self.name: data}).cycles
        except CommandError as refusal:
            assert refusal.error not in ("timeout", "bus_error", "refused")
            return False, refusal.cycles


def of_call(call, unnoticed=range(0)):
    def model(data):
        return call.but(**{name: data}).run()

    name = CHECKED[call.op]
    return Case(f"{call.scheme}.{call.op}", call.arguments, name, model, unnoticed)


def of_scheme(scheme, op, curve):
    return of_call(world(scheme, curve).calls[op])


def broadcast(scheme):
    w, first_slot = world(scheme), HEADER_SIZE + 4 + 66
    sent = w.calls["signcrypt"].but(to=[w.carol["pk"], w.bob["pk"]]).out
    return of_call(w.calls["unsigncrypt"].but(msg=sent), range(first_slot, first_slot + 66))


def of_group(curve, suite, receivers):
    def model(data):
        return groupsc.unsigncrypt(group.AUTHORITY, group.BOB, data, suite=suite)

    group = groupsc_cases.on(curve)
    sent = group.signcrypt([group.TO_BOB, group.TO_CAROL][:receivers], suite=suite)
    arguments = {"authority": group.AUTHORITY, "sk": group.BOB, "msg": sent, "suite": suite.name}
    return Case("groupsc.unsigncrypt", arguments, "msg", model)


def bls():
    pk, sig = ethereum.bls_public_key(4711), ethereum.bls_sign(4711, MESSAGE)
    return Case("bls.verify", {"pk": pk, "msg": MESSAGE, "sig": sig}, "sig")


def groth16():
    return Case("groth16.verify", ethereum.groth16_case(Random(16), [7]), "proof")


def ecdsa():
    key, digest = ECC.construct(curve="P-256", d=4711), SHA256.new(MESSAGE)
    sig = DSS.new(key, "deterministic-rfc6979").sign(digest)
    pk = key.public_key().export_key(format="raw")[1:]
    return Case("p256.ecdsa_verify", {"pk": pk, "digest": digest.digest(), "sig": sig}, "sig")


def gcm():
    key, iv = bytes(range(16)), bytes(range(12))
    sent = b"".join(AES.new(key, AES.MODE_GCM, nonce=iv).encrypt_and_digest(MESSAGE))
    return Case("aes_gcm_decrypt", {"key": key, "iv": iv, "msg": sent}, "msg")


def _schemes():
    for name in COMMANDS:
        scheme, _, op = name.partition(".")
        if op in CHECKED and scheme in SCHEMES:
            for curve in CURVES if scheme in PAIRING_SCHEMES else CURVES[:1]:
                title = f"{name} {curve}" if scheme in PAIRING_SCHEMES else name
                yield title, partial(of_scheme, scheme, op, curve)


WITH_A_MODEL = dict(_schemes())
WITH_A_MODEL |= {f"{name} to two": partial(broadcast, name) for name in ("seg", "kummer_seg")}
for curve in CURVES:
    WITH_A_MODEL[f"groupsc {curve}"] = partial(of_group, curve, groupsc.SHA256_AES, 1)
    WITH_A_MODEL[f"groupsc {curve} 3des to two"] = partial(of_group, curve, groupsc.SHA1_3DES, 2)
CASES = WITH_A_MODEL | {make.__name__: make for make in (bls, groth16, ecdsa, gcm)}
SAMPLE = "groupsc bn254", "blmq.verify bls12_381", "seg.unsigncrypt", "bls", "ecdsa", "gcm"


@pytest.mark.parametrize("title", SAMPLE)
def test_the_firmware_refuses_a_few(device, title):
    case = CASES[title]()
    assert case.run(device, case.arguments[case.name])[0]
    assert not any(case.run(device, changed)[0] for _, changed in islice(case.flips(), 2))


@pytest.mark.full
@pytest.mark.parametrize("title", CASES)
def test_the_firmware_refuses_as_many_as_there_is_time_for(device, title):
    case, spent, tried = CASES[title](), 0, 0
    good = case.arguments[case.name]
    assert case.run(device, good)[0]
    for at, changed in case.flips():
        is_accepted, cycles = case.run(device, changed)
        assert is_accepted == (at in case.unnoticed), at
        spent, tried = spent + cycles, tried + 1
        if spent > CYCLES_FOR_EACH_CASE:
            break
    print(f"\n{title}: {tried} of {len(good)} bytes")


@pytest.mark.full
@pytest.mark.parametrize("title", WITH_A_MODEL)
def test_the_model_refuses_every_one(title):
    def accepts(data):
        try:
            case.model(data)
        except Refusal:
            return False
        return True

    case = CASES[title]()
    assert accepts(case.arguments[case.name])
    assert {at for at, changed in case.flips() if accepts(changed)} == set(case.unnoticed)
