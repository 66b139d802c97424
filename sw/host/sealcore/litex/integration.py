"""Adds the co-processor to any SoC, and writes what its software needs."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from litex.soc.cores.clock import ECP5PLL, S7PLL
from litex.soc.integration.soc import SoC
from migen import ClockDomain, ClockSignal, Record, ResetSignal

from sealcore.generate import CONFIGS, VERILOG, generate
from sealcore.litex.module import Sealcore

PORT_HEADER = Path(__file__).with_name("sealcore_port.h")
NOISE = [("enable", 1), ("valid", 1), ("sample", 1)]

# A technology and a PLL, by the start of the device's name.
FAMILIES = {"LFE5": ("ecp5", ECP5PLL), "xc7": ("xilinx", S7PLL)}


def add_sealcore(
    soc: SoC,
    folder: str | Path = "build/sealcore",
    *,
    engine_clock: str | float = "sys",
    config: str = CONFIGS[0],
    cores: Iterable[str] | None = None,
    origin: int | None = None,
) -> Sealcore:
    """Generates the co-processor into `folder`, and makes it `soc.sealcore`.

    `engine_clock` names a clock domain, or is a frequency in Hz, for which a PLL is added. The
    registers go to `origin`, or to a free uncached address. An ECP5 or a Xilinx 7 makes its own
    noise. Elsewhere, random numbers need you to drive the result's `noise`, or seed from software.
    """
    folder, device = Path(folder), soc.platform.device
    known = (family for prefix, family in FAMILIES.items() if device.startswith(prefix))
    technology, pll = next(known, ("portable", None))
    if not isinstance(engine_clock, str):
        if pll is None:
            raise ValueError(f"no PLL is known for {device}: name a clock domain as engine_clock")
        slowest = soc.sys_clk_freq * (3 if config == "compact" else 1) / 4  # for the driver's waits
        if engine_clock < slowest:
            raise ValueError(f"engine_clock is in Hz, and must be at least {slowest:,.0f}")
        engine_clock = _add_clock(soc, pll(), engine_clock)
    generate(folder, config, "wishbone", technology, cores)
    shutil.copyfile(PORT_HEADER, folder / "include" / PORT_HEADER.name)

    core = Sealcore(Record(NOISE, name="noise") if technology == "portable" else None, engine_clock)
    core.attach(soc, folder / VERILOG, origin)
    if not hasattr(soc, "timer0"):
        soc.add_timer()
    soc.timer0.add_uptime()  # the driver's clock, since many CPUs count no cycles
    return core


def _add_clock(soc: SoC, pll: ECP5PLL | S7PLL, hertz: float) -> str:
    soc.cd_sealcore = domain = ClockDomain("sealcore")
    soc.sealcore_pll = pll
    soc.comb += pll.reset.eq(ResetSignal("sys"))  # its input may be unsteady until then
    pll.register_clkin(ClockSignal("sys"), soc.sys_clk_freq)
    pll.create_clkout(domain, hertz)
    soc.platform.add_false_path_constraints(pll.clkin, domain.clk)
    return "sealcore"
