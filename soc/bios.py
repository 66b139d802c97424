"""A SoC's C headers, and LiteX's BIOS for it: python -m soc.bios FOLDER_OF_HEADERS.

LiteX's own makefiles want GCC and Meson, and build all of picolibc. One call of clang on the same
sources takes seconds, and without the console the BIOS needs half the block RAM.
"""

import subprocess
import sys
from pathlib import Path

import litex.soc
import pythondata_software_compiler_rt
import pythondata_software_picolibc
from litedram.init import get_sdram_phy_c_header
from litex.soc.integration import export
from litex.soc.integration.common import get_mem_data
from litex.soc.software.crcfbigen import insert_crc

from soc.system import SealcoreSoC

FIRMWARE = Path(__file__).parents[1] / "sw" / "firmware"
LITEX = Path(litex.soc.__file__).parent / "software"
CPU = LITEX.parent / "cores" / "cpu" / "vexriscv"
LIBC = Path(pythondata_software_picolibc.data_location) / "newlib" / "libc"
BUILTINS = Path(pythondata_software_compiler_rt.data_location) / "lib" / "builtins"

SOURCES = {
    CPU: "crt0.S boot-helper.S",
    LITEX / "bios": "main.c boot.c helpers.c",
    LITEX / "libbase": "crc16.c crc32.c console.c isr.c memtest.c system.c uart.c",
    LITEX / "liblitedram": "accessors.c sdram.c utils.c",
    LITEX / "libc": "stdio.c",
    LIBC / "string": "memcpy.c memset.c strlen.c strnlen.c",
    LIBC / "tinystdio": "fputc.c printf.c putchar.c puts.c vfiprintf.c",
    BUILTINS: "udivdi3.c udivmoddi4.c umoddi3.c",
    FIRMWARE / "bios": "wait_for_host.c",
}
INCLUDES = LIBC / "tinystdio", LIBC / "include", LITEX, LITEX / "include", LITEX / "libbase", CPU
FLAGS = """
    --target=riscv32-unknown-elf -march=rv32im_zicsr -mabi=ilp32 -std=gnu99 -Oz -w -ffreestanding
    -ffunction-sections -fdata-sections -nostdlibinc -nostdlib -fuse-ld=lld
    -Wl,--gc-sections,--wrap=serialboot -D__vexriscv__ -DPREFER_SIZE_OVER_SPEED
    -DBIOS_CONSOLE_DISABLE -DCONFIG_BIOS_NO_BUILD_TIME -DUART_POLLING -include picolibc.h
"""


def write_headers(soc: SealcoreSoC, folder: Path) -> None:
    soc.finalize()
    csr_base = soc.mem_regions["csr"].origin
    files = {
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants, csr_base),
        "git.h": '#define LITEX_GIT_SHA1 "none"\n',
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
        "output_format.ld": export.get_linker_output_format(soc.cpu),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
    }
    if hasattr(soc, "sdram"):
        dram = soc.sdram.controller.settings
        files["sdram_phy.h"] = get_sdram_phy_c_header(dram.phy, dram.timing, dram.geom)
    (folder / "generated").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / "generated" / name).write_text(text)


def build_bios(folder: Path) -> Path:
    """For the SoC whose headers are in `folder`."""
    elf, binary = folder / "bios.elf", folder / "bios.bin"
    sources = [parent / name for parent, names in SOURCES.items() for name in names.split()]
    includes = [f"-I{path}" for path in (folder, FIRMWARE / "runtime", *INCLUDES)]
    script = f"-L{folder}", f"-T{LITEX / 'bios' / 'linker.ld'}"
    subprocess.run(["clang", *FLAGS.split(), *includes, *script, *sources, "-o", elf], check=True)
    subprocess.run(["llvm-objcopy", "-O", "binary", elf, binary], check=True)
    insert_crc(binary, little_endian=True)
    return binary


def add_bios(soc: SealcoreSoC, folder: Path) -> None:
    """Finalizes `soc`, and fills its ROM."""
    write_headers(soc, folder)
    words = get_mem_data(str(build_bios(folder)), endianness=soc.cpu.endianness)
    soc.init_rom("rom", words, auto_size=False)


if __name__ == "__main__":
    build_bios(Path(sys.argv[1]))
