"""`--port` against the simulated SoC, with LiteX's BIOS, behind a pseudo-terminal."""

import hashlib
import json
import os
import subprocess
from contextlib import closing
from unittest.mock import patch

import pytest

from sealcore import boot
from sealcore.device import Device, connected_device
from sealcore.errors import CommandError, LinkError
from sealcore.frames import frame, read_frame
from sealcore.port import Port
from sealcore.request import Request
from sealcore.schema import MIB
from sealcore.simulator import BUILD, FIRMWARE
from sim.bench import REG
from sim.e2e.client import SEALCORE, info_reply
from sim.e2e.shell import MESSAGE as STORED_MESSAGE
from sim.e2e.shell import SAMPLES
from sim.soc.board import pseudo_terminal, simulated_board

TIMEOUT = 60  # only so that a failure does not hang
UPLOADED = 5000
MESSAGE = bytes(range(256))
DIGEST = hashlib.sha256(MESSAGE).digest()
REQUEST = frame(bytes(Request("sha256", {"msg": MESSAGE}).body))
LINE = json.dumps({"op": "sha256", "msg": MESSAGE.hex()})


def sealcore(*arguments):
    return subprocess.run([SEALCORE, *arguments], input=LINE, capture_output=True, text=True)


def assert_answers(name):
    with connected_device(name, TIMEOUT) as device:
        assert device.call("sha256", msg=MESSAGE)["out"] == DIGEST


@pytest.fixture
def uploads(monkeypatch):
    """Counts them, and cuts them short: simulating a whole one takes minutes."""
    uploads, upload = [], boot._upload

    def upload_start(port, firmware):
        uploads.append(firmware)
        upload(port, firmware[:UPLOADED])

    monkeypatch.setattr(boot, "_upload", upload_start)
    return uploads


def board_that_holds_the_rest(firmware, folder):
    """Unlike the simulator's, a board's memory does not start as zeros."""
    rest = folder / "rest.bin"
    rest.write_bytes((bytes(UPLOADED) + firmware[UPLOADED:]).ljust(2 * MIB, b"\xa5"))
    return simulated_board(rest)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """One board for many tests, each of which finds it as the last one left it."""
    with board_that_holds_the_rest(FIRMWARE.read_bytes(), tmp_path_factory.mktemp("board")) as name:
        yield name


@pytest.fixture
def port(board, uploads):
    with closing(Port(board, TIMEOUT)) as port:
        boot.attach(port, FIRMWARE.read_bytes())
        yield port


@pytest.mark.full
def test_whole_boot():
    with simulated_board() as name:
        result = sealcore("--port", name, "--timeout", str(TIMEOUT), "batch")
    assert json.loads(result.stdout)["out"] == DIGEST.hex()


def test_damaged_upload_then_boot_then_attach(board, uploads, monkeypatch):
    with closing(Port(board, TIMEOUT)) as port:
        write = port.write
        code = FIRMWARE.read_bytes()[600:610]
        monkeypatch.setattr(port, "write", lambda data: write(data.replace(code, bytes(10))))
        with pytest.raises(LinkError, match="firmware was damaged"):
            boot.attach(port, FIRMWARE.read_bytes())
    assert_answers(board)
    assert_answers(board)
    assert len(uploads) == 2


@pytest.fixture
def answered(monkeypatch):
    """The operations that a board has done."""
    answered, call = [], Device.call

    def noted(device, op, **arguments):
        reply = call(device, op, **arguments)
        answered.append(op)
        return reply

    monkeypatch.setattr(Device, "call", noted)
    return answered


def test_keys_do_not_outlast_the_host(board, uploads, answered):
    assert_answers(board)
    assert answered == ["info", "sha256", "zeroize"]


def test_keys_do_not_outlast_an_interrupted_call(board, uploads, answered):
    with (
        pytest.raises(KeyboardInterrupt),
        connected_device(board, TIMEOUT) as device,
        patch("sealcore.device.read_frame", side_effect=KeyboardInterrupt),
    ):
        device.call("sha256", msg=MESSAGE)
    assert answered[-1] == "zeroize"


def test_option_before_and_after_the_command(board, port):
    port.close()
    options = "--port", board, "--timeout", str(TIMEOUT)
    for arguments in ((*options, "batch"), ("batch", *options)):
        assert json.loads(sealcore(*arguments).stdout)["out"] == DIGEST.hex()
    assert sealcore(*options).stdout.startswith(f"{board} is ready")


@pytest.mark.parametrize("size", [5, 100])
def test_request_that_breaks_off(port, size):
    port.write(REQUEST[:size])
    assert b"damaged_frame" in read_frame(port)
    port.write(REQUEST)
    assert read_frame(port).endswith(DIGEST)


@pytest.mark.parametrize("left", [REQUEST[:100], REQUEST], ids=["request", "reply"])
def test_what_an_earlier_host_left_is_no_answer(port, left):
    port.write(left)
    boot.attach(port, FIRMWARE.read_bytes())
    assert Device(port).call("sha1", msg=b"")["out"] == hashlib.sha1(b"").digest()


def test_stray_byte_never_shifts_the_answers(port):
    """The firmware reports it, and then answers the request as well."""
    device = Device(port)
    port.write(b"?")
    with pytest.raises(LinkError, match="request was damaged"):
        device.call("sha256", msg=b"first")
    with pytest.raises(LinkError, match="connect to the device again"):
        device.call("sha256", msg=b"second")


def test_other_firmware_gives_way_to_the_bios(port):
    assert boot._greet(port, b"other id") is boot.Speaker.BIOS


def test_firmware_for_another_coprocessor(uploads, tmp_path, monkeypatch):
    def with_another_id(word):
        is_lui_of_id = word & 0x7F == 0x37 and word >> 12 == (REG.ID_VALUE + 0x800) >> 12
        return word ^ is_lui_of_id << 20

    words = memoryview(FIRMWARE.read_bytes()).cast("I")
    foreign = tmp_path / "foreign.bin"
    foreign.write_bytes(b"".join(with_another_id(word).to_bytes(4, "little") for word in words))
    monkeypatch.setattr("sealcore.device.FIRMWARE", foreign)
    with (
        board_that_holds_the_rest(foreign.read_bytes(), tmp_path) as name,
        pytest.raises(CommandError, match="another register map"),
    ):
        assert_answers(name)


def test_firmware_that_does_not_start(board):
    with closing(Port(board, TIMEOUT)) as port, pytest.raises(LinkError, match="did not start"):
        boot.attach(port, b"\x67\0\0\0" * 4)  # jumps back to the BIOS


def test_ports_that_cannot_be_used(tmp_path):
    with pseudo_terminal() as (_, silent), pseudo_terminal() as (_, taken), closing(Port(taken)):
        for name, cause in [
            (str(tmp_path / "missing"), "No such file"),
            (os.devnull, "not a serial port"),
            (taken, "another program"),
            (silent, "is silent"),
        ]:
            result = sealcore("batch", "--port", name, "--timeout", "1")
            assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
            assert name in result.stderr and cause in result.stderr


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: b"login: ", "not as Sealcore's"),
        (lambda sent: sent, "is TX wired to RX"),
        (lambda _: b"Memtest KO\nMemory initialization failed\n", "DRAM of the board"),
    ],
    ids=["stranger", "loop", "bad DRAM"],
)
def test_what_cannot_be_booted(answer, cause):
    with pseudo_terminal() as (board_end, name), closing(Port(name, 1)) as port:
        port.write = lambda sent: os.write(board_end, answer(sent))
        with pytest.raises(LinkError, match=cause):
            boot.attach(port, FIRMWARE.read_bytes())


class SlowBoard:
    """Takes three seconds of its own time to echo each greeting, as a busy simulation may."""

    name, timeout = "slow", TIMEOUT

    def __init__(self):
        self.now, self.free_at, self.echoes = 0, 0, []

    def write(self, sent):
        self.free_at = max(self.now, self.free_at) + 3
        self.echoes.append((self.free_at, sent[1:]))

    def listen(self, seconds):
        self.now += seconds
        while self.echoes and self.echoes[0][0] <= self.now:
            yield self.echoes.pop(0)[1]


def test_greetings_do_not_outrun_a_slow_board():
    board = SlowBoard()
    boot.attach(board, FIRMWARE.read_bytes())
    assert not board.echoes


def test_the_host_knows_how_the_bios_gives_up():
    assert boot.DRAM_FAILURE in (BUILD / "soc" / "bios.bin").read_bytes()


def test_reply_that_breaks_off():
    with pseudo_terminal() as (board_end, name), closing(Port(name, 0.2)) as port:
        os.write(board_end, frame(DIGEST)[:-1])
        with pytest.raises(LinkError, match="has been silent"):
            read_frame(port)


def test_unplugged_board():
    with pseudo_terminal() as (_, name):
        port = Port(name)
    with closing(port), pytest.raises(LinkError, match="disconnected"):
        port.read(1)


def test_a_second_command_on_the_port_leaves_the_first_alone(board, port):
    port.write(REQUEST)
    second = sealcore("batch", "--port", board)
    assert second.stderr == f"sealcore: cannot open {board}: another program is using it\n"
    assert read_frame(port).endswith(DIGEST)


@pytest.mark.parametrize("requests", [0, 1, 2], ids=["greeting", "first call", "work"])
def test_unplugging_ends_a_command_with_a_message(tmp_path, requests):
    """The test plays the board, for so many requests."""
    with pseudo_terminal() as (board_end, name):
        command = SEALCORE, "keygen", "alice", "--port", name, "--timeout", str(TIMEOUT)
        process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        heard = os.read(board_end, 1000)
        for reply in [heard[1:], frame(info_reply())][:requests]:
            os.write(board_end, reply)
            assert os.read(board_end, 1000)
    assert process.communicate(timeout=TIMEOUT)[1] == f"sealcore: {name} was disconnected\n"
    assert (process.returncode, list(tmp_path.iterdir())) == (1, [])


def test_seed_is_refused():
    result = sealcore("--port", os.devnull, "batch", "--seed", "text")
    assert result.returncode == 2 and "--seed is for the simulation" in result.stderr


def test_a_file_command_uses_the_board(port, board):
    port.close()
    folder = SAMPLES / "v1" / "zheng_ec"
    files = "-k", folder / "bob.key", "--from", folder / "alice.pub", folder / "message.sealed"
    result = sealcore("unsigncrypt", "--port", board, "--timeout", str(TIMEOUT), *files)
    assert (result.returncode, result.stdout) == (0, STORED_MESSAGE.decode())
