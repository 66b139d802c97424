"""Every scheme but groupsc, in the firmware, against its golden model.

With the same random bytes the two give the same answers, so each also opens what the other made.
"""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden.drbg import SEED_SIZE, CtrDrbg
from golden.groups import PAIRINGS
from golden.schemes import PAIRING_SCHEMES
from golden.tests.attacks.barreto import bad_elements
from golden.tests.scheme_cases import hostile, mixed
from golden.tests.scheme_world import MESSAGE, world
from sealcore.device import simulated_device
from sealcore.errors import CommandError
from sealcore.schema import MAX_MESSAGE
from sealcore.table import COMMANDS

SEED = "schemes"
SCHEMES = [op.split(".")[0] for op in COMMANDS if op.endswith((".sign", ".signcrypt"))]
SCHEMES = [name for name in dict.fromkeys(SCHEMES) if name not in ("groupsc", "bls")]
WORLDS = [pytest.param((name, "bn254"), id=name) for name in SCHEMES] + [
    pytest.param((name, "bls12_381"), id=f"{name}-bls12_381", marks=pytest.mark.full)
    for name in PAIRING_SCHEMES
]
CHECKS = {"sign": "verify", "signcrypt": "unsigncrypt", "encrypt": "decrypt"}
TOO_SLOW_FOR_CI = {"rsa.keygen", "certfree.setup"}
FOUND_AT_A_GLANCE = {"bad_length", "unknown_version", "wrong_kind", "wrong_curve", "wrong_suite"}


def seeded():
    """The random bytes of a device that has just been seeded."""
    return CtrDrbg(SEED.encode().ljust(SEED_SIZE, b"\0")).generate


def name_of(call):
    return f"{call.scheme}.{call.op}"


class Firmware:
    def __init__(self, device):
        self.device, self.random = device, seeded()

    def reseed(self):
        self.device.call("zeroize")
        self.random = seeded()

    def agrees(self, call):
        """Makes a call that must give the model's answer."""
        reply = self.device.call(name_of(call), **call.arguments)
        assert reply.outputs == call.run(self.random), call.op
        return reply

    def round_trips(self, w, message):
        """Each operation that makes or checks a message, and its reply."""
        for make in sorted(w.calls.keys() & CHECKS):
            made = self.agrees(w.calls[make].but(msg=message))
            yield make, made
            if check := w.calls.get(CHECKS[make]):
                sent = (
                    {"msg": message, "sig": made["out"]} if make == "sign" else {"msg": made["out"]}
                )
                checked = self.agrees(check.but(**sent))
                assert checked["out"] == (b"" if make == "sign" else message)
                yield check.op, checked

    def wrongly_answered(self, cases):
        """The hostile calls that work, or are refused for another cause than they should be."""
        answers = {}
        for title, call in cases:
            try:
                self.device.call(name_of(call), **call.arguments)
                answers[title] = "accepted"
            except CommandError as refusal:
                if refusal.error not in call.causes:
                    answers[title] = refusal.error
        return answers


@pytest.fixture(scope="module")
def seeded_firmware():
    with simulated_device(seed=SEED) as device:
        yield Firmware(device)


@pytest.fixture
def firmware(seeded_firmware):
    """In step with the model's random bytes. That empties the cache of keys."""
    seeded_firmware.reseed()
    return seeded_firmware


@pytest.fixture(scope="module", params=WORLDS)
def w(request):
    """A scheme's users and calls. The scope keeps its tests together, and its microcode loaded."""
    return world(*request.param)


# ---- Honest runs ----


def test_every_operation_agrees(firmware, w):
    on_messages = {op for message in (b"", MESSAGE) for op, _ in firmware.round_trips(w, message)}
    for op, call in w.calls.items():
        if op not in on_messages and name_of(call) not in TOO_SLOW_FOR_CI:
            firmware.agrees(call)


@pytest.mark.full
@pytest.mark.parametrize("op", sorted(TOO_SLOW_FOR_CI & COMMANDS.keys()))
def test_making_slow_keys(firmware, op):
    scheme, name = op.split(".")
    firmware.agrees(world(scheme).calls[name])


@pytest.mark.full
def test_any_message(firmware, w):
    @settings(max_examples=5, deadline=None, derandomize=True, database=None)
    @given(st.binary(max_size=400))
    def check(message):
        assert dict(firmware.round_trips(w, message))

    check()


@pytest.mark.full
def test_time_grows_linearly(firmware, w):
    small, large = (dict(firmware.round_trips(w, Random(n).randbytes(n))) for n in (2**10, 2**16))
    assert all(large[op].cycles / 2**16 < small[op].cycles / 2**10 for op in small)


# ---- Bad input ----


def split_cases(w):
    """The cases that are refused before any arithmetic, with a few of the others; and the rest."""
    cases = list(hostile(w.name, w.curve).items())
    costly = [case for case in cases if not FOUND_AT_A_GLANCE.issuperset(case[1].causes)]
    rest = Random(w.name).sample(costly, len(costly) - 3)
    return [case for case in cases if case not in rest], [case for case in cases if case in rest]


def test_bad_input_is_refused(seeded_firmware, w):
    assert not seeded_firmware.wrongly_answered(split_cases(w)[0])


@pytest.mark.full
def test_every_attack_is_refused(seeded_firmware, w):
    assert not seeded_firmware.wrongly_answered(split_cases(w)[1])


def test_a_refusal_names_its_argument(seeded_firmware, w):
    for make in sorted(w.calls.keys() & CHECKS):
        for call in filter(None, (w.calls[make], w.calls.get(CHECKS[make]))):
            for name, good in call.arguments.items():
                bad = bytes(MAX_MESSAGE + 1 if name == "msg" and call.op in (make, "verify") else 9)
                changed = call.but(**{name: [bad] if isinstance(good, list) else bad})
                with pytest.raises(CommandError, match=f"^{name}"):
                    seeded_firmware.device.call(name_of(call), **changed.arguments)


# ---- The two pairing curves ----


@pytest.mark.parametrize("name", ["blmq", "zheng_gt"])
def test_a_message_on_bls12_381(firmware, name):
    assert len(dict(firmware.round_trips(world(name, "bls12_381"), MESSAGE))) == 2


def test_each_group_of_bls12_381_is_checked(seeded_firmware):
    cases = {}
    for name, field in ("blmq", "Ppub"), ("blmq", "S"), ("schnorr_gt", "y"):
        for title, call in bad_elements(world(name, "bls12_381")):
            if f": {field} in" in title:
                cases[field] = title, call  # the last is a good element, but for a small order
    assert [call.causes for _, call in cases.values()] == [("not_in_group",)] * 3
    assert not seeded_firmware.wrongly_answered(cases.values())


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=() if n == "zheng_gt" else pytest.mark.full) for n in PAIRING_SCHEMES],
)
def test_two_curves_are_refused_together(seeded_firmware, name):
    calls = [call for curves in permutations(PAIRINGS) for _, call in mixed(name, *curves)]
    assert calls
    for call in sorted(calls, key=lambda call: call.curve):
        with pytest.raises(CommandError, match=r"^\w+(\[0\])?: on another curve") as refusal:
            seeded_firmware.device.call(name_of(call), **call.arguments)
        assert refusal.value.error == "wrong_curve"
