"""The SoC for sim/soc/harness.cpp: python -m soc.simulation SEALCORE_VERILOG OUTPUT_FOLDER."""

import sys
from pathlib import Path

from litex.build.generic_platform import Pins, Subsignal
from litex.build.sim import SimPlatform
from litex.gen import LiteXModule
from litex.soc.integration import export
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import ClockDomain, Record

from boards import ecpix5
from soc.system import SealcoreSoC

MAIN_RAM_SIZE = 32 * 1024 * 1024


def pin_group(name: str, **widths: int) -> tuple[object, ...]:
    return name, 0, *(Subsignal(pin, Pins(width)) for pin, width in widths.items())


PINS = [
    pin_group("sys", clock=1, reset=1),
    pin_group("engine", clock=1, reset=1),
    pin_group(
        "serial",
        source_valid=1,
        source_ready=1,
        source_data=8,
        sink_valid=1,
        sink_ready=1,
        sink_data=8,
    ),
    pin_group("noise", enable=1, valid=1, sample=1),
    pin_group("firmware", awaits_input=1),
    pin_group(
        "harness", called=1, service=8, address=32, size=32, checksum=32, result=32, bypass_uart=1
    ),
]


class HarnessPort(LiteXModule):
    """Lets the firmware call the harness: see sw/firmware/runtime/harness_services.h."""

    def __init__(self, pads: Record) -> None:
        self.address = CSRStorage(32)
        self.size = CSRStorage(32)
        self.checksum = CSRStorage(32)
        self.service = CSRStorage(8, description="A write makes the call.")
        self.result = CSRStatus(32)
        self.bypass_uart = CSRStatus()

        self.comb += [
            pads.address.eq(self.address.storage),
            pads.size.eq(self.size.storage),
            pads.checksum.eq(self.checksum.storage),
            pads.service.eq(self.service.storage),
            pads.called.eq(self.service.re),
            self.result.status.eq(pads.result),
            self.bypass_uart.status.eq(pads.bypass_uart),
        ]


class SimulatedSoC(SealcoreSoC):
    """Has no BIOS: the harness loads a program at the start of main memory."""

    def __init__(self, verilog: Path) -> None:
        platform = SimPlatform("sim", PINS)
        super().__init__(
            platform,
            verilog,
            ecpix5.CPU_MHZ,
            ecpix5.ENGINE_MHZ,
            cpu_reset_address=self.mem_map["main_ram"],
            integrated_main_ram_size=MAIN_RAM_SIZE,
            integrated_main_ram_init=None,
            integrated_sram_size=0,
            uart_name="sim",
            with_ctrl=False,
        )
        self.cd_sys = ClockDomain()
        self.cd_engine = ClockDomain()
        for domain in (self.cd_sys, self.cd_engine):
            pads = platform.request(domain.name)
            self.comb += [domain.clk.eq(pads.clock), domain.rst.eq(pads.reset)]

        self.harness = HarnessPort(platform.request("harness"))
        # The harness sleeps on this, instead of simulating a loop that polls an idle UART.
        is_idle = (self.uart.rx_fifo.level == 0) & (self.uart.tx_fifo.level == 0)
        self.comb += platform.request("firmware").awaits_input.eq(self.uart._rxempty.we & is_idle)


def generate(verilog: Path, folder: Path) -> None:
    soc = SimulatedSoC(verilog)
    soc.finalize()
    csr_base = soc.mem_regions["csr"].origin
    files = {
        "generated/csr.h": export.get_csr_header(soc.csr_regions, soc.constants, csr_base),
        "generated/mem.h": export.get_mem_header(soc.mem_regions),
        "generated/soc.h": export.get_soc_header(soc.constants),
        "generated/regions.ld": export.get_linker_regions(soc.mem_regions),
        "soc.v": soc.platform.get_verilog(soc, name="soc", regular_comb=False).main_source,
        "sources.f": "\n".join(path for path, *_ in soc.platform.sources),
    }
    (folder / "generated").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    generate(Path(sys.argv[1]), Path(sys.argv[2]))
