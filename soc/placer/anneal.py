"""Simulated annealing of weighted wire length.

Wires that stay critical grow heavier, and crowded regions grow dearer to cross.
"""

from typing import NamedTuple

import numpy as np

from soc.placer.congestion import Tolls
from soc.placer.device import CELLS_PER_TILE, Chip, Layer
from soc.placer.moves import FREE, NO_SITE, Board, Links, give_way, seed_moves, settle, sweep
from soc.placer.netlist import Netlist
from soc.placer.timing import Floats, Ints, TimingGraph


class Stage(NamedTuple):
    hot: float
    cold: float
    share: float  # of the steps
    single_moves: int  # that each group is offered in a step
    large_moves: int


# Named for the state of the single cells. The large groups have set before those condense.
GAS, LIQUID = Stage(200, 40, 0.2, 2, 60), Stage(40, 4, 0.35, 12, 60)
SOLID = Stage(8, 4, 0.05, 12, 0), Stage(6, 1, 0.25, 12, 15), Stage(1, 0.1, 0.15, 10, 0)
STEPS = 1400
# The share of moves that each layer's reach is tuned to get.
TAKEN = {Layer.CHAIN: 0.12, Layer.SINGLE: 0.25, Layer.DSP: 0.12, Layer.RAM: 0.12}
LEAST_REACH = {Layer.CHAIN: 4, Layer.SINGLE: 2, Layer.DSP: 24, Layer.RAM: 24}
TIMING_SHARE = 0.6  # of the weight; the rest is for plain wire length
MEMORY = 0.99  # how much of its urgency a wire keeps from one step to the next
SOFTNESS = 0.03  # a path shorter by this fraction counts e times less
SOFTENING = 0.3  # softness grows with this power of the temperature
TOLLS_BELOW = 30  # at higher temperatures every region looks crowded
SMALL_FANOUT, BUS_WIDTH = 6, 16  # what counts as a bus


def _numbered(names: list[str]) -> Ints:
    """Equal names get equal numbers, and the empty one 0."""
    return np.unique(["", *names], return_inverse=True)[1][1:].astype(np.int32)


def _board(chip: Chip, netlist: Netlist, sites: dict[str, tuple[int, int]], seed: int) -> Board:
    groups, width, height = netlist.groups, chip.width, chip.height
    occupant = np.full((len(Layer), height, width, CELLS_PER_TILE), NO_SITE, np.int32)
    nearest = np.empty((len(Layer), height, width, 2), np.int32)
    for layer in Layer:
        free = np.array(chip.sites(layer))
        occupant[layer, free[:, 1], free[:, 0]] = FREE
        for y in range(height):
            distance = abs(np.arange(width)[:, None] - free[:, 0]) + abs(y - free[:, 1])
            nearest[layer, y] = free[distance.argmin(axis=1)]
    place = np.random.default_rng(seed).integers(
        (width, height, 1), size=(len(groups), 3), dtype=np.int32
    )
    held = np.zeros(len(groups), np.bool_)
    for name, site in (sites | netlist.fixed).items():
        place[netlist.group_of[name], :2] = site
        held[netlist.group_of[name]] = True
    return Board(
        layer=np.array([group.layer for group in groups], np.int32),
        tiles=np.array([group.tiles for group in groups], np.int32),
        control=_numbered([group.control for group in groups]),
        enable=_numbered([group.enable for group in groups]),
        held=held,
        place=place,
        occupant=occupant,
        nearest=nearest,
    )


def _anchors(board: Board, timing: TimingGraph) -> tuple[Ints, Ints]:
    """For each group, the group and offset that stand in for it while the large ones are placed,
    and how many flip-flops lie between them.

    A bus of single cells would take far too long to follow its adder one cell at a time.
    """
    anchor = np.column_stack([np.arange(len(board.layer)), np.zeros_like(board.layer)])
    stages = np.zeros_like(board.layer)
    single = board.layer == Layer.SINGLE
    outputs = np.bincount(timing.wires[:, 0], 1 / timing.fanout, len(single))
    leads = ~single & (board.layer != Layer.FIXED) & (outputs >= BUS_WIDTH)
    narrow = np.argsort(timing.fanout, kind="stable")[: np.sum(timing.fanout <= SMALL_FANOUT)]
    for _ in range(4):  # each round reaches at least one cell further
        for source, offset, sink, _ in timing.wires[narrow].tolist():
            if single[anchor[sink, 0]] and leads[anchor[source, 0]]:
                anchor[sink] = anchor[source] + (0, offset)
                stages[sink] = stages[source] + (board.control[sink] != 0)
    return anchor.astype(np.int32), stages


def _links(wires: Ints, shares: Floats, groups: int) -> tuple[Links, Ints]:
    """Each wire pulls on both its ends, and parallel wires are one link. Gives each end's link."""
    own, own_offset, other, other_offset = np.vstack([wires, np.roll(wires, 2, axis=1)]).T
    ends = np.column_stack([own, other, own_offset - other_offset])
    pairs, link_of_end = np.unique(ends, axis=0, return_inverse=True)
    start = np.rint(np.bincount(link_of_end, own_offset) / np.bincount(link_of_end))
    links = Links(
        first=np.searchsorted(pairs[:, 0], np.arange(groups + 1)).astype(np.int32),
        ends=np.column_stack([start, pairs[:, 1], start - pairs[:, 2]]).astype(np.int32),
        tracks=np.bincount(link_of_end, np.tile(shares, 2)).astype(float),
        weight=np.zeros(len(pairs)),
    )
    return links, link_of_end.astype(np.int32)


class Annealer:
    def __init__(
        self, chip: Chip, netlist: Netlist, sites: dict[str, tuple[int, int]], seed: int
    ) -> None:
        self.timing = TimingGraph(netlist)
        self.board = _board(chip, netlist, sites, seed)
        self.urgency: Floats = np.ones(len(self.timing.wires))
        self.tolls = Tolls(chip)
        self.width = chip.width
        self.reach = dict.fromkeys(Layer, chip.width / 2)
        seed_moves(seed)

    def _settle(self) -> None:
        """Makes the placement legal. What is hardest to fit goes first."""
        board = self.board
        sharers = np.where(board.control, np.bincount(board.control)[board.control], np.inf)
        settle(board, np.lexsort([sharers, -board.tiles, ~board.held]).astype(np.int32))

    def _points(self, ends: Ints) -> Ints:
        points: Ints = self.board.place[ends[:, 0], :2]
        points[:, 0] += ends[:, 1]
        return points

    def cool(self, wires: Ints, moves: Ints, temperatures: Floats, stretch: Floats) -> None:
        """Offers each group its number of moves at each temperature."""
        board, timing = self.board, self.timing
        apart = wires[:, 0] != wires[:, 2]
        shares = apart * timing.fanout**-0.5  # the sinks of one net share wire
        links, link_of_end = _links(wires, shares, len(moves))
        movers = np.concatenate([np.flatnonzero(moves > n) for n in range(moves.max())])
        by_layer = {layer: movers[board.layer[movers] == layer].astype(np.int32) for layer in Layer}
        reach = {layer: self.reach[layer] for layer in Layer if len(by_layer[layer])}

        for temperature in temperatures:
            starts, ends = self._points(wires[:, :2]), self._points(wires[:, 2:])
            softness = SOFTNESS * max(temperature, 1) ** SOFTENING
            critical = timing.criticality(abs(starts - ends).sum(axis=1) * stretch, softness)
            self.urgency += (1 - MEMORY) * (critical - self.urgency)
            weight = (1 - TIMING_SHARE) * shares + TIMING_SHARE * self.urgency * stretch * apart
            links.weight[:] = np.bincount(link_of_end, np.tile(weight, 2))
            if temperature < TOLLS_BELOW:
                self.tolls.update(starts, ends, shares)
            tolls = self.tolls.sums()
            for layer, far in reach.items():
                taken = sweep(board, links, tolls, by_layer[layer], int(far), temperature)
                if layer is Layer.CHAIN:
                    give_way(board)
                tuned = far * (1 - TAKEN[layer] + taken)
                reach[layer] = min(max(tuned, LEAST_REACH[layer]), self.width)
        self.reach |= reach

    def run(self, steps: int) -> None:
        """Places the large groups, brings each bus to its own, then settles all together."""
        board, wires = self.board, self.timing.wires
        single, fixed = board.layer == Layer.SINGLE, board.layer == Layer.FIXED
        anchor, stages = _anchors(board, self.timing)
        anchored = anchor[:, 0] != np.arange(len(anchor))
        coarse = np.hstack([anchor[wires[:, 0]], anchor[wires[:, 2]]])
        coarse[:, 1::2] += wires[:, 1::2]
        # An anchored flip-flop will end up between its source and its sink.
        stretch = 1 / (1 + stages[wires[:, 0]])

        def cool(stage: Stage, wires: Ints, stretch: Floats) -> None:
            moves = np.where(single, stage.single_moves, stage.large_moves)
            moves[board.held | anchored] = 0
            temperatures = np.geomspace(stage.hot, stage.cold, int(stage.share * steps))
            self.cool(wires, moves, temperatures, stretch)

        # Until they are near their places, flip-flops may share a tile with any others.
        self.board = board._replace(control=np.zeros_like(board.control))
        self._settle()
        cool(GAS, coarse, stretch)
        board.held[:] &= fixed | (board.layer == Layer.DSP)
        cool(LIQUID, coarse, stretch)

        self.board = board
        board.place[:, :2] = self._points(anchor)
        self._settle()
        board.held[:], anchored[:] = fixed, False
        for stage in SOLID:
            cool(stage, wires, np.ones(len(wires)))


def place(
    chip: Chip, netlist: Netlist, sites: dict[str, tuple[int, int]], seed: int, steps: int = STEPS
) -> dict[str, str]:
    """A site for each cell that has none yet. Those in `sites` start there, or near."""
    annealer = Annealer(chip, netlist, sites, seed)
    annealer.run(steps)
    return {
        name: chip.bel(netlist.cells[name]["type"], x, y, index + slot)
        for group, (x, y, slot) in zip(netlist.groups, annealer.board.place.tolist(), strict=True)
        for name, index in group.cells.items()
        if group.layer != Layer.FIXED
    }
