"""The SoC for sim/soc/harness.cpp: python -m soc.simulation BOARD SEALCORE_VERILOG OUTPUT_FOLDER.

It has that board's clocks and caches, and the ECPIX-5's DRAM.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from litedram.common import LiteDRAMNativePort
from litex.build.generic_platform import Pins, Subsignal
from litex.build.sim import SimPlatform
from litex.gen import LiteXModule
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import ClockDomain, Mux, Record, ResetInserter

from soc.bios import write_headers
from soc.system import SealcoreSoC

# The reference board's DRAM in cycles of the CPU: sim/memory/test_dram.py measures them.
DRAM_CYCLES = {
    "read": 16,  # from a command to its data
    "write": 6,
    "beat": 2,  # between two commands
    "new_row": 9,  # what these add
    "turn_to_write": 13,
    "turn_to_read": 6,
}


def pin_group(name: str, **widths: int) -> tuple[object, ...]:
    return name, 0, *(Subsignal(pin, Pins(width)) for pin, width in widths.items())


PINS = [
    pin_group("sys", clock=1, reset=1, runs_bios=1),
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
    pin_group("firmware", awaits_input=1, timer_runs_out=1),
    pin_group("call", made=1, service=8, address=32, size=32, checksum=32),
    pin_group("harness", busy=1, result=32, bypass_uart=1),
    pin_group("dram_cmd", valid=1, ready=1, we=1, addr=21),
    pin_group("dram_wdata", valid=1, ready=1, data=128, we=16),
    pin_group("dram_rdata", valid=1, data=128),
]


class HarnessPort(LiteXModule):
    """Lets the firmware call the harness: see sw/firmware/runtime/harness_services.h."""

    def __init__(self, call: Record, pads: Record) -> None:
        self.address = CSRStorage(32)
        self.size = CSRStorage(32)
        self.checksum = CSRStorage(32)
        self.service = CSRStorage(8, description="A write makes the call.")
        self.busy = CSRStatus()
        self.result = CSRStatus(32)
        self.bypass_uart = CSRStatus()

        self.comb += [
            call.address.eq(self.address.storage),
            call.size.eq(self.size.storage),
            call.checksum.eq(self.checksum.storage),
            call.service.eq(self.service.storage),
            call.made.eq(self.service.re),
            self.busy.status.eq(pads.busy),
            self.result.status.eq(pads.result),
            self.bypass_uart.status.eq(pads.bypass_uart),
        ]


class SimulatedSoC(SealcoreSoC):
    """The harness is its DRAM, and may start it on a program there instead of the BIOS."""

    def __init__(self, board: ModuleType, verilog: Path) -> None:
        platform = SimPlatform("sim", PINS)
        clocks = board.CPU_MHZ, board.ENGINE_MHZ
        super().__init__(platform, verilog, *clocks, board.SMALL_CACHES, uart_name="sim")
        self.cd_sys = ClockDomain()
        self.cd_engine = ClockDomain()
        for domain in (self.cd_sys, self.cd_engine):
            pads = platform.request(domain.name)
            self.comb += [domain.clk.eq(pads.clock), domain.rst.eq(pads.reset)]

        runs_bios = platform.lookup_request("sys").runs_bios
        start = Mux(runs_bios, self.mem_map["rom"], self.mem_map["main_ram"])
        self.cpu.cpu_params["i_externalResetVector"] = start
        self.rom.mem.init = self.sram.mem.init = None  # or Verilator would look for files
        self.add_dram_pins()

        self.harness = HarnessPort(platform.request("call"), platform.request("harness"))
        # The harness sleeps on this, instead of simulating a loop that polls an idle UART.
        is_idle = (self.uart.rx_fifo.level == 0) & (self.uart.tx_fifo.level == 0)
        firmware = platform.request("firmware")
        self.comb += firmware.awaits_input.eq(self.uart._rxempty.we & is_idle)
        self.comb += ResetInserter()(self.timer0).reset.eq(firmware.timer_runs_out)

    def add_dram_pins(self) -> None:
        cmd, wdata, rdata = (self.platform.request(f"dram_{n}") for n in ("cmd", "wdata", "rdata"))
        port = LiteDRAMNativePort("both", len(cmd.addr), len(wdata.data))
        self.comb += [
            cmd.valid.eq(port.cmd.valid),
            port.cmd.ready.eq(cmd.ready),
            cmd.we.eq(port.cmd.we),
            cmd.addr.eq(port.cmd.addr),
            wdata.valid.eq(port.wdata.valid),
            port.wdata.ready.eq(wdata.ready),
            wdata.data.eq(port.wdata.data),
            wdata.we.eq(port.wdata.we),
            port.rdata.valid.eq(rdata.valid),
            port.rdata.data.eq(rdata.data),
        ]
        self.add_main_ram(port)
        for name, cycles in DRAM_CYCLES.items():
            self.add_constant(f"DRAM_{name}_CYCLES", cycles)
        self.add_constant("MEMTEST_DATA_SIZE", 1024)  # the BIOS's 2 MiB would take minutes
        self.add_constant("BIOS_WIPE_SIZE", 4096)  # as would all of main memory


def generate(board: str, verilog: Path, folder: Path) -> None:
    soc = SimulatedSoC(import_module(f"boards.{board}"), verilog)
    write_headers(soc, folder)
    top = soc.platform.get_verilog(soc, name="soc", regular_comb=False)
    (folder / "soc.v").write_text(top.main_source)
    (folder / "sources.f").write_text("\n".join(path for path, *_ in soc.platform.sources))


if __name__ == "__main__":
    generate(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
