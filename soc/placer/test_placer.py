"""The placer on a small made-up netlist: adders and registers that feed a DSP, and a ring."""

from itertools import count, pairwise

import pytest

from soc.placer.anneal import place
from soc.placer.constraints import dsp_sites, homes
from soc.placer.device import CELLS_PER_TILE, Chip, Layer, tile
from soc.placer.netlist import Netlist

CLOCK, ENABLES, RESETS, BITS, STAGES = 0, (1, 2), (3, 4), 18, 4
CHIP = Chip("85F")
FLOORPLAN = "dsps = 'dsp(\\d+)'\n[85F.rows]\n34 = '. . . . . . . . . . . 0 .'\n"


def cell(kind, inputs, outputs, **parameters):
    return {
        "type": kind,
        "attributes": {},
        "parameters": parameters,
        "port_directions": dict.fromkeys(inputs, "input") | dict.fromkeys(outputs, "output"),
        "connections": {port: [net] for port, net in (inputs | outputs).items()},
    }


def pipeline():
    nets, cells = count(5), {}
    bus = [next(nets) for _ in range(BITS)]
    for stage in range(STAGES):
        carry = {}
        for bit in range(BITS):
            total, carried, held = next(nets), next(nets), next(nets)
            cells[f"add{stage}_{bit}"] = cell(
                "TRELLIS_COMB", {"A": bus[bit]} | carry, {"F": total, "FCO": carried}, MODE="CCU2"
            )
            controls = {"CLK": CLOCK, "CE": ENABLES[bit % 2], "LSR": RESETS[stage % 2]}
            cells[f"hold{stage}_{bit}"] = cell("TRELLIS_FF", {"M": total} | controls, {"Q": held})
            bus[bit], carry = held, {"FCI": carried}
    operand = {f"A{bit}": net for bit, net in enumerate(bus)}
    cells["dsp0"] = cell("MULT18X18D", operand | {"CLK0": CLOCK}, {}, REG_OUTPUT_CLK="CLK0")

    ring = [next(nets) for _ in range(3)]
    for gate in range(3):
        cells[f"ring{gate}"] = cell("TRELLIS_COMB", {"A": ring[gate - 1]}, {"F": ring[gate]})
    cells["pad"] = cell("TRELLIS_IO", {"I": ring[0]}, {}) | {"attributes": {"BEL": "X0/Y80/PIOA"}}
    return cells


def placed(seed):
    return place(CHIP, Netlist(pipeline()), {"dsp0": (105, 34)}, seed, steps=200)


@pytest.fixture(scope="module")
def sites():
    return placed(seed=1)


@pytest.mark.parametrize(
    ("size", "luts", "dsps", "rams"), [("45F", 43_848, 72, 108), ("85F", 83_640, 156, 208)]
)
def test_a_chip_has_the_sites_that_nextpnr_counts(size, luts, dsps, rams):
    sites = Chip(size).sites
    assert len(sites(Layer.SINGLE)) * CELLS_PER_TILE == luts
    assert (len(sites(Layer.DSP)), len(sites(Layer.RAM))) == (dsps, rams)


def test_every_cell_has_a_site_of_its_own(sites):
    assert sites.keys() == pipeline().keys() - {"pad"}
    assert len(set(sites.values())) == len(sites)


def test_a_carry_chain_runs_along_one_row(sites):
    x, y = tile(sites["add1_0"])
    assert y in CHIP.logic_rows
    assert sites["add1_0"] == f"X{x}/Y{y}/SLICEA.K0"
    assert sites["add1_7"] == f"X{x}/Y{y}/SLICED.K1"
    assert sites["add1_17"] == f"X{x + 2}/Y{y}/SLICEA.K1"


def test_flip_flops_share_a_tile_only_with_one_reset_and_a_slice_with_one_enable(sites):
    resets, enables = {}, {}
    for name, flip_flop in pipeline().items():
        if name.startswith("hold"):
            reset, enable = (flip_flop["connections"][port] for port in ("LSR", "CE"))
            assert resets.setdefault(tile(sites[name]), reset) == reset
            assert enables.setdefault(sites[name].split(".")[0], enable) == enable


def test_no_single_cell_shares_a_tile_with_a_chain(sites):
    chains, singles = (
        {tile(site) for name, site in sites.items() if name.startswith(kind)}
        for kind in ("add", "hold")
    )
    assert not chains & singles


def test_a_ring_oscillator_ends_up_near_its_pad(sites):
    for gate in range(3):
        x, y = tile(sites[f"ring{gate}"])
        assert x + abs(y - 80) <= 20


def test_connected_cells_end_up_close(sites):
    path = [f"{part}{stage}_9" for stage in range(STAGES) for part in ("add", "hold")] + ["dsp0"]
    for (x0, y0), (x1, y1) in pairwise(tile(sites[name]) for name in path):
        assert abs(x0 - x1) + abs(y0 - y1) <= 6


def test_the_seed_alone_decides(sites):
    assert placed(seed=1) == sites != placed(seed=2)


def test_the_floorplan_takes_dsps_in_numerical_order():
    found = dsp_sites(FLOORPLAN, CHIP, ["dsp10", "dsp9", "other", "dsp0", "dsp11"])
    assert found == {"dsp0": (105, 34), "dsp9": (106, 34), "dsp10": (109, 34), "dsp11": (110, 34)}


def test_a_floorplan_for_another_design_is_refused():
    with pytest.raises(ValueError, match="floorplan has 4 DSPs, but the design 1"):
        dsp_sites(FLOORPLAN, CHIP, ["dsp0"])


@pytest.mark.parametrize(("pad", "x"), [("X0/Y80/PIOA", 10), ("X126/Y80/PIOA", 116)])
def test_only_large_cells_have_homes_and_those_follow_the_pads(pad, x):
    cells = pipeline()
    cells["pad"]["attributes"]["BEL"] = pad
    found = homes("[85F.homes]\n'1_0$' = [10, 20]", CHIP, Netlist(cells))
    assert found == {"add1_0": (x, 20)}
