"""Gives every cell of a netlist from `nextpnr --pack-only` its site."""

import argparse
import json
from pathlib import Path

from soc.placer.anneal import place
from soc.placer.constraints import clock_mhz, dsp_sites
from soc.placer.handback import bind, pair_carries
from soc.placer.netlist import Netlist


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("packed", "lpf", "floorplan", "placed"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    design = json.loads(args.packed.read_text())
    (module,) = design["modules"].values()
    cells, nets = module["cells"], module["netnames"]
    clocks = {nets[name]["bits"][0]: mhz for name, mhz in clock_mhz(args.lpf.read_text()).items()}
    sites = place(Netlist(cells, clocks), dsp_sites(args.floorplan.read_text(), cells), args.seed)

    bind(cells, sites)
    pair_carries(cells)
    args.placed.write_text(json.dumps(design))


if __name__ == "__main__":
    main()
