"""Time, stack and memory on the SoC at ten times the usual size. `-s` shows the figures."""

import re
import subprocess
from contextlib import closing

import pytest

from golden.tests import groupsc_cases
from sealcore import simulator
from sealcore.boot import LOAD_ADDRESS
from sealcore.device import Device, simulated_device
from sealcore.schema import MIB

PAINT, RETURN = b"\xa5", (0x8067).to_bytes(4, "little")
cases = groupsc_cases.on("bn254")
GROUP = {"authority": cases.AUTHORITY}


def send(device, size=32, receivers=1):
    to = [device.call("groupsc.keygen", **GROUP)["pk"] for _ in range(receivers - 1)]
    values = {"sk": cases.ALICE, "to": [cases.TO_BOB, *to], "msg": bytes(size)}
    return "groupsc.signcrypt", GROUP | values


def receive(device, size=32, revoked=0):
    op, values = send(device, size)
    ids = [(number + 1).to_bytes(32) for number in range(revoked)]
    values = {"sk": cases.BOB, "msg": device.call(op, **values)["out"], "revoked": ids}
    return "groupsc.unsigncrypt", GROUP | values


def pairs(device, count):
    points = (device.call(f"bn254.g{n}_mul", scalar=b"\1" * 32)["out"] for n in (1, 2))
    return "bn254.pairing", {"pairs": b"".join(points) * count}


def power(_device, size):
    return "modexp", {"base": b"\3" * size, "exponent": b"\5" * 32, "modulus": b"\xff" * size}


# The usual size, and the call for a size. Ten times the usual modulus is past the limit.
SIZES = {
    "bytes sent": (16384, lambda device, n: send(device, size=n)),
    "bytes opened": (16384, lambda device, n: receive(device, size=n)),
    "receivers": (10, lambda device, n: send(device, receivers=n)),
    "revoked members": (10, lambda device, n: receive(device, revoked=n)),
    "pairs": (10, pairs),
    "bytes of modulus": (51, power),
}


@pytest.fixture
def measure(tmp_path, monkeypatch):
    """Gives a first call's cycles and bytes of stack and memory, from what it did to the paint."""
    symbols = subprocess.check_output(
        ["llvm-nm", simulator.FIRMWARE.with_suffix(".elf")], text=True
    )
    at = {name: int(x, 16) - LOAD_ADDRESS for x, name in re.findall(r"(\w+) . (\w+)", symbols)}
    image = bytearray(simulator.FIRMWARE.read_bytes().ljust(4 * MIB, PAINT))
    image[at["wipe_stack"] : at["wipe_stack"] + 4] = RETURN
    (painted := tmp_path / "painted.bin").write_bytes(image)
    monkeypatch.setattr(simulator, "FIRMWARE", painted)

    def measure(op, values):
        with closing(simulator.Simulator("--seed", "", "--dump", tmp_path / "dump")) as line:
            cycles = Device(line).call(op, **values).cycles
        memory = (tmp_path / "dump").read_bytes()[: len(image)]
        stack = memory[at["stack_bottom"] : at["stack_top"]].lstrip(PAINT)
        return cycles, len(stack), len(memory[at["free_memory_start"] :].rstrip(PAINT))

    return measure


@pytest.mark.full
@pytest.mark.parametrize("what", SIZES)
def test_ten_times_the_size_takes_the_same_stack_and_at_most_ten_times_the_rest(what, measure):
    usual, call = SIZES[what]
    with simulated_device("growth") as device:
        small, large = (measure(*call(device, size)) for size in (usual, 10 * usual))
    print(f"\n{what}: {usual:,} takes {small}, and ten times that takes {large}")
    (cycles, stack, memory), (more_cycles, more_stack, more_memory) = small, large
    assert cycles < more_cycles <= 10 * cycles
    assert 0 < stack == more_stack
    assert memory < more_memory <= 10 * memory
