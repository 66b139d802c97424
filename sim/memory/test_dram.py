"""Measures the timing that the simulation gives its DRAM."""

import pytest
from litex.gen.sim import run_simulation

from sim.memory.drams import Dram, ddr3
from soc.simulation import DRAM_CYCLES

READ, WRITE = 0, 1
NEXT_ROW = 8 * 2048 // 16  # of the same bank, which is the slowest to reach
SETTLING_CYCLES = 50


def timed(port, *commands):
    """The cycle in which each command's data moves, if the first is given in cycle 0."""
    waiting, moves = list(commands), []
    for cycle in range(SETTLING_CYCLES):
        yield port.cmd.valid.eq(bool(waiting))
        if waiting:
            yield port.cmd.we.eq(waiting[0][0])
            yield port.cmd.addr.eq(waiting[0][1])
        yield
        if waiting and (yield port.cmd.ready):
            waiting.pop(0)
        if (yield port.wdata.ready) or (yield port.rdata.valid):
            moves.append(cycle)
    return moves


@pytest.mark.full
def test_simulated_dram_has_the_boards_timing():
    dram, measured = Dram(ddr3, row_bits=1, with_refresh=False), {}

    def measure():
        yield from timed(dram.port, (READ, 0))  # opens the row
        read, next_read = yield from timed(dram.port, (READ, 0), (READ, 1))
        (first_write,) = yield from timed(dram.port, (WRITE, 0))
        write, write_to_next_row = yield from timed(dram.port, (WRITE, 0), (WRITE, NEXT_ROW))
        _, read_after_write = yield from timed(dram.port, (WRITE, NEXT_ROW), (READ, NEXT_ROW))
        beat = next_read - read
        measured.update(
            read=read,
            write=write,
            beat=beat,
            new_row=write_to_next_row - write - beat,
            turn_to_write=first_write - write,
            turn_to_read=read_after_write - read - beat,
        )

    run_simulation(dram, measure())
    assert measured == DRAM_CYCLES
