"""Small systems have room for the driver and a scheme."""

import pytest

from sim.footprint.measure import GROUPSC, measure


@pytest.mark.parametrize("name", [*GROUPSC, "zheng_ec"])
def test_it_fits_64_kib_of_code_and_8_of_stack(name):
    code, tables, stack = measure(name)
    assert 8 << 10 < code <= 64 << 10
    assert 1 << 10 < stack <= 8 << 10
    assert tables < (256 if "bls12_381" in name else 128) << 10  # no other curve's microcode
