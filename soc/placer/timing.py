"""An estimate of each wire's slack. It only steers the placer: nextpnr has the last word."""

from graphlib import TopologicalSorter

import numpy as np
from numba import njit
from numpy.typing import NDArray

from soc.placer.netlist import Netlist, pins

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

# Nanoseconds at speed grade 8, rounded from nextpnr's reports.
LAUNCH = {"TRELLIS_FF": 0.4, "MULT18X18D": 0.7, "DP16KD": 0.8}
SETUP = {"TRELLIS_FF": 0.12, "MULT18X18D": 0.4, "DP16KD": 0.5}
INTO_SUM, INTO_CARRY, CARRY_TO_SUM, CARRY_TO_CARRY = 0.18, 0.34, 0.31, 0.028
WIRE_BY_LENGTH = {0: 0.4, 2: 0.75, 4: 0.97, 8: 1.17, 17: 1.6, 220: 12.0}
WIRE_PER_SINK = 0.005
WIRE_INTO_CHAIN = 0.2  # the slowest bit of a bus counts, and it has fewer pins to choose from
DEDICATED_PORTS = {"FCI", "DI", "WD", "WAD0", "WAD1", "WAD2", "WAD3"}


class TimingGraph:
    """Nets are nodes. A wire joins a driver to one sink, and an edge adds the sink's delay."""

    def __init__(self, netlist: Netlist) -> None:
        # The packer's constants never change, so no path starts at them.
        cells = {n: netlist.cells[n] for n in netlist.group_of if not n.startswith("$PACKER_")}
        node = {
            net: index
            for index, net in enumerate(n for n, name in netlist.driver.items() if name in cells)
        }
        end = len(node)
        self.launch = np.zeros(end + 1)
        mhz = [0.0] * (end + 1)
        wires: list[tuple[int, int, int, int]] = []
        wire_nets, extra, edges = [], [], []
        for name, cell in cells.items():
            outputs = [(port, node[net]) for port, net in pins(cell, "output")]
            for port, output in outputs:
                self.launch[output] = LAUNCH.get(cell["type"], 0)
                mhz[output] = netlist.launch_mhz(name, port)
            for port, net in pins(cell, "input"):
                if net not in node:
                    continue
                wire = -1
                if port not in DEDICATED_PORTS:
                    wire = len(wires)
                    wires.append((*netlist.position(netlist.driver[net]), *netlist.position(name)))
                    wire_nets.append(node[net])
                    extra.append(WIRE_INTO_CHAIN * (cell["parameters"].get("MODE") == "CCU2"))
                if cell["type"] == "TRELLIS_COMB" and port in ("A", "B", "C", "D", "FCI"):
                    delays = {"F": CARRY_TO_SUM, "FCO": CARRY_TO_CARRY}
                    delays = delays if port == "FCI" else {"F": INTO_SUM, "FCO": INTO_CARRY}
                    edges += [(node[net], out, wire, delays[kind]) for kind, out in outputs]
                else:
                    edges.append((node[net], end, wire, SETUP.get(cell["type"], 0)))

        sorter: TopologicalSorter[int] = TopologicalSorter()
        for source, sink, _, _ in edges:
            sorter.add(sink, source)
        rank = {net: index for index, net in enumerate(sorter.static_order())}
        edges.sort(key=lambda edge: rank[edge[0]])
        for source, sink, _, _ in edges:
            mhz[sink] = max(mhz[sink], mhz[source])
        self.ghz: Floats = np.array(mhz)[wire_nets] / 1000
        self.edges = np.array([edge[:3] for edge in edges], np.int32)
        self.cell_delay = np.array([edge[3] for edge in edges])
        self.wires = np.array(wires, np.int32)  # group and offset, of the driver and of the sink
        self.fanout = np.bincount(wire_nets)[wire_nets]
        self.extra = WIRE_PER_SINK * self.fanout + extra

    def longest_paths(self, length: Floats) -> Floats:
        """For each wire, the longest path through it in clock periods, given lengths in tiles."""
        delay = np.interp(length, list(WIRE_BY_LENGTH), list(WIRE_BY_LENGTH.values()))
        delay += self.extra
        paths: Floats = _longest_paths(self.edges, self.cell_delay, delay, self.launch)
        return paths * self.ghz


@njit()
def _longest_paths(edges: Ints, cell_delay: Floats, wire_delay: Floats, launch: Floats) -> Floats:
    delay = cell_delay + np.where(edges[:, 2] < 0, 0.0, wire_delay[edges[:, 2]])
    before, after, through = launch.copy(), np.zeros_like(launch), np.zeros_like(wire_delay)
    for i in range(len(edges)):
        source, sink, _ = edges[i]
        before[sink] = max(before[sink], before[source] + delay[i])
    for i in range(len(edges) - 1, -1, -1):
        source, sink, wire = edges[i]
        after[source] = max(after[source], after[sink] + delay[i])
        if wire >= 0:
            through[wire] = max(through[wire], before[source] + delay[i] + after[sink])
    return through
