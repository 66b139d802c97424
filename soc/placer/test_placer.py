"""The placer on a small made-up netlist: a pipeline of adders and registers that feeds a DSP."""

import re
from itertools import count, pairwise

import pytest

from soc.placer import device
from soc.placer.anneal import place
from soc.placer.constraints import clock_mhz, dsp_sites
from soc.placer.netlist import Netlist

CLOCK, ENABLES, BITS, STAGES = 0, (1, 2), 18, 4
FLOORPLAN = "dsps = 'dsp(\\d+)'\n[rows]\n34 = '. . . . . . . . . . . 0 .'\n"


def cell(kind, inputs, outputs, **parameters):
    return {
        "type": kind,
        "parameters": parameters,
        "port_directions": dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output"),
        "connections": {port: [net] for port, net in (inputs | outputs).items()},
    }


def pipeline():
    nets, cells = count(3), {}
    bus = [next(nets) for _ in range(BITS)]
    for stage in range(STAGES):
        carry = {}
        for bit in range(BITS):
            total, carried, held = next(nets), next(nets), next(nets)
            cells[f"add{stage}_{bit}"] = cell(
                "TRELLIS_COMB", {"A": bus[bit]} | carry, {"F": total, "FCO": carried}, MODE="CCU2"
            )
            controls = {"CLK": CLOCK, "CE": ENABLES[bit % 2]}
            cells[f"hold{stage}_{bit}"] = cell("TRELLIS_FF", {"M": total} | controls, {"Q": held})
            bus[bit], carry = held, {"FCI": carried}
    operand = {f"A{bit}": net for bit, net in enumerate(bus)}
    cells["dsp0"] = cell("MULT18X18D", operand | {"CLK0": CLOCK}, {})
    return cells


def placed(seed):
    return place(Netlist(pipeline(), {CLOCK: 100}), {"dsp0": (105, 34)}, seed, steps=200)


def tile(site):
    return tuple(map(int, re.match(r"X(\d+)/Y(\d+)", site).groups()))


@pytest.fixture(scope="module")
def sites():
    return placed(seed=1)


def test_every_cell_has_a_site_of_its_own(sites):
    assert sites.keys() == pipeline().keys()
    assert len(set(sites.values())) == len(sites)


def test_a_carry_chain_runs_along_one_row(sites):
    x, y = tile(sites["add1_0"])
    assert y in device.LOGIC_ROWS
    assert sites["add1_0"] == f"X{x}/Y{y}/SLICEA.K0"
    assert sites["add1_7"] == f"X{x}/Y{y}/SLICED.K1"
    assert sites["add1_17"] == f"X{x + 2}/Y{y}/SLICEA.K1"


def test_flip_flops_with_different_enables_share_no_tile(sites):
    even, odd = (
        {tile(sites[f"hold{stage}_{bit}"]) for stage in range(STAGES) for bit in range(n, BITS, 2)}
        for n in (0, 1)
    )
    assert not even & odd


def test_connected_cells_end_up_close(sites):
    path = [f"{part}{stage}_9" for stage in range(STAGES) for part in ("add", "hold")] + ["dsp0"]
    for (x0, y0), (x1, y1) in pairwise(tile(sites[name]) for name in path):
        assert abs(x0 - x1) + abs(y0 - y1) <= 6


def test_the_seed_alone_decides(sites):
    assert placed(seed=1) == sites != placed(seed=2)


def test_the_floorplan_takes_dsps_in_numerical_order():
    found = dsp_sites(FLOORPLAN, ["dsp10", "dsp9", "other", "dsp0", "dsp11"])
    assert found == {"dsp0": (105, 34), "dsp9": (106, 34), "dsp10": (109, 34), "dsp11": (110, 34)}


def test_a_floorplan_for_another_design_is_refused():
    with pytest.raises(ValueError, match="floorplan has 4 DSPs, but the design 1"):
        dsp_sites(FLOORPLAN, ["dsp0"])


def test_clocks_come_from_the_lpf():
    lpf = '# FREQUENCY NET "old" 1 MHZ;\nFREQUENCY NET "$a" 62.5 MHZ;\n'
    assert clock_mhz(lpf) == {"$a": 62.5}
