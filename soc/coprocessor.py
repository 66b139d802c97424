"""The co-processor as a LiteX module."""

from pathlib import Path

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Instance, ResetSignal

WINDOW_ORIGIN = 0x8000_0000
WINDOW_SIZE = 256 * 1024


class Sealcore(LiteXModule):
    """Its buses and interrupt belong to the `sys` clock domain. The SoC also provides `engine`."""

    def __init__(self, platform: GenericPlatform, verilog: Path) -> None:
        self.bus = bus = wishbone.Interface()
        self.dma = dma = wishbone.Interface()
        self.ev = EventManager()
        self.ev.done = EventSourceLevel()
        self.ev.finalize()

        # The ECP5's Verilog has its own ring oscillators. The portable one takes noise from pins.
        noise = {}
        if (pins := platform.request("noise", loose=True)) is not None:
            noise = {
                "o_noise_enable": pins.enable,
                "i_noise_valid": pins.valid,
                "i_noise_sample": pins.sample,
            }

        platform.add_source(str(verilog))
        self.specials += Instance(
            "Sealcore",
            i_clk=ClockSignal("sys"),
            i_reset=ResetSignal("sys"),
            i_engine_clk=ClockSignal("engine"),
            i_engine_reset=ResetSignal("engine"),
            o_irq=self.ev.done.trigger,
            i_bus_CYC=bus.cyc,
            i_bus_STB=bus.stb,
            i_bus_WE=bus.we,
            i_bus_ADR=bus.adr[: (WINDOW_SIZE // 4 - 1).bit_length()],
            i_bus_DAT_MOSI=bus.dat_w,
            o_bus_DAT_MISO=bus.dat_r,
            o_bus_ACK=bus.ack,
            o_dma_CYC=dma.cyc,
            o_dma_STB=dma.stb,
            o_dma_WE=dma.we,
            o_dma_ADR=dma.adr,
            o_dma_SEL=dma.sel,
            o_dma_CTI=dma.cti,
            o_dma_BTE=dma.bte,
            o_dma_DAT_MOSI=dma.dat_w,
            i_dma_DAT_MISO=dma.dat_r,
            i_dma_ACK=dma.ack,
            i_dma_ERR=dma.err,
            **noise,
        )


def add_sealcore(soc: SoC, verilog: Path, origin: int = WINDOW_ORIGIN) -> None:
    """Gives `soc` the co-processor, with its register window, its DMA port and an interrupt."""
    soc.sealcore = core = Sealcore(soc.platform, verilog)
    soc.bus.add_slave("sealcore", core.bus, SoCRegion(origin, WINDOW_SIZE, cached=False))
    soc.bus.add_master("sealcore_dma", core.dma)
    soc.irq.add("sealcore")
