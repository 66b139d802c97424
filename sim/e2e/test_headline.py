"""Every headline row meets its target, and has not become slower than it was."""

import json
import re
import subprocess

import pytest

from sealcore.bench.rows import TARGETS
from sealcore.simulator import FIRMWARE
from sim.e2e.client import ROOT
from sim.e2e.headline import RECORD, measure_headline

MAX_GROWTH = 1.02


@pytest.fixture(scope="module")
def results():
    return measure_headline()


@pytest.mark.parametrize("name", TARGETS)
def test_the_row_is_in_time(results, name):
    assert 0 < results[name]["us"] <= TARGETS[name].must_us


@pytest.mark.parametrize("name", TARGETS)
def test_the_count_has_not_grown(results, name):
    recorded = json.loads(RECORD.read_text())[name]
    assert results[name]["cycles"] <= recorded * MAX_GROWTH, "if that is meant: make bench-record"


def test_the_busiest_functions_still_exist():
    """The linker passes over any that a program lacks."""
    listed = re.findall(r"^\w+", (ROOT / "sw/firmware/runtime/busiest.txt").read_text(), re.M)
    linked = subprocess.check_output(["llvm-nm", "-j", FIRMWARE.with_suffix(".elf")], text=True)
    assert not set(listed) - set(linked.split())
