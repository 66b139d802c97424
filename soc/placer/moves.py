"""The annealer's inner loop, compiled by Numba."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from soc.placer.congestion import END_TRACKS
from soc.placer.device import CELLS_PER_TILE, Layer
from soc.placer.timing import Floats, Ints

FREE, NO_SITE = -1, -2
MOST_DISPLACED = 4
LEAP, LEAP_EVERY = 6, 8  # so that a flip-flop can pass tiles that have another reset
MOST_TRIES = 1_000_000
CHAIN, SINGLE = int(Layer.CHAIN), int(Layer.SINGLE)


class Board(NamedTuple):
    layer: Ints  # by group
    tiles: Ints
    control: Ints  # 0 for a group without flip-flops
    enable: Ints
    held: NDArray[np.bool_]  # where it is
    place: Ints  # x, y and slot
    occupant: Ints  # by layer, y, x and slot
    nearest: Ints  # by layer, y and x: the nearest site's x and y


class Links(NamedTuple):
    """What pulls on each group. Its links start at `first[group]`."""

    first: Ints
    ends: Ints  # the tile in this group, the other group, and the tile in that
    tracks: Floats
    weight: Floats


@njit(inline="always")
def _width(board: Board) -> int:
    width: int = board.occupant.shape[2]
    return width


@njit(inline="always")
def _mark(board: Board, group: int, value: int) -> None:
    x, y, slot = board.place[group, 0], board.place[group, 1], board.place[group, 2]
    for tile in range(x, x + board.tiles[group]):
        board.occupant[board.layer[group], y, tile, slot] = value


@njit(inline="always")
def _put(board: Board, group: int, x: int, y: int, slot: int) -> bool:
    layer, control = board.layer[group], board.control[group]
    if x < 0 or x + board.tiles[group] > _width(board):
        return False
    for tile in range(x, x + board.tiles[group]):
        if board.occupant[layer, y, tile, slot] != FREE:
            return False
    if layer == SINGLE and board.occupant[CHAIN, y, x, 0] >= 0:
        return False
    if layer == SINGLE and control:
        for other in range(CELLS_PER_TILE):
            neighbour = board.occupant[layer, y, x, other]
            if neighbour < 0 or board.control[neighbour] == 0:
                continue
            if board.control[neighbour] != control:
                return False
            if other == slot ^ 1 and board.enable[neighbour] != board.enable[group]:
                return False
    board.place[group, 0], board.place[group, 1], board.place[group, 2] = x, y, slot
    _mark(board, group, group)
    return True


@njit(inline="always", fastmath=True)
def _cost(board: Board, links: Links, tolls: Floats, group: int) -> float:
    total = 0.0
    for link in range(links.first[group], links.first[group + 1]):
        other = links.ends[link, 1]
        x0, y0 = board.place[group, 0] + links.ends[link, 0], board.place[group, 1]
        x1, y1 = board.place[other, 0] + links.ends[link, 2], board.place[other, 1]
        across, down = abs(x1 - x0), abs(y1 - y0)
        # Unsigned indices spare Numba its check for negative ones.
        left, right = np.uint32(min(x0, x1)), np.uint32(max(x0, x1) + 1)
        top, bottom = np.uint32(min(y0, y1)), np.uint32(max(y0, y1) + 1)
        toll = 0.0
        for way, length in enumerate((across, down)):
            box = tolls[bottom, right, way] - tolls[bottom, left, way]
            toll += (box - tolls[top, right, way] + tolls[top, left, way]) * (length + END_TRACKS)
        total += links.tracks[link] * toll / ((across + 1) * (down + 1))
        total += links.weight[link] * (across + down)
    return total


@njit(inline="always")
def _step(start: int, reach: int, size: int, draw: int) -> int:
    low, high = max(start - reach, 0), min(start + reach + 1, size)
    return low + ((draw & 0xFFFF) * (high - low) >> 16)


@njit(inline="always")
def _near(board: Board, group: int, x: int, y: int, reach: int) -> tuple[int, int, int]:
    layer, draw = board.layer[group], int(np.random.random() * 2.0**48)
    _, height, width, _ = board.occupant.shape
    x, y = _step(x, reach, width, draw), _step(y, reach, height, draw >> 16)
    slot = (draw >> 32) % CELLS_PER_TILE if layer == SINGLE else 0
    return board.nearest[layer, y, x, 0], board.nearest[layer, y, x, 1], slot


@njit()
def seed_moves(seed: int) -> None:
    np.random.seed(seed)


@njit()
def _fit(board: Board, group: int) -> None:
    x, y, slot = home = board.place[group, 0], board.place[group, 1], board.place[group, 2]
    for tries in range(MOST_TRIES):
        if _put(board, group, x, y, slot):
            return
        x, y, slot = _near(board, group, home[0], home[1], int(tries**0.5 / 4))
    raise ValueError("the design does not fit the chip")


@njit()
def settle(board: Board, groups: Ints) -> None:
    """Empties the board, and puts each of `groups` in turn as near to its place as it fits."""
    board.occupant[:] = np.minimum(board.occupant, FREE)
    for group in groups:
        _fit(board, group)


@njit()
def give_way(board: Board) -> None:
    """Moves each single cell out from under a chain."""
    for group, (x, y, _) in enumerate(board.place):
        if board.layer[group] == SINGLE and board.occupant[CHAIN, y, x, 0] >= 0:
            _mark(board, group, FREE)
            _fit(board, group)


@njit(fastmath=True, error_model="numpy")
def sweep(
    board: Board, links: Links, tolls: Floats, groups: Ints, reach: int, temperature: float
) -> float:
    """Offers each of `groups` a move, in which whatever is in the way takes its old place.

    Returns the share of moves that were taken.
    """
    moved = np.empty(MOST_DISPLACED + 1, np.int32)
    was = np.empty((MOST_DISPLACED + 1, 3), np.int32)
    taken = 0
    for turn, group in enumerate(groups, np.random.randint(LEAP_EVERY)):
        layer, old_x, old_y = board.layer[group], board.place[group, 0], board.place[group, 1]
        old_slot = board.place[group, 2]
        leaps = layer == SINGLE and turn % LEAP_EVERY == 0
        x, y, slot = _near(board, group, old_x, old_y, reach * (LEAP if leaps else 1))
        other = board.occupant[layer, y, x, slot]
        if other >= 0 and other != group:  # line up with it, at either end
            x = board.place[other, 0]
            x += (board.tiles[other] - board.tiles[group]) * (taken & 1)
        if x < 0 or (x == old_x and y == old_y) or (other >= 0 and board.held[other]):
            continue

        moved[0], count = group, 1
        for tile in range(x, min(x + board.tiles[group], _width(board))):
            other = board.occupant[layer, y, tile, slot]
            if other >= 0 and other not in (group, moved[count - 1]) and count <= MOST_DISPLACED:
                moved[count] = other
                count += 1
        for i in range(count):
            for axis in range(3):
                was[i, axis] = board.place[moved[i], axis]
            _mark(board, moved[i], FREE)

        # Moving one group at a time counts a wire between two of them rightly.
        change, done = 0.0, 0
        while done < count:
            before = _cost(board, links, tolls, moved[done])
            if not _put(board, moved[done], x, y, slot):
                break
            change += _cost(board, links, tolls, moved[done]) - before
            done += 1
            if done < count:
                x, y, slot = was[done, 0] + old_x - board.place[group, 0], old_y, old_slot
        if done == count and change < -temperature * np.log(np.random.random()):
            taken += 1
            continue
        for i in range(done):
            _mark(board, moved[i], FREE)
        for i in range(count):
            for axis in range(3):
                board.place[moved[i], axis] = was[i, axis]
            _mark(board, moved[i], moved[i])
    return taken / len(groups)
