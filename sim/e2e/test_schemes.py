"""Every scheme but groupsc, in the firmware, against its golden model.

With the same random bytes the two give the same answers, so each also opens what the other made.
"""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden.drbg import SEED_SIZE, CtrDrbg
from golden.formats import HEADER_SIZE
from golden.suites import Suite
from golden.tests.scheme_cases import hostile
from golden.tests.scheme_world import MESSAGE, world
from sealcore.device import simulated_device
from sealcore.errors import CommandError
from sealcore.schema import MAX_MESSAGE
from sealcore.table import COMMANDS
from sim.e2e.leftovers import left_behind

SEED = "schemes"
SCHEMES = [op.split(".")[0] for op in COMMANDS if op.endswith((".sign", ".signcrypt"))]
SCHEMES = [name for name in dict.fromkeys(SCHEMES) if name != "groupsc"]
CHECKS = {"sign": "verify", "signcrypt": "unsigncrypt", "encrypt": "decrypt"}
TOO_SLOW_FOR_CI = {"rsa.keygen", "certfree.setup"}
FOUND_AT_A_GLANCE = {"bad_length", "unknown_version", "wrong_kind", "wrong_suite"}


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


@pytest.fixture(scope="module", params=SCHEMES)
def w(request):
    """A scheme's users and calls. The scope keeps its tests together, and its microcode loaded."""
    return world(request.param)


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
def test_time_does_not_depend_on_the_secret_key_or_the_nonce(w):
    def cycles(call):
        """On a fresh SoC, since the state of its caches depends on every earlier call."""
        with simulated_device(seed=SEED) as device:
            return Firmware(device).agrees(call).cycles

    for make in sorted(w.calls.keys() & {"sign", "signcrypt"}):
        first, second = (cycles(w.calls[make].but(sk=user["sk"])) for user in (w.alice, w.carol))
        assert first == second, make


@pytest.mark.full
def test_time_grows_linearly(firmware, w):
    small, large = (dict(firmware.round_trips(w, Random(n).randbytes(n))) for n in (2**10, 2**16))
    assert all(large[op].cycles / 2**16 < small[op].cycles / 2**10 for op in small)


# ---- Bad input ----


def split_cases(w):
    """The cases that are refused before any arithmetic, with a few of the others; and the rest."""
    cases = list(hostile(w.name).items())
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


# ---- Wiping ----


def secrets_of(call, monkeypatch):
    """The message, and all that the model draws and derives in a call."""
    secrets, x, random = [MESSAGE], Suite.x, seeded()

    def noted(value):
        secrets.append(value)
        return value

    def noted_x(suite, use, *fields, **length):
        value = x(suite, use, *fields, **length)
        return value if use == "list" else noted(value)  # that one hashes public keys alone

    with monkeypatch.context() as patch:
        patch.setattr(Suite, "x", noted_x)
        answer = call.run(lambda size: noted(random(size)))
    return secrets + secret_keys(answer)


def secret_keys(values):
    return [values[name][HEADER_SIZE:][:32] for name in values.keys() & {"sk", "state"}]


@pytest.mark.full
def test_nothing_secret_is_left_in_memory(w, monkeypatch):
    """Only the cache may keep a key, and only until `zeroize`."""
    calls = [call for call in w.calls.values() if name_of(call) not in TOO_SLOW_FOR_CI]
    requests = [(name_of(call), call.arguments) for call in calls]
    found = {
        call.op: left_behind(secrets_of(call, monkeypatch), SEED, request)
        for call, request in zip(calls, requests, strict=True)
    }
    keys = [key for call in calls for key in secret_keys(call.arguments)]
    found["zeroize"] = left_behind(keys, SEED, *requests, ("zeroize", {}))
    assert not {op: len(words) for op, words in found.items() if words}
