"""Makes a conda-forge environment match a list of packages: install_conda.py LIST PREFIX."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def main(package_list: Path, prefix: Path) -> None:
    specs = package_list.read_text().splitlines()
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    print(f"  {len(records)} packages", flush=True)
    await install(records, prefix)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2])))
    os._exit(0)  # rattler's worker threads can crash an interpreter that is shutting down
