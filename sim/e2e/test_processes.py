"""Whichever process is stopped, the other does not stay behind."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from sealcore.schema import MAX_MESSAGE
from sim.e2e.client import SEALCORE, Batch

DEADLINE_S = 60  # only so that a failure does not hang


@pytest.fixture
def started():
    """A `batch` that has answered once, and its simulator's process id."""
    with Batch(stderr=subprocess.PIPE) as batch:
        assert batch.ask(op="info")["ok"]
        yield batch, int(Path(f"/proc/{batch.pid}/task/{batch.pid}/children").read_text())


def test_killed_simulator(started):
    batch, simulator = started
    os.kill(simulator, signal.SIGKILL)
    out, err = batch.communicate(b'{"op": "info"}\n', DEADLINE_S)
    assert (batch.returncode, out, err) == (1, b"", b"sealcore: the simulator stopped (Killed)\n")


@pytest.mark.parametrize(
    ("stop", "words"), [(signal.SIGINT, b"sealcore: interrupted\n"), (signal.SIGKILL, b"")]
)
def test_host_stopped_in_a_long_call(started, stop, words):
    batch, simulator = started
    key, iv, message = (b"00" * size for size in (24, 8, MAX_MESSAGE))
    batch.send(b'{"op":"tdes_cbc_encrypt","key":"%b","iv":"%b","msg":"%b"}' % (key, iv, message))
    while Path(f"/proc/{simulator}/stat").read_text().split()[2] != "R":
        time.sleep(0.05)
    batch.send_signal(stop)
    # The simulator shares this pipe, so it closes only when both have ended.
    assert batch.communicate(timeout=DEADLINE_S) == (b"", words)


def test_reader_that_leaves_early(started):
    batch, _ = started
    batch.stdout.close()
    batch.send(b'{"op": "info"}')
    assert batch.stderr.read() == b""
    assert batch.wait() == 128 + signal.SIGPIPE


@pytest.mark.parametrize(("closing", "stream"), [("<&-", "input"), (">&-", "output")])
def test_closed_stream(closing, stream):
    result = subprocess.run(["sh", "-c", f'"$0" batch {closing}', SEALCORE], capture_output=True)
    assert result.stderr.decode() == f"sealcore: standard {stream} is closed\n"
