"""A Sealcore SoC that runs the command server."""

import io
import keyword
import struct
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from sealcore.errors import CommandError, LinkError
from sealcore.frames import Line, frame, read_frame
from sealcore.port import DEFAULT_TIMEOUT, Port
from sealcore.request import Request, Value
from sealcore.schema import Command
from sealcore.simulator import FIRMWARE, Simulator, require_built
from sealcore.table.pairing import CURVES

REPLY_HEAD = struct.Struct("<8I")  # see docs/protocol.md
MALFORMED = "the device's reply does not fit the command table"


class Profile(NamedTuple):
    """Where a call's cycles went, by the hardware's counters. The parts add up to the whole."""

    multiplier: int  # it took a term
    engine: int  # the rest of the engine's time, in which it waits for results or wipes its inbox
    symmetric: int
    bus: int
    cpu: int


@dataclass(frozen=True)
class Reply:
    """All counts are in periods of the engine's clock."""

    outputs: dict[str, bytes]
    cycles: int
    import_cycles: int
    profile: Profile

    def __getitem__(self, name: str) -> bytes:
        return self.outputs[name]

    def number(self, name: str) -> int:
        return int.from_bytes(self[name], "little")


class Device:
    """Threads may share one: their calls take turns."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._turn = threading.Lock()
        self._is_in_step = True
        self.engine_mhz = self.cpu_mhz = 1  # until `info` has answered
        info = self.call("info")
        self.engine_mhz, self.cpu_mhz = info.number("engine_mhz"), info.number("cpu_mhz")
        if not (self.engine_mhz and self.cpu_mhz):
            raise LinkError(MALFORMED)

    def call(self, op: str, /, **arguments: Value) -> Reply:
        """Runs one command of the table. Raises CommandError if it is refused.

        An argument that Python has as a keyword may end in an underscore, as `from_` does.
        """
        request = Request(op, {_unescaped(name): value for name, value in arguments.items()})
        (has_failed, cycles, import_cycles, culprit, products, *busy), values = self._ask(request)
        if has_failed:
            error, _, cause = values[0].decode(errors="replace").partition(": ")
            cause += _curve_meant(op, error)
            message = f"{label}: {cause}" if (label := request.blamed(culprit)) else cause
            raise CommandError(error, message, self._engine_periods(cycles))
        names = (output.name for output in request.command.outputs)
        outputs = dict(zip(names, values, strict=True))
        cycles, import_cycles, engine, symmetric, bus = map(
            self._engine_periods, (cycles, import_cycles, *busy)
        )
        cpu = cycles - engine - symmetric - bus
        profile = Profile(products, engine - products, symmetric, bus, cpu)
        return Reply(outputs, cycles, import_cycles, profile)

    def _ask(self, request: Request) -> tuple[tuple[int, ...], list[bytes]]:
        with self._turn:
            if not self._is_in_step:  # the next reply may belong to an earlier request
                raise LinkError("an earlier call broke off: connect to the device again")
            self._is_in_step = False
            self._line.write(frame(bytes(request.body)))
            head, values = _parse_reply(read_frame(self._line), request.command)
            self._is_in_step = True
        return head, values

    def _engine_periods(self, cpu_cycles: int) -> int:
        return -(-cpu_cycles * self.engine_mhz // self.cpu_mhz)  # rounded up


def _curve_meant(op: str, error: str) -> str:
    """Two curves are called BN254, and a refused point is most often one of the other."""
    _, title = CURVES.get(op.partition(".")[0], (0, ""))
    is_about_a_point = error in ("not_canonical", "not_on_curve", "not_in_group")
    return f"; the curve is {title}" if title and is_about_a_point else ""


def _unescaped(name: str) -> str:
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _parse_reply(reply: bytes, command: Command) -> tuple[tuple[int, ...], list[bytes]]:
    body = io.BytesIO(reply)

    def take(size: int) -> bytes:
        if len(data := body.read(size)) < size:
            raise LinkError(MALFORMED)
        return data

    def take_value(is_number: bool = False) -> bytes:
        size = int.from_bytes(take(4), "little")
        if is_number and size != 4:
            raise LinkError(MALFORMED)
        return take(size)

    has_failed, *_ = head = REPLY_HEAD.unpack(take(REPLY_HEAD.size))
    values = [take_value()] if has_failed else [take_value(o.is_number) for o in command.outputs]
    if body.read(1):
        raise LinkError(MALFORMED)
    if has_failed and values[0].startswith(b"damaged_frame"):  # it may yet answer the request too
        raise LinkError("the request was damaged on the serial line")
    return head, values


@contextmanager
def simulated_device(seed: str | None = None, serial: bool = False) -> Iterator[Device]:
    """Starts the simulated SoC.

    A `seed` makes its random numbers repeat, and so is only for tests. With `serial`, every byte
    passes through the simulated UART, which is much slower.
    """
    options = ["--serial"] if serial else []
    if seed is not None:
        options += ["--seed", seed]
    with closing(Simulator(*options)) as simulator:
        yield Device(simulator)


@contextmanager
def connected_device(name: str, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Device]:
    """The board on the serial port `name`. Boots its firmware, unless that runs already."""
    from sealcore.boot import attach  # late, so that the simulation starts without LiteX

    with closing(Port(name, timeout)) as port:
        require_built(FIRMWARE)
        firmware = FIRMWARE.read_bytes()
        attach(port, firmware)
        device = Device(port)
        try:
            yield device
        except KeyboardInterrupt:  # perhaps within a call, which leaves the line out of step
            with suppress(LinkError):
                attach(port, firmware)
                device = Device(port)
            raise
        finally:
            with suppress(CommandError, LinkError):  # unlike a simulator, a board keeps its keys
                device.call("zeroize")
