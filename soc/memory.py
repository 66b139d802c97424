"""Main memory's cache, rtl/memory/Cache.scala, as a LiteX module."""

from pathlib import Path
from typing import NamedTuple

from litedram.common import LiteDRAMNativePort
from litedram.core import LiteDRAMCore
from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.interconnect import wishbone
from migen import ClockSignal, Instance, ResetSignal, Signal

from sealcore.litex.module import wishbone_slave_pins

MAIN_RAM_SIZE = 32 * 1024 * 1024
CACHE_SIZE = 64 * 1024


class Shape(NamedTuple):
    """One of `Cache.variants`."""

    name: str
    size: int
    ways: int


LARGE, SMALL = Shape("Cache", CACHE_SIZE, ways=4), Shape("SmallCache", 8 * 1024, ways=1)


def cache_port(dram: LiteDRAMCore) -> LiteDRAMNativePort:
    """As wide as the controller, or as a word if that is wider."""
    return dram.crossbar.get_port(data_width=max(32, dram.crossbar.controller.data_width))


class Cache(LiteXModule):
    def __init__(
        self,
        platform: GenericPlatform,
        folder: Path,
        port: LiteDRAMNativePort,
        shape: Shape = LARGE,
    ) -> None:
        self.bus = bus = wishbone.Interface()
        name = f"{shape.name}{port.data_width}"
        beat_address = Signal(max=8 * MAIN_RAM_SIZE // port.data_width, name="beat_address")
        self.comb += port.cmd.addr.eq(beat_address), port.rdata.ready.eq(1)

        platform.add_source(str(folder / f"{name}.v"))
        self.specials += Instance(
            name,
            name="cache",
            i_clk=ClockSignal("sys"),
            i_reset=ResetSignal("sys"),
            **wishbone_slave_pins(bus, MAIN_RAM_SIZE),
            i_bus_SEL=bus.sel,
            i_bus_CTI=bus.cti,
            o_dram_command_valid=port.cmd.valid,
            i_dram_command_ready=port.cmd.ready,
            o_dram_command_payload_isWrite=port.cmd.we,
            o_dram_command_payload_address=beat_address,
            o_dram_write_valid=port.wdata.valid,
            i_dram_write_ready=port.wdata.ready,
            o_dram_write_payload_data=port.wdata.data,
            o_dram_write_payload_mask=port.wdata.we,
            i_dram_read_valid=port.rdata.valid,
            i_dram_read_payload=port.rdata.data,
        )
