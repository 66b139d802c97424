"""An estimate of each wire's slack. It only steers the placer: nextpnr has the last word."""

from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from soc.placer.netlist import Cell, Netlist, pins

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
Edge = tuple[int, int, int, float]  # from a net to a net, through a wire and a delay

# Nanoseconds at speed grade 8, rounded from nextpnr's reports. Other grades are in proportion.
LAUNCH = {"TRELLIS_FF": 0.4, "MULT18X18D": 0.7, "DP16KD": 0.8}
SETUP = {"TRELLIS_FF": 0.12, "MULT18X18D": 0.4, "DP16KD": 0.5}
THROUGH_RAM, THROUGH_DSP = 4.3, 3.1  # without their output registers
INTO_SUM, INTO_CARRY, CARRY_TO_SUM, CARRY_TO_CARRY = 0.18, 0.34, 0.31, 0.028
WIRE_BY_LENGTH = {0: 0.4, 2: 0.75, 4: 0.97, 8: 1.17, 17: 1.6, 220: 12.0}
WIRE_BY_FANOUT = {0: 0.0, 100: 0.5, 2000: 0.8}
WIRE_INTO_CHAIN = 0.2  # the slowest bit of a bus counts, and it has fewer pins to choose from
SHORTEST_PERIOD = 4.0  # no clock needs to be faster
DEDICATED_PORTS = {"FCI", "DI", "WD", "WAD0", "WAD1", "WAD2", "WAD3"}
NO_CLOCK = -1


def _launch(cell: Cell, port: str) -> tuple[int, float]:
    """The clock at which an output changes, and how long after it."""
    kind, parameters = cell["type"], cell["parameters"]
    clock = {"MULT18X18D": "CLK0", "DQSBUFM": "SCLK"}.get(kind, "CLK")
    delay = LAUNCH.get(kind, 0.0)
    if kind == "DP16KD":  # a RAM of 36 bits lends port A's outputs to port B
        side = "B" if int(parameters["DATA_WIDTH_A"], 2) == 36 else port[2]
        clock = f"CLK{side}"
        delay = delay if parameters.get(f"REGMODE_{side}") == "OUTREG" else THROUGH_RAM
    nets = cell["connections"].get(clock)
    return (nets[0], delay) if nets and not _is_bare_dsp(cell) else (NO_CLOCK, 0.0)


def _is_bare_dsp(cell: Cell) -> bool:
    registered = cell["parameters"].get("REG_OUTPUT_CLK", "NONE") != "NONE"
    return cell["type"] == "MULT18X18D" and not registered


def _delays(cell: Cell, port: str, outputs: list[str]) -> dict[str, float]:
    """From an input to each output that follows it within a cycle."""
    if _is_bare_dsp(cell):
        return dict.fromkeys(outputs, THROUGH_DSP)
    if cell["type"] != "TRELLIS_COMB" or port not in ("A", "B", "C", "D", "FCI"):
        return {}
    to_sum, to_carry = (CARRY_TO_SUM, CARRY_TO_CARRY) if port == "FCI" else (INTO_SUM, INTO_CARRY)
    return {output: to_sum if output == "F" else to_carry for output in outputs}


def _in_order(edges: list[Edge]) -> list[Edge]:
    """Each edge after those that lead to it. Ring oscillators, and what they drive, drop out."""
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for source, sink, _, _ in edges:
        sorter.add(sink, source)
    with suppress(CycleError):
        sorter.prepare()
    rank: dict[int, int] = {}
    while ready := sorter.get_ready():
        rank |= {net: len(rank) for net in ready}
        sorter.done(*ready)
    return sorted((edge for edge in edges if edge[0] in rank), key=lambda edge: rank[edge[0]])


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
        clock = [NO_CLOCK] * (end + 1)
        wires: list[tuple[int, int, int, int]] = []
        edges: list[Edge] = []
        wire_nets, extra = [], []
        for name, cell in cells.items():
            outputs = {port: node[net] for port, net in pins(cell, "output")}
            for port, output in outputs.items():
                clock[output], self.launch[output] = _launch(cell, port)
            for port, net in pins(cell, "input"):
                if net not in node:
                    continue
                wire = -1
                if port not in DEDICATED_PORTS:
                    wire = len(wires)
                    wires.append((*netlist.position(netlist.driver[net]), *netlist.position(name)))
                    wire_nets.append(node[net])
                    extra.append(WIRE_INTO_CHAIN * (cell["parameters"].get("MODE") == "CCU2"))
                delays = _delays(cell, port, list(outputs))
                edges += [(node[net], outputs[to], wire, delay) for to, delay in delays.items()]
                if not delays:
                    edges.append((node[net], end, wire, SETUP.get(cell["type"], 0)))

        edges = _in_order(edges)
        for source, sink, _, _ in edges:
            clock[sink] = max(clock[sink], clock[source])
        wire_clocks = np.array(clock)[wire_nets]
        self.domains = [np.flatnonzero(wire_clocks == net) for net in set(clock) - {NO_CLOCK}]
        self.edges = np.array([edge[:3] for edge in edges], np.int32)
        self.cell_delay = np.array([edge[3] for edge in edges])
        self.wires = np.array(wires, np.int32)  # group and offset, of the driver and of the sink
        self.fanout = np.bincount(wire_nets)[wire_nets]
        self.extra = _interpolate(WIRE_BY_FANOUT, self.fanout) + extra

    def criticality(self, length: Floats, softness: float) -> Floats:
        """How near each wire is to the longest path of its clock, given lengths in tiles.

        A path shorter by the fraction `softness` counts e times less. Each clock's mean is 1.
        """
        delay = _interpolate(WIRE_BY_LENGTH, length) + self.extra
        paths = _longest_paths(self.edges, self.cell_delay, delay, self.launch)
        result = np.zeros_like(length)
        for wires in self.domains:
            longest = paths[wires].max(initial=0)
            if longest > SHORTEST_PERIOD:
                near = np.exp((paths[wires] / longest - 1) / softness)
                result[wires] = near / near.mean()
        return result


def _interpolate(table: dict[int, float], at: ArrayLike) -> Floats:
    return np.asarray(np.interp(np.asarray(at), list(table), list(table.values())))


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
