"""Tolls that rise wherever more wires want to pass than there are tracks for."""

import numpy as np

from soc.placer.device import Chip
from soc.placer.timing import Floats, Ints

TRACKS = 43  # of about 80 each way through a tile; beyond this the router takes detours
END_TRACKS = 1.5  # what a wire uses each way just to leave one cell and enter another
RISE = 0.15  # in price at each step, where demand is twice the tracks
BLUR = 2  # how many tiles the router strays to either side at little cost


def _blurred(grid: Floats) -> Floats:
    for axis in (0, 1):
        shifts = [np.roll(grid, shift, axis) for shift in range(-BLUR, BLUR + 1)]
        grid = np.mean(shifts, axis=0)
    return grid


class Tolls:
    """Grids are indexed by y, x and direction: along a row, then along a column."""

    def __init__(self, chip: Chip) -> None:
        self.corners = chip.height + 1, chip.width + 1
        self.price = np.zeros((chip.height, chip.width, 2))
        self.demand = np.zeros_like(self.price)

    def update(self, starts: Ints, ends: Ints, shares: Floats) -> None:
        """Spreads each wire evenly over its bounding box, and moves the prices one step."""
        low, high = np.minimum(starts, ends), np.maximum(starts, ends) + 1
        box = high - low
        tracks = (box - 1 + END_TRACKS) * (shares / box.prod(axis=1))[:, None]
        steps = np.zeros((2, np.prod(self.corners)))
        for x, y, sign in ((low, low, 1), (low, high, -1), (high, low, -1), (high, high, 1)):
            corner = y[:, 1] * self.corners[1] + x[:, 0]
            for step, used in zip(steps, tracks.T, strict=True):
                step += sign * np.bincount(corner, used, len(step))
        grid = steps.T.reshape(*self.corners, 2).cumsum(axis=0).cumsum(axis=1)
        self.demand = _blurred(grid[:-1, :-1])
        self.price = np.maximum(0, self.price + RISE * (self.demand / TRACKS - 1))

    def sums(self) -> Floats:
        """The total price above and left of each tile, so that any box takes four look-ups."""
        return np.pad(_blurred(self.price), ((1, 0), (1, 0), (0, 0))).cumsum(axis=0).cumsum(axis=1)
