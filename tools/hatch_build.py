"""Packs the sources into the wheel, which builds its simulator from them on first use.

`make dist` names in SEALCORE_READY_MADE the generated files that go with them and spare users Java.
"""

import os
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilderConfig

DEVELOPERS_ONLY = "tools/development/"
ONE_TIME = 1_700_000_000  # for every file, so that make finds none newer than another


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    if member.name.startswith(DEVELOPERS_ONLY) or member.name.endswith(".log"):
        return None
    return member.replace(mtime=ONE_TIME, uid=0, gid=0, uname="", gname="", deep=False)


class Sources(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self.scratch = TemporaryDirectory()  # lasts until the wheel is written
        archive = Path(self.scratch.name, "sources.tar.gz")
        names = [file.relative_path for file in SdistBuilder(self.root).recurse_included_files()]
        with tarfile.open(archive, "w:gz", dereference=True) as tar:
            for name in names + os.environ.get("SEALCORE_READY_MADE", "").split():
                tar.add(Path(self.root, name), name, filter=anonymous)
        build_data["force_include"][str(archive)] = f"sealcore/{archive.name}"
