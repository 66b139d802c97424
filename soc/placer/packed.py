"""Edits to the packed netlist, so that nextpnr takes it back placed and routes it well."""

import json
import subprocess
from itertools import count
from pathlib import Path
from typing import Any

from soc.placer.netlist import Cell, pins

LOCKED = 5  # nextpnr's strength for a wire that must not move
CONSTANT_NETS = ("$PACKER_GND_NET", "$PACKER_VCC_NET")
CLOCK_CELLS = ("EHXPLLL", "ECLKSYNCB", "CLKDIVF", "DDRDLL", "DQSBUFM")
DEDICATED_PINS = ("CLKI", "DDRDEL", "DQSI")

Module = dict[str, Any]


def read(path: Path) -> Module:
    module: Module = json.loads(path.read_text())["modules"]["top"]
    return module


def write(path: Path, module: Module) -> None:
    path.write_text(json.dumps({"modules": {"top": module}}))


def bind(cells: dict[str, Cell], sites: dict[str, str]) -> None:
    """Leaves the binding itself to nextpnr's placer.

    A cell that is bound as it loads (NEXTPNR_BEL) counts as a plain LUT, so the router would swap
    the pins of carries and RAMs, and the chip would compute nonsense.
    """
    for name, site in sites.items():
        cells[name]["attributes"]["BEL"] = site


def route_ahead(module: Module, nextpnr: list[str], scratch: Path) -> None:
    """Has nextpnr's quick router serve the constants and the clock cells, and locks those wires.

    The good router would come to them last, and then search the full chip for minutes.
    """
    cells, named = module["cells"], module["netnames"]
    constants = {named[name]["bits"][0] for name in CONSTANT_NETS}
    sinks = {
        (name, port): net
        for name, cell in cells.items()
        for port, net in pins(cell, "input")
        if net in constants or (cell["type"] in CLOCK_CELLS and port not in DEDICATED_PINS)
    }
    wanted = set(sinks.values())
    nets = {name: net for name, net in named.items() if wanted.intersection(net["bits"])}
    reduced = {}
    for name, cell in cells.items():
        kept = {port: [net] for port, net in pins(cell, "input") if (name, port) in sinks}
        kept |= {port: [net] for port, net in pins(cell, "output") if net in wanted}
        if kept:
            site = cell["attributes"].get("BEL") or cell["attributes"]["NEXTPNR_BEL"]
            reduced[name] = cell | {"connections": kept, "attributes": {"NEXTPNR_BEL": site}}
    settings = module["settings"] | {"router": "router2", "arch.disable_router_lutperm": "1"}
    write(scratch, module | {"settings": settings, "ports": {}, "cells": reduced, "netnames": nets})
    options = ["--quiet", "--no-pack", "--no-place", "--json", scratch, "--write", scratch]
    subprocess.run([*nextpnr, *map(str, options)], check=True)

    routed = read(scratch)["netnames"]
    for name, net in nets.items():
        fields = routed[name]["attributes"]["ROUTING"].split(";")  # wire, switch, strength, ...
        fields[2::3] = [str(LOCKED)] * (len(fields) // 3)
        net["attributes"]["ROUTING"] = ";".join(fields)


def release_edge_clocks(module: Module) -> None:
    """Undoes the packer's work on the clocks of DDR pads, because it will do it again."""
    cells, source = module["cells"], {}
    for name in [name for name, cell in cells.items() if cell["type"] == "TRELLIS_ECLKBUF"]:
        buffer = cells.pop(name)["connections"]
        source[buffer["ECLKO"][0]] = buffer["ECLKI"][0]
    for cell in cells.values():
        for nets in cell["connections"].values():
            nets[:] = [source.get(net, net) for net in nets]
        if cell["type"] == "DDRDLL":
            cell["type"] = "DDRDLLA"
    named = module["netnames"].items()
    module["netnames"] = {name: net for name, net in named if source.keys().isdisjoint(net["bits"])}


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
