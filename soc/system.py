"""The one SoC of the simulation and of every board."""

from pathlib import Path

from litex.build.generic_platform import GenericPlatform
from litex.soc.integration.soc_core import SoCCore

from soc.coprocessor import add_sealcore


class SealcoreSoC(SoCCore):
    """A target adds the `sys` and `engine` clock domains and at least 32 MiB of `main_ram`."""

    def __init__(
        self,
        platform: GenericPlatform,
        verilog: Path,
        cpu_mhz: int,
        engine_mhz: int,
        **soc_options: object,
    ) -> None:
        super().__init__(
            platform,
            cpu_mhz * 1_000_000,
            cpu_type="vexriscv",
            cpu_variant="full",  # the smallest with a cycle counter
            bus_bursting=True,
            bus_interconnect="crossbar",  # the CPU polls registers while the DMA reads memory
            **soc_options,
        )
        add_sealcore(self, verilog)
        self.add_constant("CPU_MHZ", cpu_mhz)
        self.add_constant("ENGINE_MHZ", engine_mhz)
