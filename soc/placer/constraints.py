"""Reads the files under constraints/ that steer the placer."""

import re
import tomllib
from collections.abc import Iterable

from soc.placer.device import BLOCK_COLUMNS, DSP_OFFSETS


def clock_mhz(lpf: str) -> dict[str, float]:
    """The frequency that each clock net should reach."""
    found = re.findall(r'^FREQUENCY NET "(.+)" ([\d.]+) MHZ;', lpf, re.MULTILINE)
    return {net: float(mhz) for net, mhz in found}


def dsp_sites(floorplan: str, cells: Iterable[str]) -> dict[str, tuple[int, int]]:
    """The x and y of each DSP that the floorplan covers."""
    plan = tomllib.loads(floorplan)
    numbered = [(int(match[1]), name) for name in cells if (match := re.match(plan["dsps"], name))]
    blocks = sorted(
        (int(tile), x, int(y))
        for y, row in plan["rows"].items()
        for x, tile in zip(BLOCK_COLUMNS, row.split(), strict=True)
        if tile != "."
    )
    sites = [(x + offset, y) for _, x, y in blocks for offset in DSP_OFFSETS]
    if len(sites) != len(numbered):
        raise ValueError(f"the floorplan has {len(sites)} DSPs, but the design {len(numbered)}")
    return {name: site for (_, name), site in zip(sorted(numbered), sites, strict=True)}
