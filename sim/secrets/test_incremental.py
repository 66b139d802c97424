"""Hashing and GCM in pieces, which only a C program can ask for."""

import subprocess
from pathlib import Path

import pytest

from sim.e2e.client import ROOT
from sim.secrets.compare import left_by_calls, left_in_coprocessor
from sim.secrets.program import Program
from sim.secrets.twin import Secrets, Twin


@pytest.mark.full
def test_they_take_the_same_steps_and_leave_nothing(tmp_path):
    source = Path(__file__).with_name("incremental.c")
    rule = f"linked: firmware; $(call link,{source},{tmp_path}/program)"
    subprocess.run(["make", "--eval", rule, "linked"], cwd=ROOT, check=True)
    program = Program(tmp_path / "program.bin")
    a, b = (Twin(lambda t: t.line.read(1), Secrets(n, n), program=program) for n in "ab")
    assert a.line.process.returncode == 0 and len(a.snapshots) > 30
    for x, y in zip(a.snapshots, b.snapshots, strict=True):
        assert x.digest == y.digest
        assert not left_by_calls(x, y, public=set(), leaves_operands=True)
    assert not left_in_coprocessor(x, y)
