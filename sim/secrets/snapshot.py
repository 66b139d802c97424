"""Reads what sim/soc/inspector.h writes: every register and memory of the SoC, by name."""

import re
import struct
from dataclasses import dataclass
from functools import cache

import numpy as np

from sealcore.boot import LOAD_ADDRESS
from sealcore.simulator import SIMULATOR
from sim.secrets.program import Program


def _field(declaration):
    if port := re.match(r"VL_(?:IN|OUT)(\w*)\((\w+),.*?(\d+)\);", declaration):
        bits, name, words = port.groups()
        return name, f"{words}u4" if bits == "W" else f"u{int(bits or 32) // 8}"
    name = declaration.split()[-1].rstrip(";").removeprefix("soc__DOT__").replace("__DOT__", ".")
    kind = re.search(r"([CSIQ])Data|VlWide", declaration)[1] or "I"
    sizes = re.findall(r"(\d+)>", declaration)
    return name, f"u{1 << 'CSIQ'.index(kind)}", tuple(map(int, reversed(sizes)))


@cache
def _layout():
    """Of the Verilated model, from its header, which declares it in several structures."""
    header = (SIMULATOR.parent / "Vsoc___024root.h").read_text()
    names, formats, offsets, end = [], [], [], 0
    for body in re.findall(r"struct \{(.*?)\};", header, re.S):
        part = np.dtype([_field(line.strip()) for line in body.strip().splitlines()], align=True)
        start = end + -end % part.alignment
        for name, (kind, offset) in part.fields.items():
            names.append(name), formats.append(kind), offsets.append(start + offset)
        end = start + part.itemsize
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": end})


@dataclass(frozen=True)
class Snapshot:
    program: Program
    place: str  # the watched function that the CPU is entering, if any
    cycle: int
    digest: int  # of the trace so far
    model: np.void
    memory: np.ndarray  # words from `LOAD_ADDRESS` on, without the zeros at the end

    def words(self, start, end):
        return self.memory[(start - LOAD_ADDRESS) // 4 : (end - LOAD_ADDRESS) // 4]

    def signal(self, name):
        """A memory that has a lane for each byte is named by its lane 0, and gives whole words."""
        if not name.endswith("symbol0"):
            return np.ravel(self.model[name])
        return np.stack([self.model[f"{name[:-1]}{n}"] for n in range(4)], 1).view("u4").ravel()

    def signals_unlike(self, other):
        ours, theirs = (np.frombuffer(each.model.tobytes(), "u1") for each in (self, other))
        starts = [offset for _, offset in _layout().fields.values()]
        fields = np.searchsorted(starts, np.flatnonzero(ours != theirs), "right") - 1
        return {re.sub(r"symbol\d$", "symbol0", _layout().names[n]) for n in set(fields)}


def read_snapshots(path, program):
    with path.open("rb") as file:
        while head := file.read(32):
            address, cycle, digest, size = struct.unpack("4Q", head)
            (model,) = np.frombuffer(file.read(size), _layout())
            memory = np.frombuffer(file.read(*struct.unpack("Q", file.read(8))), "u4")
            place = program.symbol_at(address) if address else ""
            yield Snapshot(program, place, cycle, digest, model, memory)
