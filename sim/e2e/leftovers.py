"""Looks for secrets in main memory, the stack included."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sealcore.device import Device
from sealcore.simulator import Simulator


def left_behind(secrets, seed, *calls):
    """Makes each (op, arguments) call on a fresh SoC, and lists the words of `secrets` it holds."""
    with TemporaryDirectory() as folder:
        dump = Path(folder) / "memory"
        with closing(Simulator("--seed", seed, "--dump", str(dump))) as simulator:
            device = Device(simulator)
            for op, arguments in calls:
                device.call(op, **arguments)
        memory = dump.read_bytes().rstrip(b"\0")
    words = {secret[at : at + 4] for secret in secrets for at in range(0, len(secret) - 3, 4)}
    return words & {memory[at : at + 4] for at in range(0, len(memory), 4)}
