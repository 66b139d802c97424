"""Writes a placement into the packed netlist, in the form that nextpnr takes back."""

from itertools import count

from soc.placer.netlist import Cell

LOCKED = f"{5:032b}"  # nextpnr's strength for a cell that must not move


def bind(cells: dict[str, Cell], sites: dict[str, str]) -> None:
    for name, cell in cells.items():
        attributes = cell["attributes"]
        if site := attributes.pop("BEL", sites.get(name)):  # a pad has its site from the LPF
            attributes |= {"NEXTPNR_BEL": site, "BEL_STRENGTH": LOCKED}


def pair_carries(cells: dict[str, Cell]) -> None:
    """Tells nextpnr again which carry cell is the second of its slice.

    Its JSON omits that, and its timing would charge the slice's delay to both cells. Its packer
    pairs the two cells under a PFUMX, so each slice names its own, with the output left open.
    """
    used = (net for cell in cells.values() for nets in cell["connections"].values() for net in nets)
    fresh = count(max(used) + 1)
    for name in [name.removesuffix("0") for name in cells if name.endswith("$CCU2_COMB0")]:
        sums = {}
        for port, half in (("BLUT", "0"), ("ALUT", "1")):
            cell = cells[name + half]
            sums[port] = cell["connections"]["F"] = cell["connections"].get("F") or [next(fresh)]
            cell["port_directions"]["F"] = "output"
        directions = dict.fromkeys(sums, "input")
        cells[name] = {"type": "PFUMX", "port_directions": directions, "connections": sums}
