"""`sealcore profile`, against what the kernel compiler knows of the same call."""

import re
import subprocess

import pytest

from sim.e2e.client import ROOT, SEALCORE
from ucode.images.x25519 import microcode
from ucode.machine import ENGINE
from ucode.model import Model


def profile(*arguments):
    return subprocess.run([SEALCORE, "profile", *arguments], capture_output=True, text=True)


def counts(text):
    parts = re.findall(r"^  (\w[\w ]*?) +([\d,]+) ", text, re.MULTILINE)
    return {name: int(count.replace(",", "")) for name, count in parts}


def test_the_parts_add_up_and_match_the_kernel():
    text, image = profile("x25519").stdout, microcode().image
    parts, kernel = counts(text), image.kernels["multiply"]
    ops = [ENGINE.ops[fields["op"]] for fields in Model(image.program)._issued(kernel.entry)]
    assert f"x25519: {sum(parts.values()):,} cycles" in text
    assert parts["multiplier busy"] == len(ops) - ops.count("point")
    assert 0 < parts["multiplier busy"] + parts["engine waiting"] - kernel.cycles < 100
    assert parts["hash or cipher"] == 0 < parts["bus"] < parts["CPU"]


def test_a_hash_leaves_the_engine_idle():
    parts = counts(profile("sha256_16k").stdout)
    assert parts["multiplier busy"] == parts["engine waiting"] == 0
    assert parts["hash or cipher"] > 0.9 * sum(parts.values())


def test_an_unknown_name():
    result = profile("x25518")
    assert (result.returncode, result.stdout) == (1, "")
    assert "x25519" in result.stderr


@pytest.mark.full
def test_a_waveform(tmp_path):
    subprocess.run(["make", "tracer"], cwd=ROOT, check=True)
    wave = tmp_path / "a call.vcd"
    text = profile("fourq.mul_base", "--seed", "1", "--wave", wave).stdout
    assert text == profile("fourq.mul_base", "--seed", "1").stdout
    times = [int(time) for time in re.findall(r"^#(\d+)", wave.read_text(), re.MULTILINE)]
    microseconds = float(re.search(r"([\d.]+) µs", text)[1])
    assert microseconds < (times[-1] - times[0]) / 1e6 < 5 * microseconds
    assert "io_issued_valid" in wave.read_text()
