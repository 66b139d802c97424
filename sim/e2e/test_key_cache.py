"""The firmware's cache of validated keys."""

import re
from random import Random

import pytest

from golden.tests import groupsc_cases as cases
from golden.tests.groupsc_cases import ALICE, AUTHORITY, TO_BOB, flip
from golden.tests.scheme_world import world
from sim.e2e.client import ROOT

(CAPACITY,) = map(int, re.findall(r"last (\d+) keys", (ROOT / "docs/commands.md").read_text()))
PAIRING_CYCLES = 30_000  # fewer than a pairing takes, and more than a few lookups
SIGNCRYPT = {"op": "groupsc.signcrypt", "authority": AUTHORITY, "sk": ALICE, "to": [TO_BOB]}


@pytest.fixture
def validates(batch):
    """Tells whether Alice's key has to be validated again."""
    batch.out(**SIGNCRYPT, msg=b"")
    return lambda: batch.ask(**SIGNCRYPT, msg=b"")["import_cycles"] > PAIRING_CYCLES


def test_a_key_stays_until_zeroize(batch, validates):
    assert not validates()
    assert batch.ask(op="zeroize")["ok"]
    assert validates()
    assert not validates()


def test_the_oldest_key_makes_way(batch, validates):
    w, random = world("schnorr_gt"), Random(0).randbytes
    for _ in range(CAPACITY):
        pk = w.calls["keygen"].run(random)["pk"]
        batch.refuses("bad_length", "sig", **w.calls["verify"].but(pk=pk, sig=b"").request)
    assert validates()


@pytest.mark.usefixtures("validates")
def test_a_cached_key_serves_no_other_key_role_or_authority(batch):
    for error, change in [
        ("wrong_group", {"sk": flip(ALICE, 39)}),
        ("wrong_group", {"authority": cases.OTHER_AUTHORITY}),
        ("wrong_kind", {"sk": AUTHORITY}),
    ] * 2:  # a refusal is not cached either
        batch.refuses(error, "sk", **SIGNCRYPT | change, msg=b"")
    batch.refuses("wrong_kind", "sk", op="groupsc.join", authority=AUTHORITY, sk=ALICE)


def test_a_cached_key_serves_no_other_scheme(batch):
    alice = world("schnorr_gt").alice
    assert batch.out(op="schnorr_gt.sign", sk=alice["sk"], msg=b"")
    batch.refuses("wrong_kind", "sk", op="zheng_gt.signcrypt", sk=alice["sk"], to=[b""], msg=b"")
    batch.refuses("wrong_kind", "pk", op="schnorr_gt.verify", pk=alice["sk"], msg=b"", sig=b"")
