"""Each board's DRAM: LiteDRAM's controller on its model, with the latencies of the board's PHY."""

from litedram.core import LiteDRAMCore
from litedram.core.controller import ControllerSettings
from litedram.modules import MT41K256M16, MT48LC16M16
from litedram.phy import ECP5DDRPHY, GENSDRPHY
from litedram.phy.model import SDRAMPHYModel
from litex_boards.platforms import lambdaconcept_ecpix5, radiona_ulx3s
from migen import Module

from boards.ecpix5 import CPU_MHZ
from soc.memory import cache_port

FREQUENCY = CPU_MHZ * 1e6


def ddr3():
    pads = lambdaconcept_ecpix5.Platform(device="85F").request("ddram")
    return ECP5DDRPHY(pads, FREQUENCY), MT41K256M16(FREQUENCY, "1:2")


def sdr():
    pads = radiona_ulx3s.Platform(device="LFE5U-85F").request("sdram")
    return GENSDRPHY(pads, FREQUENCY), MT48LC16M16(FREQUENCY, "1:1")


class Dram(Module):
    def __init__(self, kind, row_bits, with_refresh):
        phy, chip = kind()
        chip.geom_settings.rowbits = row_bits
        self.submodules.model = SDRAMPHYModel(chip, phy.settings)
        self.submodules.core = LiteDRAMCore(
            self.model,
            chip.geom_settings,
            chip.timing_settings,
            FREQUENCY,
            controller_settings=ControllerSettings(with_refresh=with_refresh),
        )
        self.port = cache_port(self.core)
