"""The firmware's side of the serial line, with requests that the host would never send."""

import hashlib
import io
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from sealcore.boot import LOAD_ADDRESS
from sealcore.device import REPLY_HEAD, Device
from sealcore.errors import CommandError, LinkError
from sealcore.frames import HEADER, checksum, frame, read_frame
from sealcore.request import Request
from sealcore.schema import MAX_REQUEST, Bytes, Command, up_to
from sealcore.simulator import FIRMWARE, Simulator
from sealcore.table import COMMANDS, TABLE_ID
from sim.e2e.client import Batch, info_reply

MESSAGE = b"seven b"
DIGEST = hashlib.sha256(MESSAGE).digest()
BODY = bytes(Request("sha256", {"msg": MESSAGE}).body)


def words(*numbers):
    return b"".join(number.to_bytes(4, "little") for number in numbers)


def flip(data, index):
    return data[:index] + bytes([data[index] ^ 0x10]) + data[index + 1 :]


@pytest.fixture(scope="module", params=[[], ["--serial"]], ids=["bypass", "uart"])
def line(request):
    with closing(Simulator(*request.param)) as simulator:
        yield simulator


def assert_refused(line, sent, error):
    line.write(sent)
    assert read_frame(line)[REPLY_HEAD.size + 4 :].startswith(error + b": ")
    line.write(frame(BODY))
    assert read_frame(line).endswith(DIGEST)


def test_every_byte_value_passes_the_uart():
    key, iv, message = bytes(16), bytes(16), bytes(range(256)) * 2
    with Batch("--serial") as batch:
        assert batch.out(op="sha256", msg=message) == hashlib.sha256(message).digest()
        ciphertext = batch.out(op="aes_ctr", key=key, iv=iv, msg=message)
        assert batch.out(op="aes_ctr", key=key, iv=iv, msg=ciphertext) == message != ciphertext


def test_damage_to_any_byte_of_a_request_is_noticed(line):
    for index in range(len(frame(BODY))):
        assert_refused(line, flip(frame(BODY), index), b"damaged_frame")


SHA256, AES_CTR = map(list(COMMANDS).index, ("sha256", "aes_ctr"))
MALFORMED = {
    "empty": b"",
    "unknown command": words(len(COMMANDS)),
    "no argument": words(SHA256, 0),
    "two values": words(SHA256, 2, 0, 0),
    "value past the end": words(SHA256, 1, 5, 0),
    "size that wraps": words(SHA256, 1, 2**32 - 1),
    "size between those allowed": words(AES_CTR, 1, 20, *[0] * 5, 1, 16, *[0] * 4, 1, 0),
    "trailing word": BODY + bytes(4),
    "trailing byte": BODY + bytes(1),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_malformed_request(line, case):
    assert_refused(line, frame(MALFORMED[case]), b"bad_request")


def test_oversized_request(line):
    header = HEADER.pack(TABLE_ID, MAX_REQUEST + 1)
    assert_refused(line, header + checksum(header), b"bad_request")


def test_host_with_another_table(line):
    foreign, foreign_reply = frame(BODY, TABLE_ID ^ 1), io.BytesIO(frame(b"", TABLE_ID ^ 1))
    assert_refused(line, foreign, b"bad_request")
    with pytest.raises(LinkError, match="another command table"):
        read_frame(foreign_reply)


def test_damage_to_any_byte_of_a_reply_is_noticed():
    for index in range(len(frame(DIGEST))):
        with pytest.raises(LinkError, match="damaged"):
            read_frame(io.BytesIO(flip(frame(DIGEST), index)))


def scripted_device(reply):
    """A device of 125 and 75 MHz, whose next reply is given."""
    replies = io.BytesIO(frame(info_reply(125, 75)) + frame(reply))
    return Device(SimpleNamespace(read=replies.read, write=len))


def test_cpu_cycles_become_engine_periods_rounded_up():
    reply = scripted_device(words(0, 300, 1, 0, 100, 120, 60, 30)).call("zeroize")
    assert (reply.cycles, reply.import_cycles) == (500, 2)
    assert reply.profile == (100, 100, 100, 50, 150)


def test_firmware_error_names_the_argument_at_fault():
    text = b"some_error: its cause: in words"
    device = scripted_device(words(1, 0, 0, 24, 0, 0, 0, 0, len(text)) + text)
    with pytest.raises(CommandError, match=r"^msg: its cause: in words$") as refusal:
        device.call("hmac_sha256", key=b"k", msg=b"m")
    assert refusal.value.error == "some_error"


def test_firmware_error_names_the_item_of_a_row(monkeypatch):
    row = Bytes("pairs", "", up_to(80, 8), is_row=True)
    monkeypatch.setitem(COMMANDS, "rows", Command("rows", "", (row,)))
    request = Request("rows", {"pairs": bytes(40)})
    assert [request.blamed(at) for at in (0, 12, 36)] == [None, "pairs[0]", "pairs[3]"]


MALFORMED_REPLIES = {
    "empty": b"",
    "no output": words(*[0] * 8),
    "an output too many": words(*[0] * 10),
    "an output cut short": words(*[0] * 8, 32) + DIGEST[:-1],
    "a failure without its text": words(1, *[0] * 7),
}


@pytest.mark.parametrize("case", MALFORMED_REPLIES)
def test_malformed_reply(case):
    with pytest.raises(LinkError, match="does not fit the command table"):
        scripted_device(MALFORMED_REPLIES[case]).call("sha256", msg=b"")


def test_reply_that_claims_gigabytes():
    header = HEADER.pack(TABLE_ID, 2**32 - 1)
    with pytest.raises(LinkError, match="more than any command gives"):
        read_frame(io.BytesIO(header + checksum(header)))


@pytest.mark.parametrize(
    ("op", "values", "words"),
    [
        ("sha256", {"msg": "abc"}, "msg: must be bytes, not str"),
        ("fourq.sum", {"points": [7]}, "points[0]: must be bytes, not int"),
    ],
)
def test_python_values_of_the_wrong_type(op, values, words):
    with pytest.raises(CommandError, match=re.escape(words)):
        Request(op, values)


def test_threads_that_share_a_device_get_their_own_answers(device):
    messages = [bytes([n]) * n for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        digests = pool.map(lambda message: device.call("sha256", msg=message)["out"], messages)
    assert list(digests) == [hashlib.sha256(message).digest() for message in messages]


@pytest.mark.parametrize("repeats", [1, 2100], ids=["by the CPU", "by the harness"])
def test_buffers_are_wiped(tmp_path, repeats):
    key, message = hashlib.sha256(b"key").digest(), hashlib.sha512(b"message").digest()
    dump = tmp_path / "memory"
    with closing(Simulator("--dump", str(dump))) as simulator:
        device = Device(simulator)
        tag = device.call("hmac_sha256", key=key, msg=message)["out"]
        ciphertext = device.call("aes_ctr", key=key, iv=bytes(16), msg=message * repeats)["out"]
    memory = dump.read_bytes()
    assert b"damaged_frame" in memory
    secrets = key + message + tag + ciphertext[-64:]
    assert not [start for start in range(0, len(secrets), 8) if secrets[start:][:8] in memory]


@pytest.mark.parametrize("options", [[], ["--serial"]], ids=["bypass", "uart"])
def test_stack_is_wiped(tmp_path, options):

    symbols = subprocess.check_output(["llvm-nm", FIRMWARE.with_suffix(".elf")], text=True)
    top = int(re.search(r"(\w+) . stack_top", symbols)[1], 16) - LOAD_ADDRESS
    dump = tmp_path / "memory"
    with closing(Simulator(*options, "--dump", str(dump))) as simulator:
        Device(simulator).call("hmac_sha256", key=b"key", msg=MESSAGE)
    stack = dump.read_bytes()[top - 64 * 1024 : top]
    assert 0 < len(stack.lstrip(b"\0")) <= 192  # the frames of the loop that awaits a request
