"""Name what is missing on this machine, and how to get it.

Nothing is downloaded or changed. The exit status is 1 if the simulation cannot run until you act.
"""

import argparse
import os
import platform
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sealcore.simulator import FIRMWARE, SIMULATOR
from sealcore.workspace import IS_INSTALLED, ROOT, TOOLS, is_built

GIB = 1 << 30
FIRST_USE_SIZE = 3 * GIB


class Check(NamedTuple):
    subject: str
    passes: bool
    remedy: str
    is_required: bool = True


def _machine() -> Iterator[Check]:
    system = f"{platform.system()} on {platform.machine()}"
    yield Check(system, system == "Linux on x86_64", "use Linux on x86_64; on Windows, WSL 2")

    move = "set XDG_CACHE_HOME to another folder" if IS_INSTALLED else "move the checkout"
    nearest = next(folder for folder in (ROOT, *ROOT.parents) if os.access(folder, os.F_OK))
    yield Check(
        f"a folder to build in, {ROOT}", nearest.is_dir() and os.access(nearest, os.W_OK), move
    )
    yield Check("no space in that folder's name", " " not in str(ROOT), move)
    if not is_built(SIMULATOR):
        has_room = shutil.disk_usage(nearest).free >= FIRST_USE_SIZE
        yield Check(f"{FIRST_USE_SIZE // GIB} GiB free there", has_room, f"free some, or {move}")


def _products() -> Iterator[Check]:
    def built(subject: str, *products: Path) -> Check:
        if IS_INSTALLED:
            remedy = "`sealcore demo` gets it, from conda-forge, PyPI and npm"
            return Check(subject, is_built(*products), remedy, is_required=False)
        return Check(subject, is_built(*products), f"run `make` in {ROOT}")

    yield built("the compilers and Verilator", TOOLS / "conda.ok", TOOLS / "pypi.ok")
    yield built("mcl, which checks the demo", TOOLS / "npm.ok")
    yield built("the simulator", SIMULATOR)
    yield built("the firmware", FIRMWARE)


def _extras() -> Iterator[Check]:
    remedy = "`sealcore generate` gets it, from conda-forge and Maven Central, if it needs it"
    yield Check("Java, for other configurations", is_built(TOOLS / "java.ok"), remedy, False)
    for program, use, package in (
        ("riscv64-unknown-elf-gcc", "LiteX's software", "Debian's gcc-riscv64-unknown-elf"),
        ("meson", "LiteX's software", "`pip install meson ninja`"),
        ("openFPGALoader", "loading a board", "Debian's openfpgaloader"),
    ):
        found = shutil.which(program) is not None
        yield Check(f"{program}, for {use}", found, f"get it with {package}", False)


def run(_arguments: argparse.Namespace) -> int:
    checks = [*_machine(), *_products(), *_extras()]
    for subject, passes, remedy, is_required in checks:
        verdict = "ok" if passes else "MISSING" if is_required else "missing"
        print(f"{verdict:8} {subject}{'' if passes else f': {remedy}'}")
    is_blocked = any(check.is_required and not check.passes for check in checks)
    print("\nMend what is MISSING." if is_blocked else "\nThe simulation needs nothing from you.")
    return int(is_blocked)
