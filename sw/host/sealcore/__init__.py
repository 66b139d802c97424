"""Sealcore from Python: every operation of `sealcore batch`, with bytes in the place of hex.

with sealcore.connect() as device:
    digest = device.call("sha256", msg=b"abc")["out"]
"""

from contextlib import AbstractContextManager

from sealcore.device import Device, Reply, connected_device, simulated_device
from sealcore.errors import CommandError, LinkError
from sealcore.port import DEFAULT_TIMEOUT

__all__ = ["CommandError", "Device", "LinkError", "Reply", "connect"]


def connect(
    port: str | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    seed: str | None = None,
    serial: bool = False,
) -> AbstractContextManager[Device]:
    """The board on a serial `port`, or else the simulated SoC. Its keys are wiped on leaving.

    A board may stay silent for `timeout` seconds. `seed` makes every key and nonce of the
    simulation predictable, for tests. `serial` sends each byte through the simulated UART.
    """
    if port is None:
        return simulated_device(seed, serial)
    if seed is not None:
        raise ValueError("seed is for the simulation: a board takes its seed from its noise source")
    return connected_device(port, timeout)
