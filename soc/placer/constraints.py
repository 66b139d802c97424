"""Reads constraints/floorplan.toml."""

import re
import tomllib
from collections.abc import Iterable
from statistics import fmean

from soc.placer.device import DSP_OFFSETS, Chip, Layer
from soc.placer.netlist import Netlist


def dsp_sites(floorplan: str, chip: Chip, cells: Iterable[str]) -> dict[str, tuple[int, int]]:
    """The x and y of each DSP that the floorplan covers."""
    plan = tomllib.loads(floorplan)
    numbered = [(int(match[1]), name) for name in cells if (match := re.match(plan["dsps"], name))]
    if not numbered:
        return {}
    blocks = sorted(
        (int(tile), x, int(y))
        for y, row in plan[chip.size]["rows"].items()
        for x, tile in zip(chip.block_columns, row.split(), strict=True)
        if tile != "."
    )
    sites = [(x + offset, y) for _, x, y in blocks for offset in DSP_OFFSETS]
    if len(sites) != len(numbered):
        raise ValueError(f"the floorplan has {len(sites)} DSPs, but the design {len(numbered)}")
    return {name: site for (_, name), site in zip(sorted(numbered), sites, strict=True)}


def homes(floorplan: str, chip: Chip, netlist: Netlist) -> dict[str, tuple[int, int]]:
    """The x and y near which each large cell of a unit starts."""
    mirrored = fmean(x for x, _ in netlist.fixed.values()) > chip.width / 2
    return {
        name: (chip.width - 1 - x if mirrored else x, y)
        for pattern, (x, y) in tomllib.loads(floorplan)[chip.size]["homes"].items()
        for name, group in netlist.group_of.items()
        if netlist.groups[group].layer in (Layer.CHAIN, Layer.RAM) and re.search(pattern, name)
    }
