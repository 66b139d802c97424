"""Sealcore in litex-boards' stock ECPIX-5 target. `--build` also runs Yosys and nextpnr."""

import sys

from litex.soc.integration.builder import Builder
from litex_boards.targets.lambdaconcept_ecpix5 import BaseSoC

from sealcore.litex import add_sealcore

soc = BaseSoC(device="85F", integrated_rom_size=128 * 1024, integrated_sram_size=16 * 1024)
add_sealcore(soc, "build/board/sealcore", engine_clock=100e6)

# The noise source's ring oscillators are loops.
Builder(soc, "build/board").build(run="--build" in sys.argv, ignoreloops=True)
