"""A call that is cut short leaves nothing either."""

import subprocess
from contextlib import suppress
from functools import cache

import pytest

from sealcore.errors import CommandError
from sealcore.simulator import BUILD, SIMULATOR
from sim.secrets.compare import faults, left_in_coprocessor
from sim.secrets.recipes import drawn, world_of
from sim.secrets.twin import Secrets, Twin

PRIMITIVES = "aes_gcm_encrypt", "tdes_cbc_decrypt", "kmac256", "hmac_sha256", "modexp"
SCHEMES = "zheng_ec.unsigncrypt", "elgamal_ecdsa.signcrypt", "elgamal_ecschnorr.unsigncrypt"
BUSY = 0.3  # the part of any of these calls at which the co-processor is sure to hold a secret


@cache
def script(op):
    def run(t):
        if op in SCHEMES:
            name, _, step = op.partition(".")
            arguments = world_of(t, name).calls[step].arguments
        elif op == "modexp":  # it keeps its numbers in the engine from one kernel to the next
            arguments = drawn(t, op, 40) | {"modulus": t.draw.bytes(39) + b"\1"}
        else:
            arguments = drawn(t, op, 1000)
            t.publish(arguments.get("iv", b""))
        with suppress(CommandError):
            t.call(op, **arguments)

    return run


@cache
def span_of(op):
    """The cycles at which the call itself starts and ends. Those of `zeroize` come last."""
    snapshots = Twin(script(op), Secrets("a", "a")).snapshots
    return [snapshot.cycle for snapshot in snapshots if snapshot.place == "tally"][-4:-2]


def upset_twins(op, upset, part):
    start, end = span_of(op)
    option = f"--{upset}-at={round(start + part * (end - start))}"
    return [Twin(script(op), Secrets(label, label), option) for label in "ab"]


def moments(op):
    """In the long tests, at other parts of the call too."""
    later = (pytest.param(op, part, marks=pytest.mark.full) for part in (0.1, 0.5, 0.7, 0.9))
    return [pytest.param(op, BUSY, marks=[pytest.mark.full] * (op in SCHEMES)), *later]


@pytest.mark.parametrize("upset", ["reset", "trap"])
@pytest.mark.parametrize(("op", "part"), [each for op in PRIMITIVES for each in moments(op)])
def test_the_coprocessor_is_wiped(op, part, upset):
    a, b = upset_twins(op, upset, part)
    assert a.broke_off and a.calls[-1].op == op
    before, after = map(left_in_coprocessor, a.snapshots[-2:], b.snapshots[-2:])
    assert before or part != BUSY
    assert not after


@pytest.mark.parametrize(
    ("op", "part"), [each for op in (*PRIMITIVES, *SCHEMES) for each in moments(op)]
)
def test_a_timeout(op, part):
    """A clock that jumps while the CPU is not waiting has no effect, so it tries elsewhere too."""
    tries = (upset_twins(op, "late", (part + 0.38 * n) % 1) for n in range(20))
    a, b = next((a, b) for a, b in tries if isinstance(a.calls[-2].outcome, str))
    assert not faults(a, b)


def test_a_damaged_request():
    def run(t):
        t.call("info")
        t.line.damages = True
        script("hmac_sha256")(t)

    a, b = (Twin(run, Secrets(label, label)) for label in "ab")
    assert a.broke_off and not faults(a, b)


def test_the_bios_wipes_main_memory(tmp_path):
    """In simulation it is told to wipe only this much, of which its memory test takes a quarter."""
    size, memory = 4096, tmp_path / "memory"
    memory.write_bytes(b"\xa5" * 2 * size)
    command = SIMULATOR, "--bios", BUILD / "soc" / "bios.bin", "--dump", memory, memory
    subprocess.run(command, input=b"", capture_output=True, check=True)
    assert memory.read_bytes()[: 2 * size] == bytes(size) + b"\xa5" * size
