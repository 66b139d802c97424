"""Where the ECP5-85F has which kind of site."""

import re
from enum import IntEnum

WIDTH, HEIGHT = 127, 96
CELLS_PER_TILE = 8
DSP_ROWS = (10, 34, 58)
RAM_ROWS = (22, 46, 70, 82)
LOGIC_ROWS = [y for y in range(2, 94) if y not in DSP_ROWS + RAM_ROWS]
LOGIC_COLUMNS = range(2, 125)
BLOCK_COLUMNS = (*range(4, 59, 9), *range(69, 115, 9))  # each starts four DSPs or four RAMs
DSP_OFFSETS, RAM_OFFSETS = (0, 1, 4, 5), (0, 2, 4, 6)


class Layer(IntEnum):
    """Chains take every other row, or they would not route. Single cells give way to them."""

    CHAIN = 0  # whole tiles: carry chains and distributed RAM
    SINGLE = 1  # a LUT, a flip-flop, or a LUT with its flip-flop
    DSP = 2
    RAM = 3
    FIXED = 4  # pads, PLLs and the like, which nextpnr's packer has placed


def sites(layer: Layer) -> list[tuple[int, int]]:
    if layer in (Layer.CHAIN, Layer.SINGLE):
        step = 2 if layer is Layer.CHAIN else 1
        return [(x, y) for y in LOGIC_ROWS[::step] for x in LOGIC_COLUMNS]
    if layer is Layer.FIXED:
        return [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    rows, offsets = (DSP_ROWS, DSP_OFFSETS) if layer is Layer.DSP else (RAM_ROWS, RAM_OFFSETS)
    return [(x + offset, y) for y in rows for x in BLOCK_COLUMNS for offset in offsets]


def tile(bel: str) -> tuple[int, int]:
    x, y = re.findall(r"\d+", bel)[:2]
    return int(x), int(y)


def bel(cell_type: str, x: int, y: int, index: int) -> str:
    """nextpnr's name for a site. `index` counts LUTs from the left of tile x, and may pass it."""
    if cell_type in ("MULT18X18D", "DP16KD"):
        offset = x - max(column for column in BLOCK_COLUMNS if column <= x)
        site = f"MULT18_{offset}" if cell_type == "MULT18X18D" else f"EBR{offset // 2}"
        return f"X{x}/Y{y}/{site}"
    tile, index = divmod(index, CELLS_PER_TILE)
    site = {"TRELLIS_COMB": f"K{index % 2}", "TRELLIS_FF": f"FF{index % 2}"}.get(cell_type, "RAMW")
    return f"X{x + tile}/Y{y}/SLICE{'ABCD'[index // 2]}.{site}"
