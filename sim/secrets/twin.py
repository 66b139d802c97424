"""One of several runs of the SoC that make the same calls with different secrets."""

from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pytest

from golden.formats import HEADER_SIZE, MAGIC, Kind
from golden.tests.scheme_world import flip
from sealcore.device import Device
from sealcore.errors import CommandError, LinkError
from sealcore.frames import checksum
from sealcore.simulator import Simulator
from sim.secrets.program import SERVER
from sim.secrets.snapshot import read_snapshots

IDLE = "serial_await"  # the server has wiped a request, and awaits the next
RETURNED = "tally", "send_reply"  # calls have returned, and it has wiped nothing yet
PUBLIC_KINDS = {Kind.AUTHORITY_PUBLIC, Kind.PUBLIC, Kind.CIPHERTEXT, Kind.SIGNATURE}
PUBLIC_KINDS |= {Kind.REQUEST, Kind.OFFER, Kind.ANSWER, Kind.CONFIRMATION}
STEP = np.dtype([("cycle", "u4"), ("instruction", "u4"), ("data", "u4")])


@dataclass(frozen=True)
class Secrets:
    """Labels that seed them. "low" and "high" give the extremes."""

    keys: str
    others: str  # nonces, messages, and whatever else no cache may keep


class Source:
    def __init__(self, label):
        self.random, self.extreme = Random(label), label if label in ("low", "high") else None
        self._steps = count(1)

    def below(self, limit):
        return {"low": 0, "high": limit - 1}.get(self.extreme, self.random.randrange(limit))

    def bytes(self, size):
        return self.below(256**size).to_bytes(size)

    def scalar(self, order):
        """Never 0, and never the same twice."""
        step = next(self._steps)
        return {"low": step, "high": order - step}.get(self.extreme, 1 + self.below(order - 1))


@dataclass
class Call:
    op: str
    outcome: object = None  # the name of its error, or where its cycles went


class Line(Simulator):
    """Notes each frame's checksums, and the one that the harness takes of those."""

    def __init__(self, *options):
        super().__init__(*options)
        self.checksums, self.damages = b"", False

    def write(self, data):
        data = flip(data, -1) if self.damages else data
        self.checksums += data[-4:] + checksum(data[-4:])
        super().write(data)

    def read(self, size):
        data = super().read(size)
        self.checksums += checksum(data) * (size == 4) + data * (size == 4)
        return data


class Twin:
    """Runs `script(twin)` and then `zeroize`. `options` are the simulator's."""

    def __init__(self, script, secrets, *options, program=SERVER):
        self.script, self.secrets, self.options, self.program = script, secrets, options, program
        self.keys, self.draw = Source(secrets.keys), Source(secrets.others)
        self.calls = [Call("start")]
        self.public = []  # the public keys, ciphertexts and so on of those calls
        with TemporaryDirectory() as folder:
            self._run(Path(folder) / "program", Path(folder) / "snapshots")

    def _run(self, image, snapshots):
        image.write_bytes(self.program.image)
        watched = self.program.symbols.keys() & {IDLE, *RETURNED}
        options = [f"--watch={self.program.symbols[function]}" for function in watched]
        options += f"--seed={self.secrets.others}", f"--snapshots={snapshots}", *self.options
        with patch("sealcore.simulator.FIRMWARE", image):
            self.line = Line(*options)
        with closing(self.line), suppress(LinkError):  # as after a reset or a trap
            self.script(self)
            self.call("zeroize")
        self.snapshots = list(read_snapshots(snapshots, self.program))

    @cached_property
    def _device(self):
        self.calls.insert(1, Call("info"))
        return Device(self.line)

    @property
    def broke_off(self):
        return self.calls[-1].outcome is None

    def steps(self):
        """The whole trace, from a second run."""
        with TemporaryDirectory() as folder:
            options = *self.options, f"--steps={folder}/steps"
            Twin(self.script, self.secrets, *options, program=self.program)
            return np.fromfile(f"{folder}/steps", STEP)

    def call(self, op, /, **arguments):
        self.calls.append(call := Call(op))
        self._note(arguments)
        try:
            reply = self._device.call(op, **arguments)
        except CommandError as refusal:
            call.outcome = refusal.error
            raise
        call.outcome = reply.profile
        if not op.endswith(("unsigncrypt", "combine")):  # they give a hidden signature and sender
            self._note(reply.outputs)
        return reply.outputs

    def _note(self, named):
        for value in named.values():
            self.publish(*filter(_is_public, value if isinstance(value, list) else [value]))

    def out(self, op, /, **arguments):
        return self.call(op, **arguments)["out"]

    def refused(self, op, /, **arguments):
        with pytest.raises(CommandError):
            self.call(op, **arguments)

    def publish(self, *values):
        self.public += [*values, *(sha256(value).digest() for value in values)]


def _is_public(value):
    is_object = isinstance(value, bytes) and value.startswith(MAGIC)
    return is_object and value[HEADER_SIZE - 2] in PUBLIC_KINDS
