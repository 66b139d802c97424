"""Edits to the packed netlist, so that nextpnr takes it back placed and routes it well."""

import json
import subprocess
from itertools import count
from pathlib import Path
from typing import Any

from soc.placer.netlist import Cell

LOCKED = 5  # nextpnr's strength for a cell or a wire that must not move
CONSTANT_NETS = ("$PACKER_GND_NET", "$PACKER_VCC_NET")

Module = dict[str, Any]


def read(path: Path) -> Module:
    module: Module = json.loads(path.read_text())["modules"]["top"]
    return module


def write(path: Path, module: Module) -> None:
    path.write_text(json.dumps({"modules": {"top": module}}))


def bind(cells: dict[str, Cell], sites: dict[str, str]) -> None:
    for name, cell in cells.items():
        attributes = cell["attributes"]
        if site := attributes.pop("BEL", sites.get(name)):  # a pad has its site from the LPF
            attributes |= {"NEXTPNR_BEL": site, "BEL_STRENGTH": f"{LOCKED:032b}"}


def route_constants(module: Module, nextpnr: list[str], scratch: Path) -> None:
    """Has nextpnr route 0 and 1 on the empty chip, and locks those wires.

    It would route them last, and then take minutes to reach the DSPs' control pins.
    """
    nets = {name: module["netnames"][name] for name in CONSTANT_NETS}
    constants = [net["bits"] for net in nets.values()]
    cells = {}
    for name, cell in module["cells"].items():
        if kept := {port: net for port, net in cell["connections"].items() if net in constants}:
            cells[name] = cell | {"connections": kept}
    settings = module["settings"] | {"router": "router2"}
    write(scratch, module | {"settings": settings, "ports": {}, "cells": cells, "netnames": nets})
    options = ["--quiet", "--no-pack", "--no-place", "--json", scratch, "--write", scratch]
    subprocess.run([*nextpnr, *map(str, options)], check=True)

    routed = read(scratch)["netnames"]
    for name, net in nets.items():
        fields = routed[name]["attributes"]["ROUTING"].split(";")  # wire, switch, strength, ...
        fields[2::3] = [str(LOCKED)] * (len(fields) // 3)
        net["attributes"]["ROUTING"] = ";".join(fields)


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
