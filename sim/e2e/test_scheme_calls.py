"""The schemes' C interface."""

import re
from pathlib import Path

from sealcore.schema import MAX_MESSAGE
from sealcore.scheme_table import MAX_ID
from sim.e2e.client import ROOT, run_program


def test_calls_in_place_unaligned_and_past_the_limits():
    result = run_program(Path(__file__).with_name("scheme_calls.c").read_text())
    assert result.stdout == f"{MAX_MESSAGE} {MAX_ID}\n", result.stderr


def test_keys_of_two_curves_are_refused_together():
    result = run_program(Path(__file__).with_name("two_curves_calls.c").read_text())
    assert result.stdout == "done\n", result.stderr


def test_the_manuals_example():
    (example,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/scheme-calls.md").read_text(), re.S)
    assert run_program(example).stdout == "verified\n"
