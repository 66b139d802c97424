"""The one SoC of the simulation and of every board."""

from pathlib import Path
from typing import ClassVar

from litedram.common import LiteDRAMNativePort
from litedram.modules import SDRAMModule
from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect.csr import CSRStatus
from migen import Module

from sealcore.litex.module import Sealcore
from sealcore.port import BAUD_RATE
from soc.cpu import write_cpu
from soc.memory import LARGE, MAIN_RAM_SIZE, SMALL, Cache, cache_port

SEALCORE_BASE = 0x8000_0000
CACHE_VERILOG = Path(__file__).parents[1] / "build" / "rtl"


class Frequencies(LiteXModule):
    """Tells the firmware the board's clocks."""

    def __init__(self, cpu_mhz: int, engine_mhz: int) -> None:
        self.cpu_mhz = CSRStatus(16, reset=cpu_mhz)
        self.engine_mhz = CSRStatus(16, reset=engine_mhz)


class SealcoreSoC(SoCCore):
    """A target adds the `sys` and `engine` clock domains, and calls `add_dram`.

    With `small_caches` it takes 37 fewer block RAMs.
    """

    # One firmware runs on every target, so its registers stay put. A board's `harness` reads as 0.
    csr_map: ClassVar = {"uart": 0, "timer0": 1, "sealcore": 2, "frequency": 3, "harness": 4}

    def __init__(
        self,
        platform: GenericPlatform,
        verilog: Path,
        cpu_mhz: int,
        engine_mhz: int,
        small_caches: bool = False,
        **soc_options: object,
    ) -> None:
        super().__init__(
            platform,
            cpu_mhz * 1_000_000,
            cpu_type="vexriscv",
            cpu_variant="full",
            bus_interconnect="crossbar",  # the CPU polls registers while the DMA reads memory
            integrated_rom_size=16 * 1024,
            integrated_sram_size=4 * 1024,
            uart_baudrate=BAUD_RATE,
            uart_fifo_depth=64,  # holds what arrives while the BIOS checks and stores a frame
            with_ctrl=False,
            **soc_options,
        )
        self.cache_shape = SMALL if small_caches else LARGE
        self.cpu.use_external_variant(str(write_cpu(verilog.parent, small_caches)))
        Sealcore(platform.request("noise", loose=True)).attach(self, verilog, SEALCORE_BASE)
        self.frequency = Frequencies(cpu_mhz, engine_mhz)
        self.add_constant("CPU_MHZ", cpu_mhz)
        self.add_constant("ENGINE_MHZ", engine_mhz)

    def add_dram(self, phy: Module, module: SDRAMModule) -> None:
        self.add_sdram(phy=phy, module=module, with_soc_interconnect=False)
        self.add_main_ram(cache_port(self.sdram))

    def add_main_ram(self, port: LiteDRAMNativePort) -> None:
        self.cache = Cache(self.platform, CACHE_VERILOG, port, self.cache_shape)
        region = SoCRegion(self.mem_map["main_ram"], MAIN_RAM_SIZE, mode="rwx")
        self.bus.add_slave("main_ram", self.cache.bus, region)
        self.add_config("L2_SIZE", self.cache_shape.size)
        self.add_config("L2_WAYS", self.cache_shape.ways)

    def add_csr_bridge(self, name: str, origin: int, register: bool) -> None:
        """LiteX would register the bridge only beside LiteDRAM, so not in simulation."""
        super().add_csr_bridge(name, origin, register=True)
