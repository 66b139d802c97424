"""Makes a conda-forge environment match lists of packages: install_conda.py PREFIX LIST..."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def main(prefix: Path, *package_lists: Path) -> None:
    specs = [spec for file in package_lists for spec in file.read_text().splitlines()]
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    print(f"  {len(records)} packages", flush=True)
    await install(records, prefix)


if __name__ == "__main__":
    asyncio.run(main(*map(Path, sys.argv[1:])))
    os._exit(0)  # rattler's worker threads can crash an interpreter that is shutting down
