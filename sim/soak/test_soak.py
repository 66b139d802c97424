"""Mixed calls, good and bad, on one SoC that is never reset. Each must get its model's answer.

The device's generator is seeded, so the models follow it from the first call to the last.
"""

from collections import Counter
from copy import copy
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from golden.drbg import SEED_SIZE, CtrDrbg
from sealcore.device import simulated_device
from sealcore.errors import CommandError
from sealcore.table import COMMANDS
from sim.soak import curves, ethereum, groupsc, numbers, pairings, schemes, symmetric
from sim.soak.operation import ONCE, Operation, pieces

SEED = "soak"
RUN = 40  # calls on one image, since loading another costs as much as ten of them
DAMAGED = 0.25

ZEROIZE = Operation("zeroize", lambda **_: {}, ONCE)
PARTS = numbers, curves, pairings, ethereum, groupsc, schemes
OPERATIONS = [ZEROIZE, *(op for part in PARTS for op in part.OPERATIONS)]
EXEMPT = {
    "info": "it computes nothing",
    "noise": "no model can predict it",
}


def seeded():
    return CtrDrbg(SEED.encode().ljust(SEED_SIZE, b"\0"))


def mix(operations, total, random):
    """Short runs on one image in random order, with hashes and ciphers strewn among them."""
    runs = []
    for image in dict.fromkeys(op.image for op in operations):
        calls = [op for op in operations if op.image == image for _ in range(op.times)]
        random.shuffle(calls)
        runs += pieces(calls, RUN)
    random.shuffle(runs)
    calls = list(chain(*runs))
    while len(calls) < total:
        calls.insert(random.randrange(len(calls)), random.choice(symmetric.OPERATIONS))
    return calls


class Soak:
    """Makes calls on the device and on the models."""

    def __init__(self, device):
        self.device, self.drbg = device, seeded()
        self.outcomes, self.worked, self.mismatches = Counter(), set(), []

    def run(self, calls, random):
        """A command gets damaged arguments only after it has worked."""
        for op in calls:
            arguments = op.arguments(random)
            if op in self.worked and random.random() < DAMAGED:
                arguments = op.damaged(arguments, random)
            self.compare(op, arguments)

    def compare(self, op, arguments):
        before = copy(self.drbg)
        expected = op.predict(arguments, self.drbg.generate)
        try:
            answer = self.device.call(op.name, **arguments).outputs
            self.outcomes["ok"] += 1
            self.worked.add(op)
        except CommandError as refusal:
            answer, self.drbg = refusal.error, before  # a refusal draws no random bytes
            self.outcomes[refusal.error] += 1
        if answer != expected:
            print(f"{op.name} {arguments}\n  gave {answer}\n  not {expected}")
            self.mismatches.append((self.outcomes.total(), op.name))
            self.device.call("zeroize")  # so that the calls that follow can still be judged
        if answer != expected or op is ZEROIZE:
            self.drbg = seeded()


@pytest.fixture
def soak():
    with simulated_device(seed=SEED) as device:
        yield Soak(device)


def test_every_command_is_in_the_mix_or_exempt():
    covered = {op.name for op in (*OPERATIONS, *symmetric.OPERATIONS)}
    assert COMMANDS.keys() - covered == EXEMPT.keys()
    assert covered <= COMMANDS.keys()


def test_a_few_dozen_calls(soak):
    random = Random(SEED)
    quick = [op for op in OPERATIONS if op.image in ("p256", "bn254")]
    soak.run(mix([replace(op, times=3) for op in random.sample(quick, 14)], 60, random), random)
    assert not soak.mismatches
    assert 30 < soak.outcomes["ok"] < 60


@pytest.mark.full
def test_ten_thousand_calls(soak):
    random = Random(SEED)
    soak.run(mix(OPERATIONS, 10_000, random), random)
    print(soak.outcomes)
    assert not soak.mismatches
    assert soak.worked == {*OPERATIONS, *symmetric.OPERATIONS}
    assert 8000 < soak.outcomes["ok"] < 9700
