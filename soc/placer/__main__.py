"""Gives every cell of a netlist from `nextpnr --pack-only` its site."""

import argparse
from pathlib import Path

from soc.placer import packed
from soc.placer.anneal import place
from soc.placer.constraints import clock_mhz, dsp_sites
from soc.placer.netlist import Netlist


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    for name in ("packed", "lpf", "floorplan", "placed"):
        parser.add_argument(name, type=Path)
    parser.add_argument("nextpnr", nargs=argparse.REMAINDER, help="the command, with its device")
    args = parser.parse_args()

    module = packed.read(args.packed)
    cells, nets = module["cells"], module["netnames"]
    clocks = {nets[name]["bits"][0]: mhz for name, mhz in clock_mhz(args.lpf.read_text()).items()}
    sites = place(Netlist(cells, clocks), dsp_sites(args.floorplan.read_text(), cells), args.seed)

    packed.bind(cells, sites)
    packed.route_constants(module, args.nextpnr, args.placed.with_name("constants.json"))
    packed.pair_carries(cells)
    packed.write(args.placed, module)


if __name__ == "__main__":
    main()
