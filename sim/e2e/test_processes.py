"""Whichever process is stopped, no other stays behind, and no file. Two may run at once."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from sealcore.schema import MAX_MESSAGE
from sim.e2e.client import SEALCORE, Batch, simulator_of
from sim.e2e.shell import snapshot

DEADLINE_S = 60  # only so that a failure does not hang


def await_work(simulator):
    """Until it has had half a second of CPU, which is more than its start takes."""
    stat = Path(f"/proc/{simulator}/stat")
    while int(stat.read_text().split()[13]) < os.sysconf("SC_CLK_TCK") / 2:
        time.sleep(0.05)


@pytest.fixture
def started():
    """A `batch` that has answered once, and its simulator's process id."""
    with Batch(stderr=subprocess.PIPE) as batch:
        assert batch.ask(op="info")["ok"]
        yield batch, simulator_of(batch)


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
    await_work(simulator)
    batch.send_signal(stop)
    # The simulator shares this pipe, so it closes only when both have ended.
    assert batch.communicate(timeout=DEADLINE_S) == (b"", words)


STOPS = {
    "Ctrl-C": (lambda host, _: os.killpg(host, signal.SIGINT), 130, "sealcore: interrupted\n"),
    "killed simulator": (
        lambda _, simulator: os.kill(simulator, signal.SIGKILL),
        1,
        "sealcore: the simulator stopped (Killed)\n",
    ),
    "terminated host": (lambda host, _: os.kill(host, signal.SIGTERM), -signal.SIGTERM, ""),
}


@pytest.mark.parametrize("case", STOPS)
def test_stopped_file_command_leaves_the_old_files(sh, case):
    stop, status, words = STOPS[case]
    Path("boss.key").write_text("the old key")
    before, command = snapshot(), (SEALCORE, "setup", "-fs", "certfree", "boss")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as host:
        await_work(simulator := simulator_of(host))
        stop(host.pid, simulator)
        assert host.communicate(timeout=DEADLINE_S) == (None, words)  # so both have ended
    assert (host.returncode, snapshot()) == (status, before)


def at_once(*lines):
    processes = [subprocess.Popen([SEALCORE, *line.split()]) for line in lines]
    return sorted(process.wait() for process in processes)


def test_updates_of_one_list_at_once_are_all_kept(sh, capfd):
    sh.copy("groupsc")
    assert at_once("enrol -k boss.key x", "enrol -k boss.key y") == [0, 0]
    assert at_once("revoke -k boss.key x", "revoke -k boss.key y") == [0, 0]
    sh("inspect boss.members boss.revoked")
    shown = capfd.readouterr().out
    assert set(re.findall(r"member: +'(\w+)'", shown)) == {"alice", "eve", "x", "y"}
    assert re.findall(r"entries: +(\d+)", shown) == ["4", "3"]


def test_of_two_keys_for_one_name_one_is_made_whole(sh):
    assert at_once(*["keygen -s zheng_ec alice"] * 2) == [0, 1]
    assert {path.name for path in snapshot()} == {"message", "alice.key", "alice.pub"}
    sh("signcrypt -k alice.key -r alice.pub -o sent message")
    sh.opens("unsigncrypt -k alice.key --from alice.pub sent")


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
