"""A board's serial port."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from sealcore.errors import LinkError

BAUD_RATE = 2_000_000
DEFAULT_TIMEOUT = 5.0
SECONDS_PER_BYTE = 50e-6  # several times what the slowest command needs for a byte of its request
POLL_SECONDS = 0.05
CHUNK_SIZE = 1024


class Port:
    def __init__(self, name: str, timeout: float = DEFAULT_TIMEOUT) -> None:
        """Gives up on a board that stays silent for `timeout` seconds."""
        self.name = name
        self.timeout = timeout
        self._working_seconds = 0.0  # what the last write may take the board to answer
        try:
            self._serial = serial.Serial(
                name, BAUD_RATE, timeout=POLL_SECONDS, write_timeout=timeout, exclusive=True
            )
        except (serial.SerialException, ValueError) as fault:
            raise LinkError(f"cannot open {name}: {_why_not_opened(fault)}") from None

    def write(self, data: bytes) -> None:
        with self._reporting_faults():
            for start in range(0, len(data), CHUNK_SIZE):
                self._serial.write(data[start : start + CHUNK_SIZE])
        self._working_seconds = len(data) * SECONDS_PER_BYTE

    def read(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            seconds, self._working_seconds = self.timeout + self._working_seconds, 0.0
            if not (part := next(self.listen(seconds, size - len(data)), b"")):
                raise LinkError(f"{self.name} has been silent for {seconds:.0f} s: see --timeout")
            data += part
        return bytes(data)

    def listen(self, seconds: float, size: int = CHUNK_SIZE) -> Iterator[bytes]:
        """What arrives within `seconds`, in parts of up to `size` bytes."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with self._reporting_faults():
                part = self._serial.read(size)
            if part:
                yield part

    def close(self) -> None:
        self._serial.close()

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException:
            raise LinkError(f"{self.name} takes no more bytes: see --timeout") from None
        except serial.SerialException:
            raise LinkError(f"{self.name} was disconnected") from None


def _why_not_opened(fault: Exception) -> str:
    number = getattr(fault, "errno", None)
    if number == errno.EWOULDBLOCK:
        return "another program is using it"
    return os.strerror(number) if number else f"it is not a serial port of {BAUD_RATE:,} baud"
