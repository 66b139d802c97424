"""The same call on a stock SoC in LiteX's simulator, which then runs main.c. Ctrl-C ends it."""

import subprocess
import sys

from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.build.sim.config import SimConfig
from litex.soc.integration.builder import Builder
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc_core import SoCCore

from sealcore.litex import add_sealcore

SERIAL = [
    Subsignal(f"{stream}_{pin}", Pins(width))
    for stream in ("source", "sink")
    for pin, width in (("valid", 1), ("ready", 1), ("data", 8))
]


class ProgrammedSoC(SoCCore):
    def init_mems(self, **_options: object) -> None:
        """LiteX calls this once it has built its libraries."""
        subprocess.run(["make", "BUILD=build/sim"], check=True)
        program = get_mem_data("build/sim/main.bin", endianness="little")
        self.init_ram("main_ram", program, auto_size=False)


platform = SimPlatform("sim", [("sys_clk", 0, Pins(1)), ("serial", 0, *SERIAL)])
soc = ProgrammedSoC(
    platform,
    clk_freq=1_000_000,
    uart_name="sim",
    integrated_rom_size=128 * 1024,
    integrated_sram_size=16 * 1024,
    integrated_main_ram_size=1024 * 1024,
)
soc.crg = CRG(platform.request("sys_clk"))
add_sealcore(soc, "build/sim/sealcore")

soc.add_constant("ROM_BOOT_ADDRESS", soc.mem_map["main_ram"])
for shortcut in "MAIN_RAM_INIT", "BIOS_NO_CRC", "BIOS_NO_DELAYS":
    soc.add_config(shortcut)

console = SimConfig()
console.add_clocker("sys_clk", freq_hz=soc.sys_clk_freq)
console.add_module("serial2console", "serial")
Builder(soc, "build/sim").build(sim_config=console, opt_level="O1", interactive=sys.stdin.isatty())
