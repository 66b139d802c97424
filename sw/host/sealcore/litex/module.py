"""The co-processor as a LiteX module."""

from pathlib import Path

from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Instance, Record, ResetSignal, Signal

WINDOW_SIZE = 256 * 1024


def wishbone_slave_pins(bus: wishbone.Interface, size: int) -> dict[str, Signal]:
    """For an `Instance` of a SpinalHDL component whose `bus` spans `size` bytes."""
    return {
        "i_bus_CYC": bus.cyc,
        "i_bus_STB": bus.stb,
        "i_bus_WE": bus.we,
        "i_bus_ADR": bus.adr[: (size // 4 - 1).bit_length()],
        "i_bus_DAT_MOSI": bus.dat_w,
        "o_bus_DAT_MISO": bus.dat_r,
        "o_bus_ACK": bus.ack,
    }


class Sealcore(LiteXModule):
    """Its buses and interrupt belong to the `sys` clock domain.

    The portable Verilog takes `noise` from pins. An FPGA's has ring oscillators, and takes None.
    """

    def __init__(self, noise: Record | None, engine_domain: str = "engine") -> None:
        self.bus = wishbone.Interface()
        self.dma = dma = wishbone.Interface()
        self.noise = noise
        self.ev = EventManager()
        self.ev.done = EventSourceLevel()
        self.ev.finalize()

        pins = wishbone_slave_pins(self.bus, WINDOW_SIZE)
        if noise is not None:
            pins.update(
                o_noise_enable=noise.enable, i_noise_valid=noise.valid, i_noise_sample=noise.sample
            )
        self.specials += Instance(
            "Sealcore",
            i_clk=ClockSignal("sys"),
            i_reset=ResetSignal("sys"),
            i_engine_clk=ClockSignal(engine_domain),
            i_engine_reset=ResetSignal(engine_domain),
            o_irq=self.ev.done.trigger,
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
            **pins,
        )

    def attach(self, soc: SoC, verilog: Path, origin: int | None = None) -> None:
        """Gives `soc` the register window, the DMA port and, if it takes any, the interrupt."""
        soc.sealcore = self
        soc.platform.add_source(str(verilog))
        soc.bus.add_slave("sealcore", self.bus, SoCRegion(origin, WINDOW_SIZE, cached=False))
        getattr(soc, "dma_bus", soc.bus).add_master("sealcore_dma", self.dma)
        if soc.irq.enabled:
            soc.irq.add("sealcore")
