"""Writes a board's Vivado project: python -m soc.flows.vivado BOARD SEALCORE_VERILOG FOLDER."""

import shutil
import sys
from importlib import import_module
from pathlib import Path

from soc.bios import add_bios


def generate(board: str, verilog: Path, folder: Path) -> None:
    """The folder holds every source, so that it can go to the machine that has Vivado."""
    soc = import_module(f"boards.{board}").build(verilog)
    add_bios(soc, folder)
    sources = soc.platform.sources
    sources[:] = [(Path(shutil.copy(path, folder)).name, *kind) for path, *kind in sources]
    soc.build(build_dir=folder, build_name="top", run=False)

    script = folder / "top.tcl"  # which names top.v by its whole path
    script.write_text(script.read_text().replace(f"{folder.resolve()}/", ""))


if __name__ == "__main__":
    generate(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
