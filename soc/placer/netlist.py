"""Reads nextpnr's packed netlist as rigid groups of cells, and the wires between them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from soc.placer.device import CELLS_PER_TILE, Layer, tile

Cell = dict[str, Any]
HARD_LAYERS = {"MULT18X18D": Layer.DSP, "DP16KD": Layer.RAM}
CLOCK_PORTS = {"CLK", "CLK0", "CLKA", "CLKB", "WCK", "SCLK", "ECLK"}
RAM_PARTS = {f"DPRAM_COMB{i}": i for i in range(4)} | {
    "RAMW_BLOCK0": 4,
    "RAMW_BLOCK1": 5,
    "RAMW_SLICE": 4,
}


@dataclass
class Group:
    """Cells that move as one. Each has its index, counted in LUTs from the group's left."""

    layer: Layer
    cells: dict[str, int] = field(default_factory=dict)
    control: str = ""  # the clock and reset, which the flip-flops of a tile must share
    enable: str = ""  # and what those of a slice must

    @property
    def tiles(self) -> int:
        return max(self.cells.values()) // CELLS_PER_TILE + 1


def pins(cell: Cell, direction: str) -> Iterator[tuple[str, int]]:
    for port, nets in cell["connections"].items():
        if nets and cell["port_directions"][port] == direction and port not in CLOCK_PORTS:
            yield port, nets[0]


def _settings(cell: Cell, *names: str) -> str:
    return str([(cell["connections"] | cell["parameters"]).get(name) or "" for name in names])


class Netlist:
    def __init__(self, cells: dict[str, Cell]) -> None:
        self.cells = cells
        self.driver = {net: name for name, cell in cells.items() for _, net in pins(cell, "output")}
        self.groups: list[Group] = []
        self.group_of: dict[str, int] = {}
        self.fixed = {
            name: tile(cell["attributes"]["BEL"])
            for name, cell in cells.items()
            if "BEL" in cell["attributes"]
        }
        self._group_fixed()
        self._group_chains()
        self._group_the_rest()

    def _add(self, layer: Layer, cells: dict[str, int]) -> None:
        self.group_of |= dict.fromkeys(cells, len(self.groups))
        self.groups.append(Group(layer, cells))

    def _source(self, name: str, port: str) -> str | None:
        nets = self.cells[name]["connections"].get(port)
        return self.driver[nets[0]] if nets else None

    def _group_fixed(self) -> None:
        by_tile = defaultdict(list)
        for name, site in self.fixed.items():
            by_tile[site].append(name)
        for names in by_tile.values():
            self._add(Layer.FIXED, dict.fromkeys(names, 0))

    def _group_chains(self) -> None:
        following = {self._source(name, "FCI"): name for name in self.cells}
        rams: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for name, cell in self.cells.items():
            ram, _, part = name.rpartition("$")
            if part in RAM_PARTS:
                rams[ram][name] = RAM_PARTS[part]
            elif cell["parameters"].get("MODE") == "CCU2" and not self._source(name, "FCI"):
                chain = [name]
                while chain[-1] in following:
                    chain.append(following[chain[-1]])
                self._add(Layer.CHAIN, {link: index for index, link in enumerate(chain)})
        for parts in rams.values():
            self._add(Layer.CHAIN, parts)

    def _group_the_rest(self) -> None:
        for name, cell in self.cells.items():
            if self._source(name, "F1") and cell["type"] == "TRELLIS_COMB":
                raise ValueError(f"{name} is a wide LUT: synthesize with -nowidelut")
            if cell["type"] in HARD_LAYERS:
                self._add(HARD_LAYERS[cell["type"]], {name: 0})
            elif cell["type"] == "TRELLIS_COMB" and name not in self.group_of:
                self._add(Layer.SINGLE, {name: 0})
        for name, cell in self.cells.items():
            if cell["type"] != "TRELLIS_FF":
                continue
            if lut := self._source(name, "DI"):
                self.group_of[name] = self.group_of[lut]
                members = self.groups[self.group_of[lut]].cells
                members[name] = members[lut]
            else:
                self._add(Layer.SINGLE, {name: 0})
            group = self.groups[self.group_of[name]]
            group.control = _settings(cell, "CLK", "LSR", "CLKMUX", "LSRMUX", "SRMODE")
            group.enable = _settings(cell, "CE", "CEMUX", "GSR")

    def position(self, name: str) -> tuple[int, int]:
        """The cell's group, and how many tiles right of the group's start it lies."""
        group = self.group_of[name]
        return group, self.groups[group].cells[name] // CELLS_PER_TILE
