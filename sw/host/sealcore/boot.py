"""Brings a board from any state to running this build's firmware, as docs/protocol.md says."""

import secrets
from enum import Enum, auto

from litex.tools import litex_term as sfl

from sealcore.errors import LinkError
from sealcore.frames import GREETING_ID, frame
from sealcore.port import BAUD_RATE, Port
from sealcore.progress import ticking

LOAD_ADDRESS = 0x4000_0000
BUILD_ID_SIZE = 8  # the linker ends the firmware with it
ROUND_SECONDS = 1.0  # long enough for the board to give up on an unfinished frame
LOAD_SIZE = sfl.sfl_payload_length - 4
FRAMES_AHEAD = 14  # fill the 16 ms for which a USB adapter may hold back an acknowledgement
DRAM_FAILURE = b"Memory initialization failed"  # the BIOS's last words


class Speaker(Enum):
    FIRMWARE = auto()
    BIOS = auto()


def attach(port: Port, firmware: bytes) -> None:
    build_id = firmware[-BUILD_ID_SIZE:]
    if _greet(port, build_id) is Speaker.FIRMWARE:
        return
    with ticking(f"Booting the firmware on {port.name}"):
        _upload(port, firmware)
    try:
        if _greet(port, build_id) is Speaker.FIRMWARE:
            return
    except LinkError:
        pass
    raise LinkError(
        f"the firmware did not start on {port.name}: is its bitstream from this build of Sealcore?"
    )


def _greet(port: Port, build_id: bytes) -> Speaker:
    """Drops all that the board says until this firmware answers, or the BIOS awaits an upload."""
    has_spoken, seconds, waited = False, ROUND_SECONDS, 0.0
    while waited < port.timeout:
        greeting = frame(build_id + secrets.token_bytes(8), GREETING_ID)
        sent = _bios_frame(sfl.sfl_cmd_abort, 0) + greeting  # an upload may have been left
        port.write(sent)
        heard, is_accepted, is_behind = b"", False, False
        for part in port.listen(seconds):
            has_spoken = True
            heard = heard[-len(sent) :] + part
            if sent in heard:
                raise LinkError(f"{port.name} sends back all it is sent: is TX wired to RX?")
            if DRAM_FAILURE in heard:
                raise LinkError(f"the DRAM of the board on {port.name} failed the BIOS's test")
            if greeting in heard:
                return Speaker.FIRMWARE
            is_behind |= build_id in heard
            if is_accepted and heard.endswith(sfl.sfl_ack_success):
                return Speaker.BIOS
            if not is_accepted and sfl.sfl_magic_req in heard:
                port.write(sfl.sfl_magic_ack + _bios_frame(sfl.sfl_cmd_load, LOAD_ADDRESS))
                is_accepted = True
        waited += seconds
        if is_behind:  # it echoes earlier greetings, and at this pace would never catch up
            seconds *= 2
    if has_spoken:
        raise LinkError(
            f"{port.name} speaks, but not as Sealcore's BIOS or firmware do at {BAUD_RATE:,} baud"
        )
    raise LinkError(
        f"{port.name} is silent: is the board on, with Sealcore's bitstream loaded? "
        "If so, press its reset button while connecting, to hear its BIOS"
    )


def _upload(port: Port, firmware: bytes) -> None:
    loads = [
        _bios_frame(sfl.sfl_cmd_load, LOAD_ADDRESS + start, firmware[start : start + LOAD_SIZE])
        for start in range(0, len(firmware), LOAD_SIZE)
    ]
    _send(port, loads)
    _send(port, [_bios_frame(sfl.sfl_cmd_jump, LOAD_ADDRESS)])


def _send(port: Port, frames: list[bytes]) -> None:
    port.write(b"".join(frames[:FRAMES_AHEAD]))
    for index in range(FRAMES_AHEAD, FRAMES_AHEAD + len(frames)):
        if port.read(1) != sfl.sfl_ack_success:
            raise LinkError(f"the firmware was damaged on its way to {port.name}")
        if index < len(frames):
            port.write(frames[index])


def _bios_frame(command: bytes, address: int, data: bytes = b"") -> bytes:
    packet = sfl.SFLFrame()
    packet.cmd, packet.payload = command, address.to_bytes(4, "big") + data
    return bytes(packet.encode())
