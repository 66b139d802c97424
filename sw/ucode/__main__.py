"""Compiles one of `ucode.images` into a folder: `python -m ucode bn254 build/ucode`."""

import os
import sys
from importlib import import_module
from pathlib import Path

from ucode import emit


def main(name: str, folder: Path) -> None:
    microcode: emit.Microcode = import_module(f"ucode.images.{name}").microcode()
    image, stem = microcode.image, folder / f"{name}_microcode"
    modules = (module for module in sys.modules.values() if module.__name__.startswith("ucode."))
    sources = " ".join(os.path.relpath(str(module.__file__)) for module in modules)
    files = {
        ".d": f"{stem}.c {stem}.h: {sources}\n{sources}:\n",  # for make
        ".txt": emit.report(image),
        ".h": emit.header(name, image, microcode.numbers),
        ".c": emit.source(name, image, microcode.values),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, text in files.items():
        stem.with_suffix(suffix).write_text(text)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
