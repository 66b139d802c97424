import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden import Refusal, groupsc
from golden.tests import groupsc_cases as cases
from golden.tests.groupsc_cases import ALICE_ID, AUTHORITY, BOB, MALLORY_ID, MESSAGE, REVOKED


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(groupsc.SUITES), st.binary(max_size=70), st.integers(1, 3))
def test_every_receiver_opens_and_the_manager_traces(suite, message, count):
    sent = cases.signcrypt(
        [cases.TO_BOB, cases.TO_CAROL, cases.TO_DAVE][:count], suite=suite, message=message
    )
    for sk in [BOB, cases.CAROL, cases.DAVE][:count]:
        opened, evidence = groupsc.unsigncrypt(AUTHORITY, sk, sent, REVOKED, suite)
        assert opened == message
        assert groupsc.trace(AUTHORITY, sent, evidence, [MALLORY_ID, ALICE_ID]) == ALICE_ID


def test_the_forger_succeeds_when_it_plays_fair():
    assert groupsc.unsigncrypt(AUTHORITY, BOB, cases.as_member().encode(), REVOKED)[0] == MESSAGE


@pytest.mark.parametrize("name", cases.BAD_CIPHERTEXTS)
def test_bad_ciphertext_is_refused(name):
    sent, suite, cause = cases.BAD_CIPHERTEXTS[name]
    with pytest.raises(Refusal, match=cause):
        groupsc.unsigncrypt(AUTHORITY, BOB, sent, REVOKED, suite)


def test_copied_points_frame_nobody():
    with pytest.raises(Refusal, match="rejected"):
        groupsc.trace(AUTHORITY, *cases.framing(), [ALICE_ID])


def test_a_member_checks_its_credential():
    with pytest.raises(Refusal, match="wrong_group"):
        cases.signcrypt(sk=cases.STRANGER)
