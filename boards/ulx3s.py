"""A ULX3S, version 2.0 or later, with an ECP5-85F of speed grade 6."""

from pathlib import Path

from litedram.modules import MT48LC16M16
from litedram.phy import GENSDRPHY
from litex.build.io import DDROutput
from litex_boards.platforms.radiona_ulx3s import Platform

from soc.clocks import Clocks
from soc.system import SealcoreSoC

CPU_MHZ = 60
ENGINE_MHZ = 115
SEED = 1


def build(verilog: Path) -> SealcoreSoC:
    platform = Platform(device="LFE5U-85F")
    soc = SealcoreSoC(platform, verilog, CPU_MHZ, ENGINE_MHZ)
    soc.sdrphy = phy = GENSDRPHY(platform.request("sdram"), soc.sys_clk_freq)
    soc.add_dram(phy, MT48LC16M16(soc.sys_clk_freq, "1:1"))

    soc.crg = clocks = Clocks(platform, platform.request("rst"), ENGINE_MHZ)
    clocks.output("sys", CPU_MHZ)
    late = clocks.output("late", CPU_MHZ, phase=90)
    soc.specials += DDROutput(1, 0, platform.request("sdram_clock"), late.clk)
    soc.comb += platform.request("wifi_gpio0").eq(1)  # or the ESP32 would reset the FPGA
    return soc
