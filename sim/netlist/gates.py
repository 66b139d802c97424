"""Simulates a netlist of ECP5 cells that Yosys wrote as JSON."""

import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from sim.runner import ROOT, simulate

NETLIST = ROOT / "build" / "ecp5" / "Sealcore.json"
LIBRARY = Path(shutil.which("yosys")).parents[1] / "share" / "yosys" / "lattice"
MODELS = Path(__file__).with_name("models.v")


def read_module(netlist, name):
    module = json.loads(netlist.read_text())["modules"][name]
    module["cells"] = {
        n: cell for n, cell in module["cells"].items() if cell["type"] != "$scopeinfo"
    }
    return module


def use_buses(cell):
    """Joins pins such as A0 and A1 for models.v. A pin that is left out is low."""
    buses = defaultdict(dict)
    for pin, (net,) in cell["connections"].items():
        bus, index = re.fullmatch(r"(\D+)(\d*)", pin).groups()
        buses[bus][int(index or 0)] = net
    cell["connections"] = {
        bus: [nets.get(index, "0") for index in range(max(nets) + 1)] for bus, nets in buses.items()
    }
    parameters = cell["parameters"]
    if rows := sorted((name for name in parameters if "INITVAL" in name), reverse=True):
        parameters["INITVAL"] = "".join(map(parameters.pop, rows)).replace("x", "0")


def simulate_netlist(test_file, netlist, toplevel):
    """Every cell stays as it is. Only the ports keep their names, which spares Verilator."""
    module = read_module(netlist, toplevel)
    for cell in module["cells"].values():
        if cell["type"] in ("DP16KD", "MULT18X18D"):
            use_buses(cell)
    module["cells"] = {f"c{n}": cell for n, cell in enumerate(module["cells"].values())}
    module["netnames"] = {}
    verilog = ROOT / "build" / "netlist" / f"{toplevel}.v"
    verilog.parent.mkdir(exist_ok=True)
    design = verilog.with_suffix(".json")
    design.write_text(json.dumps({"modules": {toplevel: module}}))
    cells = subprocess.check_output(
        ["yosys", "-q", design, "-p", "write_verilog -noattr -"], text=True
    )

    public = (f'public_flat_rw -module "{toplevel}" -var "{port}"' for port in module["ports"])
    library = ((LIBRARY / name).read_text() for name in ("common_sim.vh", "ccu2c_sim.vh"))
    parts = ["`verilator_config", *public, "`verilog", *library, MODELS.read_text(), cells]
    verilog.write_text("\n".join(parts))
    options = [
        "--no-public-flat-rw",
        "--no-timing",
        "-DNO_INCLUDES",
        "-Wno-lint",
        "-Wno-SPECIFYIGN",
        "-Wno-fatal",
    ]
    simulate(test_file, verilog, toplevel, *options)
