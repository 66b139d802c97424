"""The reference board: an ECPIX-5 with an ECP5-85F of speed grade 8. Simulation uses its clocks."""

from pathlib import Path

from litedram.modules import MT41K256M16
from litedram.phy import ECP5DDRPHY
from litex_boards.platforms.lambdaconcept_ecpix5 import Platform
from migen import Instance

from soc.clocks import Clocks
from soc.system import SealcoreSoC

CPU_MHZ = 95
ENGINE_MHZ = 180
SMALL_CACHES = False
SEED = 2


def build(verilog: Path) -> SealcoreSoC:
    return assemble(Platform(device="85F"), verilog, CPU_MHZ, ENGINE_MHZ, SMALL_CACHES)


def assemble(
    platform: Platform, verilog: Path, cpu_mhz: int, engine_mhz: int, small_caches: bool
) -> SealcoreSoC:
    soc = SealcoreSoC(platform, verilog, cpu_mhz, engine_mhz, small_caches)
    soc.ddrphy = phy = ECP5DDRPHY(platform.request("ddram"), soc.sys_clk_freq)
    soc.add_dram(phy, MT41K256M16(soc.sys_clk_freq, "1:2"))

    # The PHY stops and restarts its edge clock, and the CPU's is half of that.
    soc.crg = clocks = Clocks(platform, ~platform.request("rst_n"), engine_mhz)
    doubled = clocks.output("doubled", 2 * cpu_mhz)
    clocks.output("init", cpu_mhz / 4)
    edge, system = clocks.domain("sys2x"), clocks.domain("sys", phy.init.reset)
    clocks.specials += [
        Instance("ECLKSYNCB", i_ECLKI=doubled.clk, i_STOP=phy.init.stop, o_ECLKO=edge.clk),
        Instance(
            "CLKDIVF",
            p_DIV="2.0",
            i_CLKI=edge.clk,
            i_ALIGNWD=0,
            i_RST=phy.init.reset,
            o_CDIVX=system.clk,
        ),
    ]
    return soc
