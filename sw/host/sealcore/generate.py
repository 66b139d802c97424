"""Write the co-processor for a design of your own into a folder.

It gets the Verilog, the C header, the microcode, the driver and the schemes, a make fragment and a
FuseSoC core file. A second run replaces what the first wrote, and leaves other files alone.
"""

import argparse
import shutil
from collections.abc import Iterable
from pathlib import Path

from sealcore import workspace
from sealcore.version import VERSION
from sealcore.workspace import BUILD, ROOT

CONFIGS = "default", "compact"
CORES = "engine", "sha", "keccak", "aes", "tdes", "gcm"
BUSES = "wishbone", "axi4lite"
TECHNOLOGIES = "portable", "ecp5", "xilinx"
VERILOG = Path("rtl", "Sealcore.v")
MANIFEST = ".sealcore-files"


def generate(
    folder: Path,
    config: str = CONFIGS[0],
    bus: str = BUSES[0],
    technology: str = TECHNOLOGIES[0],
    cores: Iterable[str] | None = None,
) -> None:
    """`cores` replaces the configuration's own choice."""
    chosen = () if cores is None else ("+".join(_checked_cores(cores)),)
    parts = _one_of(CONFIGS, config), _one_of(BUSES, bus), _one_of(TECHNOLOGIES, technology)
    variant = BUILD / "variants" / "-".join((*parts, *chosen))

    folder.mkdir(parents=True, exist_ok=True)
    workspace.unpack()
    images = (ROOT / "sw" / "ucode" / "images").glob("[a-z]*.py")
    microcode = [
        BUILD / "ucode" / f"{image.stem}_microcode.{end}" for image in images for end in "ch"
    ]
    workspace.build(variant / VERILOG.name, *microcode)

    contents: dict[str, Iterable[Path]] = {
        VERILOG.parent.name: [variant / VERILOG.name],
        "include": [variant / "sealcore_regs.h"],
        "microcode": microcode,
        "driver": (ROOT / "sw" / "driver").glob("*.[ch]"),
        "schemes": (ROOT / "sw" / "schemes").glob("*.[ch]"),
        ".": [variant / "registers.md", ROOT / "sw" / "sealcore.mk"],
        "licence": [ROOT / "LICENSE", ROOT / "NOTICES.md"],
    }
    _copy({Path(to, file.name): file for to, files in contents.items() for file in files}, folder)
    (folder / "sealcore.core").write_text(_core_file(variant.name))


def _copy(sources: dict[Path, Path], folder: Path) -> None:
    """C files that another version wrote are removed, since sealcore.mk compiles all it finds."""
    manifest = folder / MANIFEST
    earlier = set(manifest.read_text().splitlines()) if manifest.exists() else set()
    for file in folder.glob("*/*.[ch]"):
        if (name := file.relative_to(folder)) not in sources and str(name) in earlier:
            file.unlink()
    manifest.write_text("".join(f"{name}\n" for name in sorted(sources)))
    for name, source in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source, folder / name)


def _checked_cores(cores: Iterable[str]) -> list[str]:
    """The generator refuses these choices too, but only after Java and Scala have been fetched."""
    chosen = sorted({_one_of(CORES, core) for core in cores})
    if not chosen:
        raise ValueError(f"choose at least one core of {', '.join(CORES)}")
    if "gcm" in chosen and "aes" not in chosen:
        raise ValueError("the core gcm needs the core aes")
    return chosen


def _one_of(options: tuple[str, ...], name: str) -> str:
    if name not in options:
        raise ValueError(f"{name!r} is not one of {', '.join(options)}")
    return name


def _core_file(variant: str) -> str:
    import yaml  # late, so that other commands start without it

    default = {"filesets": ["rtl"], "toplevel": VERILOG.stem}
    core = {
        "name": f"::sealcore:{VERSION}",
        "description": f"A co-processor for pairing and elliptic-curve cryptography ({variant})",
        "filesets": {"rtl": {"files": [str(VERILOG)], "file_type": "verilogSource"}},
        "targets": {
            "default": default,
            "lint": {**default, "flow": "lint", "flow_options": {"tool": "verilator"}},
        },
    }
    return "CAPI=2:\n" + yaml.safe_dump(core, sort_keys=False)


def _core_list(text: str) -> list[str]:
    try:
        return _checked_cores(text.lower().replace(",", " ").split() or [text])
    except ValueError as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default="sealcore-ip", help="default: %(default)s"
    )
    for name, options, about in (
        ("--config", CONFIGS, "the engine's size and the cores"),
        ("--bus", BUSES, "of the register port and the DMA"),
        (
            "--technology",
            TECHNOLOGIES,
            "plain Verilog, or with an FPGA's noise source and primitives",
        ),
    ):
        about += " (default: %(default)s)"
        parser.add_argument(name, type=str.lower, choices=options, default=options[0], help=about)
    parser.add_argument(
        "--cores",
        type=_core_list,
        help=f"in place of the configuration's own: any of {', '.join(CORES)}, with commas between",
    )


def run(arguments: argparse.Namespace) -> int:
    generate(
        arguments.folder, arguments.config, arguments.bus, arguments.technology, arguments.cores
    )
    print(f"Wrote {arguments.folder / VERILOG}, with its driver and sealcore.core", flush=True)
    return 0
