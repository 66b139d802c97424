"""A Digilent Arty A7-100, for Vivado. It has not been routed, so its clocks are only aims."""

from pathlib import Path

from litedram.modules import MT41K128M16
from litedram.phy.s7ddrphy import A7DDRPHY
from litex.gen import LiteXModule
from litex.soc.cores.clock import S7IDELAYCTRL, S7PLL
from litex_boards.platforms.digilent_arty import Platform
from migen import ClockDomain

from soc.system import SealcoreSoC

CPU_MHZ = 100
ENGINE_MHZ = 100


def clocks(platform: Platform) -> LiteXModule:
    """All come from one PLL, so Vivado also times the paths between them."""
    crg = LiteXModule()
    crg.pll = pll = S7PLL(speedgrade=-1)
    pll.register_clkin(platform.request("clk100"), 100e6)
    crg.comb += pll.reset.eq(~platform.request("cpu_reset"))

    def output(name: str, mhz: int, phase: int = 0) -> ClockDomain:
        domain = ClockDomain(name)
        crg.clock_domains += domain
        pll.create_clkout(domain, mhz * 1e6, phase)
        return domain

    output("sys", CPU_MHZ)
    output("sys4x", 4 * CPU_MHZ)
    output("sys4x_dqs", 4 * CPU_MHZ, phase=90)
    output("engine", ENGINE_MHZ)
    crg.delay_control = S7IDELAYCTRL(output("idelay", 200))
    return crg


def build(verilog: Path) -> SealcoreSoC:
    platform = Platform(variant="a7-100")
    soc = SealcoreSoC(platform, verilog, CPU_MHZ, ENGINE_MHZ)
    soc.crg = clocks(platform)
    soc.ddrphy = phy = A7DDRPHY(platform.request("ddram"), sys_clk_freq=soc.sys_clk_freq)
    soc.add_dram(phy, MT41K128M16(soc.sys_clk_freq, "1:4"))
    return soc
