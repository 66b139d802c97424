"""Writes a board's SoC for synthesis: python -m soc.board BOARD SEALCORE_VERILOG OUTPUT_FOLDER."""

import sys
from importlib import import_module
from pathlib import Path

from soc.bios import add_bios


def generate(board: str, verilog: Path, folder: Path) -> None:
    soc = import_module(f"boards.{board}").build(verilog)
    add_bios(soc, folder)
    soc.build(build_dir=folder, build_name="top", run=False)

    # The co-processor is synthesized on its own.
    sources = [path for path, *_ in soc.platform.sources if Path(path) != verilog.resolve()]
    (folder / "sources.txt").write_text("\n".join(sources))

    toolchain = soc.platform.toolchain
    family, size, speed, package = toolchain.nextpnr_ecp5_parse_device(soc.platform.device)
    part = toolchain.nextpnr_ecp5_architectures[f"{family}-{size}"]
    (folder / "device.txt").write_text(f"--{part} --speed {speed} --package {package}\n")


if __name__ == "__main__":
    generate(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
