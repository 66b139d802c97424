"""Looks for secrets in main memory, the stack included."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sealcore.device import Device
from sealcore.simulator import FIRMWARE, Simulator


def words_of(data):
    return {data[at : at + 4] for at in range(0, len(data) - 3, 4)}


def left_behind(secrets, seed, *calls):
    """Makes each (op, arguments) call on a fresh SoC, and lists the words of `secrets` it holds."""
    with TemporaryDirectory() as folder:
        dump = Path(folder) / "memory"
        with closing(Simulator("--seed", seed, "--dump", str(dump))) as simulator:
            device = Device(simulator)
            for op, arguments in calls:
                device.call(op, **arguments)
        memory = dump.read_bytes().rstrip(b"\0")
    sought = set().union(*map(words_of, secrets))
    return sought & words_of(memory) - words_of(FIRMWARE.read_bytes())
