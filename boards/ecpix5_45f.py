"""An ECPIX-5 with an ECP5-45F, which has room for the compact configuration."""

from pathlib import Path

from litex_boards.platforms.lambdaconcept_ecpix5 import Platform

from boards.ecpix5 import assemble
from soc.system import SealcoreSoC

CONFIGURATION = "compact"
CPU_MHZ = 85
ENGINE_MHZ = 160
SMALL_CACHES = True
SEED = 1


def build(verilog: Path) -> SealcoreSoC:
    return assemble(Platform(device="45F"), verilog, CPU_MHZ, ENGINE_MHZ, SMALL_CACHES)
