"""Reads files within a limit, and writes them whole or not at all. `-` is a standard stream."""

import fcntl
import os
import secrets
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from sealcore.errors import FileError
from sealcore.schema import MIB

STREAM = "-"
EXISTS = "exists already: choose another name, or replace it with --force"
INTERRUPTS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT

_holds_lock = ContextVar("holds_lock", default=False)  # one at a time, so none waits in a circle


def source_name(name: str) -> str:
    return "standard input" if name == STREAM else name


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except FileExistsError:
        raise FileError(name, EXISTS) from None
    except OSError as fault:
        raise FileError(name, str(fault.strerror)) from None


def read(name: str, limit: int) -> bytes:
    is_stream = name == STREAM
    with (
        _blaming(source_name(name)),
        open(0 if is_stream else name, "rb", closefd=not is_stream) as file,
    ):
        content = file.read(limit + 1)
    if len(content) > limit:
        raise FileError(source_name(name), f"is over the limit of {limit // MIB} MiB")
    return content


@dataclass(frozen=True)
class Target:
    """Make it before the work, so that a name which cannot be used is refused at once."""

    name: str
    is_secret: bool = False
    may_replace: bool = False

    def __post_init__(self) -> None:
        if self.name == STREAM:
            return
        with _blaming(self.name):
            if Path(self.name).is_dir():
                raise FileError(self.name, "is a folder")
            if not self.is_stream and not self.may_replace and os.path.lexists(self.name):
                raise FileError(self.name, EXISTS)
            if not self.is_stream and not self.path.parent.is_dir():
                raise FileError(self.name, "its folder does not exist")

    @property
    def path(self) -> Path:
        return Path(os.path.realpath(self.name))

    @property
    def is_stream(self) -> bool:
        path = Path(self.name)
        return self.name == STREAM or (path.exists() and not path.is_file())


def write(contents: Mapping[Target, bytes]) -> None:
    """No file appears until all are safely on the disk. They do so in order, and streams follow."""
    streams = [target for target in contents if target.is_stream]
    files = {target: data for target, data in contents.items() if target not in streams}
    with ExitStack() as stack:
        if len(files) > 1 and not _holds_lock.get():  # or two commands could each win a file
            stack.enter_context(locked(next(iter(files)).name))
        allowed = signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
        stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, allowed)
        _write_files(files)
    for target in streams:
        is_own = target.name == STREAM
        with (
            _blaming("standard output" if is_own else target.name),
            open(1 if is_own else target.name, "wb", closefd=not is_own) as stream,
        ):
            stream.write(contents[target])


def _write_files(contents: Mapping[Target, bytes]) -> None:
    drafts = {t: t.path.with_name(f".sealcore-{secrets.token_hex(8)}") for t in contents}
    with ExitStack() as undo:

        def create(path: Path, target: Target, data: bytes) -> None:
            mode = 0o600 if target.is_secret else 0o666
            with _blaming(target.name):
                descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
                undo.callback(path.unlink, missing_ok=True)
                with os.fdopen(descriptor, "wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file)

        for target, draft in drafts.items():
            create(draft, target, contents[target])
        for target in drafts:
            if not target.may_replace:  # claims the name, which a rename would take from anyone
                create(target.path, target, b"")
        for target, draft in drafts.items():
            with _blaming(target.name):
                draft.replace(target.path)
        undo.pop_all()


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps other commands from changing a file. Its folder holds the lock, as it gets replaced."""
    with ExitStack() as stack:
        with _blaming(name):
            folder = os.open(Path(os.path.realpath(name)).parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        stack.callback(_holds_lock.reset, _holds_lock.set(True))
        yield
