"""The README's C example does what the README says."""

import re

from golden.bn254 import G1, G2, pairing
from sim.e2e.client import ROOT, run_program


def test_c_example():
    (source,) = re.findall(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    result = run_program(source)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == pairing((42 * G1.generator(), G2.generator())).encode()[:32].hex()
