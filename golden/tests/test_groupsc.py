import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal, groupsc
from golden.groups import PAIRINGS
from golden.tests import groupsc_cases


@pytest.fixture(scope="module", params=PAIRINGS)
def g(request):
    return groupsc_cases.on(request.param)


@settings(max_examples=6, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(groupsc.SUITES), st.binary(max_size=70), st.integers(1, 3))
def test_every_receiver_opens_and_the_manager_traces(g, suite, message, count):
    sent = g.signcrypt([g.TO_BOB, g.TO_CAROL, g.TO_DAVE][:count], suite=suite, message=message)
    for sk in [g.BOB, g.CAROL, g.DAVE][:count]:
        opened, evidence = groupsc.unsigncrypt(g.AUTHORITY, sk, sent, g.REVOKED, suite)
        assert opened == message
        assert groupsc.trace(g.AUTHORITY, sent, evidence, [g.MALLORY_ID, g.ALICE_ID]) == g.ALICE_ID


def test_the_forger_succeeds_when_it_plays_fair(g):
    sent = g.as_member().encode()
    assert groupsc.unsigncrypt(g.AUTHORITY, g.BOB, sent, g.REVOKED)[0] == g.MESSAGE


def test_bad_ciphertexts_are_refused(g):
    for name, (sent, suite, cause) in g.BAD_CIPHERTEXTS.items():
        with pytest.raises(Refusal) as refusal:
            groupsc.unsigncrypt(g.AUTHORITY, g.BOB, sent, g.REVOKED, suite)
        assert str(refusal.value) == cause, name


def test_copied_points_frame_nobody(g):
    with pytest.raises(Refusal, match="rejected"):
        groupsc.trace(g.AUTHORITY, *g.framing(), [g.ALICE_ID])


def test_a_member_checks_its_credential(g):
    with pytest.raises(Refusal, match="wrong_group"):
        g.signcrypt(sk=g.STRANGER)
