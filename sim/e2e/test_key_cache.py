"""The firmware's cache of validated keys."""

import re
from random import Random

import pytest

from golden import groupsc
from golden.tests import groupsc_cases
from golden.tests.scheme_world import flip, world
from golden.world import World
from sim.e2e.client import ROOT

(CAPACITY,) = map(int, re.findall(r"last (\d+) keys", (ROOT / "docs/commands.md").read_text()))
PAIRING_CYCLES = 30_000  # fewer than a pairing takes, and more than a few lookups
cases = groupsc_cases.on("bn254")
ALICE, AUTHORITY = cases.ALICE, cases.AUTHORITY
SIGNCRYPT = {"op": "groupsc.signcrypt", "authority": AUTHORITY, "sk": ALICE, "to": [cases.TO_BOB]}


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


def test_a_cached_key_serves_no_other_curve(batch):
    """A receiver's key belongs to no group, so only its curve ties it to one."""
    opening = {"op": "groupsc.unsigncrypt", "authority": AUTHORITY, "sk": cases.BOB}
    assert batch.out(**opening, msg=cases.SENT) == cases.MESSAGE
    _, elsewhere = groupsc.setup(Random(0).randbytes, "bls12_381")
    batch.refuses("wrong_curve", "sk", **opening | {"authority": elsewhere}, msg=cases.SENT)

    verify = world("schnorr_gt").calls["verify"]
    batch.out(**verify.request)
    batch.refuses("wrong_curve", "pk", **verify.request | {"curve": "bls12_381"})


def test_a_cached_identity_serves_no_other_authority(batch):
    verify = world("blmq").calls["verify"]
    batch.out(**verify.request)
    other = World("blmq", b"", seed="other").authority
    batch.refuses("wrong_group", "pk", **verify.but(authority=other).request)


@pytest.mark.parametrize("step", [11, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", ["sk", "from"])
def test_a_cached_key_serves_none_that_differs_in_one_bit(batch, name, step):
    opening = world("zheng_ec").calls["unsigncrypt"]
    assert batch.out(**opening.request) == opening.out
    key = opening.arguments[name]
    for near in (*(flip(key, at) for at in range(len(key))[::-step]), key[:-1], key + b"\0"):
        answer = batch.ask(**opening.but(**{name: near}).request)
        assert not answer["ok"] and answer["message"].startswith(name), answer


@pytest.mark.parametrize("calls", [24, pytest.param(200, marks=pytest.mark.full)])
def test_each_call_gets_its_own_keys_while_others_are_evicted(batch, calls):
    """Each user has two entries, so about a third of the look-ups miss."""
    w, random = World("zheng_ec", b""), Random(calls)
    users = [w.enrol(b"") for _ in range(CAPACITY * 3 // 4)]
    for _ in range(calls):
        sender, receiver = random.sample(users, 2)
        message = random.randbytes(8)
        sent = w.call("signcrypt", sk=sender["sk"], to=[receiver["pk"]], msg=message).out
        opening = w.call("unsigncrypt", sk=receiver["sk"], from_=sender["pk"], msg=sent)
        assert batch.out(**opening.request) == message
