"""A short, seeded run of each fuzzer."""

import re

import pytest

from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.request import Request
from sealcore.schema import MAX_MESSAGE, MAX_REQUEST, MIB, Bytes, BytesList, Number
from sealcore.table import COMMANDS
from sim.fuzz.runner import TARGETS, fuzz, write_seeds
from sim.fuzz.seeds import find_calls, mock_line

RUNS = 6000


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    return folder, write_seeds(folder)


def test_every_command_has_a_seed_that_passes_its_checks(corpus):
    _, refused = corpus
    assert not refused


@pytest.mark.parametrize("target", TARGETS)
def test_short_run(corpus, target):
    folder, _ = corpus
    assert re.search(rf"Done {RUNS} runs", fuzz(folder, target, f"-runs={RUNS}"))


def grown(command, values, arguments):
    """The values, with each of these arguments in turn as large as the request has room for."""
    values = dict(values)
    for argument in arguments:
        name, room = argument.name, MAX_REQUEST - len(Request(command.name, values).body) - 8
        if isinstance(argument, Number):
            values[name] = argument.values[-1]
        elif isinstance(argument, BytesList) and name in values:
            fitting = max(room // (len(values[name][0]) + 7), len(values[name]))
            values[name] = values[name][:1] * min(argument.counts[-1], fitting)
        elif isinstance(argument, Bytes) and argument.sizes[-1] > MIB:
            size = min(argument.sizes[-1], MAX_MESSAGE, max(room, 0))
            values[name] = values.get(name, b"").ljust(size - size % argument.sizes.step, b"\1")
    return values


@pytest.mark.full
def test_the_firmware_has_room_for_the_largest_requests():
    """The mock stops at a block of scratch that would not fit the SoC."""
    calls, _ = find_calls()
    with mock_line() as line:
        device, line.max_steps = Device(line), 2**32 - 1
        for call in {call.op: call for call in calls}.values():
            command, line.verdicts = COMMANDS[call.op], call.verdicts
            lists_first = sorted(command.arguments, key=lambda a: not isinstance(a, BytesList))
            has_list = any(isinstance(a, BytesList) for a in command.arguments)
            for order in [lists_first, lists_first[::-1]][: 1 + has_list]:
                try:
                    device.call(call.op, **grown(command, call.values, order))
                except CommandError as refusal:
                    assert refusal.error not in ("too_large", "receiver_count"), call.op
