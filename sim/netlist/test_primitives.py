"""The netlist's block RAMs and multipliers against Project Trellis, and its ring oscillators."""

import re
from collections import Counter, defaultdict

import pytest

from sim.netlist.gates import NETLIST, read_module
from soc.placer.device import DATABASE

pytestmark = pytest.mark.full

TILES = DATABASE / "tiledata"
SITES = {"DP16KD": "EBR", "MULT18X18D": "MULT18"}


@pytest.fixture(scope="module")
def cells():
    return list(read_module(NETLIST, "Sealcore")["cells"].values())


def database(site):
    tiles = (tile for tile in TILES.iterdir() if re.fullmatch(r"MIB2?_(EBR|DSP)\d", tile.name))
    text = "\n\n".join((tile / "bits.db").read_text() for tile in tiles)
    wires = re.findall(r"^\.fixed_conn (\S+) (\S+)", text, re.MULTILINE)
    pins = {
        direction: set(re.findall(rf"\bJ(\w+)_{site}\b", " ".join(ends)))
        for direction, ends in zip(("input", "output"), zip(*wires, strict=True), strict=True)
    }
    settings = defaultdict(set)
    for name, rows in re.findall(
        rf"^\.config_enum {site}_?0\.(\S+).*\n((?:.+\n)+)", text, re.MULTILINE
    ):
        settings[name] |= {row.split()[0] for row in rows.splitlines()}
    return pins, settings


def settings_of(cell):
    """A cell's parameters as nextpnr writes them. It turns the words' contents into other data."""
    given = {n: v for n, v in cell["parameters"].items() if not re.match("INITVAL|CSDECODE", n)}
    if cell["type"] == "DP16KD":
        a, b = (str(int(given.pop(f"DATA_WIDTH_{port}"), 2)) for port in "AB")
        if a == "36":
            return given | {"MODE": "PDPW16KD", "PDPW16KD.DATA_WIDTH_R": b}
        given = {name.replace("WRITEMODE", "DP16KD.WRITEMODE"): given[name] for name in given}
        given |= {"DP16KD.DATA_WIDTH_A": a, "DP16KD.DATA_WIDTH_B": b}
    return given | {"MODE": cell["type"]}


@pytest.mark.parametrize("kind", SITES)
def test_pins_and_parameters_exist_in_the_chip(cells, kind):
    pins, settings = database(SITES[kind])
    primitives = [cell for cell in cells if cell["type"] == kind]
    assert primitives
    for cell in primitives:
        for pin in cell["connections"]:
            assert pin in pins[cell["port_directions"][pin]]
        for name, value in settings_of(cell).items():
            assert value in settings[name], name


def test_rings_survive_synthesis(cells):
    """Each is an odd loop of NAND gates, of which one takes the enable, and feeds a flip-flop."""
    gates = [cell for cell in cells if cell["type"] == "LUT4" and "keep" in cell["attributes"]]
    assert {int(gate["parameters"]["INIT"], 2) for gate in gates} == {0x7777}
    drivers = {gate["connections"]["Z"][0]: gate["connections"] for gate in gates}
    sampled = {cell["connections"]["DI"][0] for cell in cells if cell["type"] == "TRELLIS_FF"}

    lengths, enables = Counter(), set()
    for net in sampled & drivers.keys():
        ring = [drivers.pop(net)]
        while ring[-1]["A"] != [net]:
            ring.append(drivers.pop(ring[-1]["A"][0]))
        (enable,) = (gate["B"][0] for gate in ring if gate["B"] != ["1"])
        enables.add(enable)
        lengths[len(ring)] += 1
    assert (lengths, drivers) == ({3: 4, 5: 4, 7: 4, 9: 4}, {})
    assert [type(enable) for enable in enables] == [int], "one net, and no constant"
