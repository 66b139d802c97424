"""The tree in which the simulator, the firmware and the Verilog are built.

In a checkout that is the checkout. An installed package unpacks its copy of the sources into the
user's cache, and builds there what it needs, with the same Makefile.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from sealcore.errors import LinkError
from sealcore.progress import ticking

SOURCES = Path(__file__).with_name("sources.tar.gz")
IS_INSTALLED = SOURCES.exists()
ROOT = (
    user_cache_path("sealcore") / hashlib.sha256(SOURCES.read_bytes()).hexdigest()[:16]
    if IS_INSTALLED
    else Path(__file__).parents[3]
)
BUILD = ROOT / "build"
TOOLS = ROOT / ".tools"
MAKE = TOOLS / "make" / "bin" / "make"  # only an installed package has one of its own
# Such a package has no bootstrap environment either, so every make must be told what installs.
MAKE_SETTINGS = [f"INSTALLER={sys.executable}"] if IS_INSTALLED else []

_UNFINISHED = ROOT / "unfinished"  # outlasts a step that was cut short


def is_built(*products: Path) -> bool:
    return all(map(Path.exists, products)) and not _UNFINISHED.exists()


def unpack() -> None:
    """Makes sure that the sources are there."""
    if not is_built(ROOT / "Makefile"):
        build()


def load_references() -> None:
    """Lets this process use golden/ and mcl, as a checkout's `sealcore` script does."""
    if IS_INSTALLED:
        build(TOOLS / "npm.ok")
        sys.path.append(str(ROOT))
        os.environ["PATH"] = f"{TOOLS / 'env' / 'bin'}:{os.environ.get('PATH', os.defpath)}"
        os.environ["NODE_PATH"] = str(TOOLS / "node_modules")


def build(*products: Path) -> None:
    """Brings files of the tree up to date."""
    if not IS_INSTALLED:
        with _locked() as lock:
            _make(lock, "make", products)
    elif not is_built(ROOT / "Makefile", *products):
        with _locked() as lock, _sound_tree():
            if missing := [product for product in products if not product.exists()]:
                print(f"First use: fetching tools and building in {ROOT}", file=sys.stderr)
                with ticking("Working"):
                    _install_make(lock)
                    _make(lock, MAKE, missing)


@contextmanager
def _locked() -> Iterator[int]:
    ROOT.mkdir(parents=True, exist_ok=True)
    lock = os.open(ROOT, os.O_RDONLY)
    try:
        with ticking(f"Waiting for another build in {ROOT}"):
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock
    finally:
        os.close(lock)


@contextmanager
def _sound_tree() -> Iterator[None]:
    """After a step that was cut short no product is trusted. The tools have stamps, and stay."""
    is_sound = is_built(ROOT / "Makefile")
    _UNFINISHED.touch()
    if not is_sound:
        shutil.rmtree(BUILD, ignore_errors=True)
        with tarfile.open(SOURCES) as archive:
            archive.extractall(ROOT, filter="data")
    yield
    _UNFINISHED.unlink()


def _install_make(lock: int) -> None:
    stamp, prefix = TOOLS / "make.ok", MAKE.parents[1]
    if not stamp.exists():
        shutil.rmtree(prefix, ignore_errors=True)
        _run(lock, sys.executable, "tools/install_conda.py", prefix, "tools/make.txt")
        stamp.touch()


def _make(lock: int, make: str | Path, products: Iterable[Path]) -> None:
    targets = (product.relative_to(ROOT) for product in products)
    _run(lock, make, f"--jobs={len(os.sched_getaffinity(0))}", *MAKE_SETTINGS, *targets)


def _run(lock: int, *command: str | Path) -> None:
    """The child holds the lock too, in case it outlives this process. Our standard input and output
    may carry a user's data, so it gets neither, nor the flags of a make that called us."""
    status = subprocess.call(
        command,
        cwd=ROOT,
        env={name: value for name, value in os.environ.items() if not name.startswith("MAKE")},
        stdin=subprocess.DEVNULL,
        stdout=sys.__stderr__,
        pass_fds=[lock],
    )
    if status != 0:
        raise LinkError("the build failed, as shown above: `sealcore doctor` looks for the cause")
