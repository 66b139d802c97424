"""Gives every cell of a netlist from `nextpnr --pack-only` its site."""

import argparse
import re
from pathlib import Path

from soc.placer import packed
from soc.placer.anneal import place
from soc.placer.constraints import dsp_sites, homes
from soc.placer.device import Chip
from soc.placer.netlist import Netlist


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    for name in ("packed", "floorplan", "placed"):
        parser.add_argument(name, type=Path)
    parser.add_argument("nextpnr", nargs=argparse.REMAINDER, help="the command, with its device")
    args = parser.parse_args()

    module = packed.read(args.packed)
    cells = module["cells"]
    netlist, floorplan = Netlist(cells), args.floorplan.read_text()
    (size,) = re.findall(r"-(\d+)k ", " ".join(args.nextpnr))
    chip = Chip(f"{size}F")
    starts = homes(floorplan, chip, netlist) | dsp_sites(floorplan, chip, cells)
    sites = place(chip, netlist, starts, args.seed)

    packed.bind(cells, sites)
    packed.route_ahead(module, args.nextpnr, args.placed.with_name("ahead.json"))
    packed.release_edge_clocks(module)
    packed.pair_carries(cells)
    packed.write(args.placed, module)


if __name__ == "__main__":
    main()
