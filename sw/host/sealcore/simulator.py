"""The simulated SoC as a child process, with its serial line on two pipes."""

import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sealcore.errors import LinkError
from sealcore.workspace import BUILD, IS_INSTALLED, ROOT, build

SIMULATOR = BUILD / "sim" / "simulator"
TRACER = BUILD / "tracer" / "simulator"
FIRMWARE = BUILD / "firmware" / "server.bin"


def require_built(*products: Path) -> None:
    """A checkout is built by its user."""
    if IS_INSTALLED:
        build(*products)
    for product in products:
        if not product.exists():
            make = "make tracer" if product == TRACER else "make"
            raise LinkError(f"{product.name} is not built: run `{make}` in {ROOT}")


class Simulator:
    program = SIMULATOR

    def __init__(self, *options: str) -> None:
        """`options` are those of sim/soc/harness.cpp."""
        require_built(self.program, FIRMWARE)
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([self.program, *options, FIRMWARE], stdin=pipe, stdout=pipe)
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout

    def write(self, data: bytes) -> None:
        try:
            self._input.write(data)
            self._input.flush()
        except BrokenPipeError:
            self._report_death()

    def read(self, size: int) -> bytes:
        data = self._output.read(size)
        if len(data) < size:
            self._report_death()
        return data

    def close(self) -> None:
        """The simulator ends as soon as it sees that its pipes are closed, even in a long call."""
        self._output.close()
        with suppress(BrokenPipeError):
            self._input.close()
        self.process.wait()

    def _report_death(self) -> NoReturn:
        status = self.process.wait()
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise LinkError(f"the simulator stopped ({cause})") from None


class Tracer(Simulator):
    """A slower simulator, which writes a waveform from `start` on."""

    program = TRACER

    def __init__(self, wave: Path, seed: str) -> None:
        wave.touch()  # so that a bad name is reported
        super().__init__("--wave", str(wave), "--seed", seed)

    def start(self) -> None:
        self.process.send_signal(signal.SIGUSR1)
