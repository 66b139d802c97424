"""Every operation on a secret takes the same steps whatever the secret, and leaves none of it."""

import re

import pytest

from sealcore.simulator import FIRMWARE
from sealcore.table import COMMANDS
from sim.secrets.compare import faults
from sim.secrets.program import RETURN, Program
from sim.secrets.recipes import COVERED, EXEMPT, SUBJECTS, is_exempt, matches, script
from sim.secrets.twin import Secrets, Twin

FIRST = Secrets("a", "a")
OTHERS = {
    "random": Secrets("b", "b"),
    "low": Secrets("low", "low"),
    "high": Secrets("high", "high"),
}
SAME_KEYS = Secrets("a", "c")  # so the key cache must not differ either
QUICK = {
    "symmetric": ["low"],
    "authenticated_decryption": [*OTHERS],
    "multiplication": ["high"],
    "p256": ["low"],
    "groupsc": ["random"],
    "elgamal_ecdsa": ["high"],
}


def assert_alike(run, others, *options):
    first = Twin(run, FIRST, *options)
    assert not first.broke_off
    for secrets in others:
        assert not faults(first, Twin(run, secrets, *options)), secrets


def test_every_command_is_covered_or_exempt():
    assert {*COVERED, *filter(is_exempt, COMMANDS)} == COMMANDS.keys()
    for pattern in " ".join(EXEMPT.values()).split():
        assert any(matches(op, pattern) for op in COMMANDS), pattern


@pytest.mark.parametrize("subject", QUICK)
def test_some_secrets(subject):
    assert_alike(script(subject), [OTHERS[name] for name in QUICK[subject]])


@pytest.mark.full
@pytest.mark.parametrize("subject", SUBJECTS)
def test_random_and_extreme_secrets(subject):
    """An authority's table comes from random bytes alone, so it has no extremes."""
    names = ["random"] if subject == "slow_setup" else ["low", "high"]
    assert_alike(script(subject), [OTHERS[name] for name in names])


def test_the_key_cache_holds_only_keys():
    assert_alike(script("zheng_ec"), [SAME_KEYS])


def test_through_the_uart():
    """As on a board, the firmware moves the bytes and wipes its stack by itself."""
    assert_alike(script("authenticated_decryption"), [OTHERS["random"]], "--serial")


def hmac_twin(label, key_size, **stubs):
    def run(t):
        t.call("hmac_sha256", key=t.draw.bytes(key_size), msg=b"")

    return Twin(run, Secrets(label, label), program=Program(FIRMWARE, **stubs))


def test_a_missing_wipe_is_found():
    found = faults(*(hmac_twin(label, 32, sc_wipe=RETURN) for label in "ab"))
    assert "hmac_sha256: 16 words in the stack" in found


def test_the_first_difference_is_found():
    (found,) = faults(hmac_twin("a", 32), hmac_twin("a", 31))
    assert re.match(r"hmac_sha256: after .* at \w+\.[ch]:\d+.* comes cycle \d+", found)
