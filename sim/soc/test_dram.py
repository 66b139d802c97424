"""Times the reference board's DRAM on LiteDRAM's controller and model, with its PHY's latencies."""

import pytest
from litedram.core import LiteDRAMCore
from litedram.core.controller import ControllerSettings
from litedram.modules import MT41K256M16
from litedram.phy import ECP5DDRPHY
from litedram.phy.model import SDRAMPHYModel
from litex.gen.sim import run_simulation
from litex_boards.platforms.lambdaconcept_ecpix5 import Platform
from migen import Module

from boards.ecpix5 import CPU_MHZ
from soc.simulation import DRAM_CYCLES

READ, WRITE = 0, 1
NEXT_ROW = 8 * 2048 // 16  # of the same bank, which is the slowest to reach
SETTLING_CYCLES = 50


class Dram(Module):
    def __init__(self):
        frequency = CPU_MHZ * 1e6
        chip = MT41K256M16(frequency, "1:2")
        chip.geom_settings.rowbits = 1  # the model has a signal for every word
        settings = ECP5DDRPHY(Platform(device="85F").request("ddram"), frequency).settings
        self.submodules.phy = SDRAMPHYModel(chip, settings)
        self.submodules.core = LiteDRAMCore(
            self.phy,
            chip.geom_settings,
            chip.timing_settings,
            frequency,
            controller_settings=ControllerSettings(with_refresh=False),
        )
        self.port = self.core.crossbar.get_port()

    def time(self, *commands):
        """The cycle in which each command's data moves, if the first is given in cycle 0."""
        port, waiting, moves = self.port, list(commands), []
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
    dram, measured = Dram(), {}

    def measure():
        yield from dram.time((READ, 0))  # opens the row
        read, next_read = yield from dram.time((READ, 0), (READ, 1))
        (first_write,) = yield from dram.time((WRITE, 0))
        write, write_to_next_row = yield from dram.time((WRITE, 0), (WRITE, NEXT_ROW))
        _, read_after_write = yield from dram.time((WRITE, NEXT_ROW), (READ, NEXT_ROW))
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
