"""Runs the file commands inside the test's process, on one device, which saves their start-up."""

import shlex
import shutil
from pathlib import Path

import pytest

from sealcore.__main__ import make_parser
from sealcore.errors import FileError
from sealcore.files.objects import SCHEMES
from sealcore.files.session import Session

SAMPLES = Path(__file__).with_name("samples")
MESSAGE = b"meter 17 reads 4711 kWh\n"


def each_scheme(quick):
    return [pytest.param(s, marks=() if s in quick else pytest.mark.full) for s in SCHEMES]


class Shell:
    """Works in the current folder, which starts with the file `message`."""

    def __init__(self, device):
        self.device, self.parser = device, make_parser()
        Path("message").write_bytes(MESSAGE)

    def __call__(self, line):
        options = self.parser.parse_args(shlex.split(line))
        options.on_files(Session(options, lambda: self.device))

    def copy(self, scheme, folder=".", version="v1"):
        shutil.copytree(SAMPLES / version / scheme, folder, dirs_exist_ok=True)

    def opens(self, line):
        self(f"{line} -fo opened")
        assert Path("opened").read_bytes() == MESSAGE

    def refuses(self, line, words):
        """It must say these words, and change no file."""
        before = snapshot()
        with pytest.raises(FileError) as refusal:
            self(line)
        assert words in str(refusal.value)
        assert snapshot() == before


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
