"""No word of a secret stays in main memory, the stack included, after a groupsc command."""

from random import Random

import pytest

from golden import groupsc as model
from golden.bn254 import G1, ORDER, encode_scalar
from golden.drbg import SEED_SIZE, CtrDrbg
from golden.formats import HEADER_SIZE
from golden.suites import WIDE, Suite, to_scalar
from golden.tests.groupsc_cases import ALICE, AUTHORITY, BOB, MANAGER, TO_BOB, TO_CAROL
from sim.e2e import leftovers

SEED = "wiping"
MESSAGE = Random(SEED).randbytes(45)


def seeded():
    return CtrDrbg(SEED.encode().ljust(SEED_SIZE, b"\0")).generate


def left_behind(secrets, keys, operation, **arguments):
    """`keys` may stay in the firmware's cache until `zeroize`, and `secrets` may not."""
    call = f"groupsc.{operation}", {"authority": AUTHORITY} | arguments
    found = leftovers.left_behind(secrets, SEED, call)
    return found | leftovers.left_behind(keys, SEED, call, ("zeroize", {})) if keys else found


def test_making_keys():
    drawn = seeded()(WIDE)
    member, _ = model.join(AUTHORITY, MANAGER, seeded())
    secrets = drawn, member[HEADER_SIZE:]
    assert not left_behind(secrets, [MANAGER[HEADER_SIZE:]], "join", sk=MANAGER)
    assert not left_behind(secrets, [], "keygen")


def test_tracing():
    sent = model.signcrypt(AUTHORITY, ALICE, [TO_BOB], MESSAGE, model.SHA256_AES, seeded())
    _, evidence = model.unsigncrypt(AUTHORITY, BOB, sent, [], model.SHA256_AES)
    sender, other = ALICE[HEADER_SIZE:][:32], 12345
    a_prime = G1.decode(sent[HEADER_SIZE + 4 + 64 :][:64])
    secrets = sender, evidence[HEADER_SIZE:], (other * -a_prime).encode()
    members = [sender, encode_scalar(other)]
    assert not left_behind(secrets, [], "trace", msg=sent, evidence=evidence, members=members)


@pytest.mark.parametrize(
    ("suite", "to"), [(model.SHA256_AES, [TO_BOB]), (model.SHA1_3DES, [TO_CAROL, TO_BOB])]
)
def test_sending_and_opening(monkeypatch, suite, to):
    derived, x = {}, Suite.x

    def record(self, use, *fields, **length):
        derived[use] = x(self, use, *fields, **length)
        return derived[use]

    monkeypatch.setattr(Suite, "x", record)
    sent = model.signcrypt(AUTHORITY, ALICE, to, MESSAGE, suite, seeded())
    del derived["chal"]
    pad = derived.pop("slot", b"")[model.TAG :]
    nonces = [to_scalar(derived["nonce"][n * WIDE :][:WIDE], ORDER) for n in range(3)]
    d, D = model.receiver_key(BOB)
    secrets = [*derived.values(), pad, (nonces[0] * D).encode(), MESSAGE]
    secrets += map(encode_scalar, nonces)
    keys = ALICE[HEADER_SIZE:], encode_scalar(d)

    common = {"suite": suite.name}
    assert not left_behind(secrets, keys, "signcrypt", sk=ALICE, to=to, msg=MESSAGE, **common)
    assert not left_behind(secrets, keys, "unsigncrypt", sk=BOB, msg=sent, **common)
