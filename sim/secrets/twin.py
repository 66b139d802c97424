"""One of several runs of the SoC that make the same calls with different secrets."""

from contextlib import closing, suppress
from dataclasses import dataclass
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
from sealcore.boot import LOAD_ADDRESS
from sealcore.device import Device
from sealcore.errors import CommandError, LinkError
from sealcore.frames import checksum
from sealcore.simulator import FIRMWARE, Simulator
from sim.secrets.snapshot import STEP, read_snapshots, symbols

IDLE = "serial_await"  # the server has wiped a request, and awaits the next
RETURNED = "tally", "send_reply"  # calls have returned, and it has wiped nothing yet
PUBLIC_KINDS = {Kind.AUTHORITY_PUBLIC, Kind.PUBLIC, Kind.CIPHERTEXT, Kind.SIGNATURE}
PUBLIC_KINDS |= {Kind.REQUEST, Kind.OFFER, Kind.ANSWER, Kind.CONFIRMATION}
RETURN_ZERO = bytes.fromhex("13050000 67800000")  # li a0, 0; ret

# The entries that a `certfree` public key picks are public, so every twin picks the same.
STUBS = {"picked_entry": RETURN_ZERO}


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
    """Runs `script(twin)`. `stubs` maps the firmware's functions to code that replaces them."""

    def __init__(self, script, secrets, *options, stubs=None):
        self.script, self.secrets, self.options, self.stubs = (
            script,
            secrets,
            options,
            STUBS | (stubs or {}),
        )
        self.keys, self.draw = Source(secrets.keys), Source(secrets.others)
        self.calls = [Call("start"), Call("info")]
        self.public = []  # the public keys, ciphertexts and so on of those calls
        with TemporaryDirectory() as name:
            self._run(Path(name))

    def _run(self, folder):
        program, snapshots = folder / "program", folder / "snapshots"
        image = bytearray(FIRMWARE.read_bytes())
        for function, code in self.stubs.items():
            start = symbols()[function] - LOAD_ADDRESS
            image[start : start + len(code)] = code
        program.write_bytes(image)
        options = [f"--watch={symbols()[function]}" for function in (IDLE, *RETURNED)]
        options += f"--seed={self.secrets.others}", f"--snapshots={snapshots}", *self.options
        with patch("sealcore.simulator.FIRMWARE", program):
            self.line = Line(*options)
        with closing(self.line), suppress(LinkError):  # as after a reset or a trap
            self._device = Device(self.line)
            self.script(self)
            self.call("zeroize")
        self.snapshots = list(read_snapshots(snapshots))

    @property
    def broke_off(self):
        return self.calls[-1].outcome is None

    def steps(self):
        """The whole trace, from a second run."""
        with TemporaryDirectory() as folder:
            options = *self.options, f"--steps={folder}/steps"
            Twin(self.script, self.secrets, *options, stubs=self.stubs)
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
        self._note(reply.outputs, "sig")  # a signature out of a ciphertext is its key
        return reply.outputs

    def _note(self, named, *secret_names):
        for name, value in named.items():
            if name not in secret_names:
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
