"""The file commands: their refusals, their lists, and how they behave as processes."""

import base64
import os
import pty
import re
import resource
import shlex
import signal
import subprocess
import textwrap
import threading
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sealcore.errors import FileError
from sealcore.files import armour, storage
from sealcore.files.objects import Object
from sealcore.schema import MAX_MESSAGE
from sim.e2e.client import ROOT, SEALCORE
from sim.e2e.shell import MESSAGE, SAMPLES, snapshot

OPEN = "unsigncrypt -k bob.key --from alice.pub -o out"
SEND = "signcrypt -k alice.key -r bob.pub"
KEY = (SAMPLES / "v1" / "groupsc" / "bob.pub").read_text()


def load(name):
    return armour.decode(Path(name).read_bytes(), name)[0].data


# ---- Text ----


def wrapped(text, width):
    return "".join(textwrap.fill(line, width) + "\n" for line in text.splitlines())


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR, after a comment": lambda text: f"# from Bob\n{text}".replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "wrapped": lambda text: wrapped(text, 21),
    "one line": lambda text: text.replace("\n", " "),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "indented": lambda text: textwrap.indent(text, "\t\u00a0"),
    "no last newline": str.rstrip,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_pasted_text_reads_like_the_clean_one(form):
    assert armour.decode(SAVED_AS[form](KEY).encode(), "") == armour.decode(KEY.encode(), "")


def test_dashes_that_a_word_processor_changed_are_named():
    with pytest.raises(FileError, match=r"line 2 .* such as a long dash"):
        armour.decode(f"# Zoë\n{KEY}".replace("--", "\u2014").encode(), "")


def test_any_cut_is_called_a_truncation():
    for size in range(1, len(KEY.rstrip())):
        with pytest.raises(FileError, match="truncated"):
            armour.decode(KEY[:size].encode(), "")


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 2 * len(KEY)), st.integers(0, 70), st.binary(max_size=3))
def test_an_edit_never_changes_a_key_unnoticed(at, removed, inserted):
    text = 2 * KEY.encode()
    try:
        found = armour.decode(text[:at] + inserted + text[at + removed :], "")
    except FileError:
        return
    assert found == armour.decode(text, "")


# ---- Refusals ----


def newer(data):
    later = data[:3] + b"\2" + data[4:]
    text = base64.b64encode(later + zlib.crc32(later).to_bytes(4))
    return b"-----BEGIN SEALCORE NEW THING-----%b-----END SEALCORE NEW THING-----" % text


def test_files_that_do_not_fit_are_named(sh):
    sh.copy("zheng_ec")
    sh.copy("zheng_gt", "gt")
    key, sent = load("alice.pub"), load("message.sealed")
    files = {
        "newer": newer(key),
        "raw_newer": key[:3] + b"\2" + key[4:],
        "raw_cut": key[:-1],
        "raw_unknown": key[:4] + b"\xff" + key[5:],
        "utf16": KEY.encode("utf-16"),
        "empty": b"",
        "two": armour.encode(Object(key), Object(key)),
        "forged": armour.encode(Object(sent[:-1] + b"?")),
        "cut": Path("message.sealed").read_bytes()[:-60],
        "huge": bytes(MAX_MESSAGE + 1),
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    refusals = {
        "--from alice.key": "alice.key: is the wrong kind of file: zheng_ec secret key, not public",
        "--from gt/alice.pub": "is of the scheme zheng_gt, but bob.key is of zheng_ec",
        "--from bob.pub": "altered, forged, or not meant for this key",
        "--from newer": "newer: has format version 2, newer than",
        "--from raw_newer": "format version 2, newer than",
        "--from raw_cut": "raw_cut: is truncated",
        "--from raw_unknown": "unknown scheme",
        "--from utf16": "not saved as UTF-8",
        "--from empty": "empty: is empty",
        "--from two": "two: holds more than the one",
        "--from message": "message: line 1 cannot be read",
        "--from missing": "missing: No such file",
        "--from gt": "gt: Is a directory",
        "--revoked empty": "--revoked: does not apply to the scheme zheng_ec",
        "--save-signature sig": "--save-signature: does not apply",
        "-o alice.key": "alice.key: exists already",
        "-fo bob.key": "bob.key: is the key in use",
        "-o gt": "gt: is a folder",
        "-o nowhere/out": "its folder does not exist",
    }
    for change, words in refusals.items():
        sh.refuses(f"{OPEN} {change} message.sealed", words)
    sh.refuses(f"{OPEN} forged", "(rejected)")
    sh.refuses(f"{OPEN} cut", "cut: is truncated")
    sh.refuses("unsigncrypt -k bob.key message.sealed", "--from: is needed")
    sh.refuses(f"{SEND} huge", "huge: is over the limit of 8 MiB")
    sh.refuses(f"{SEND} -r alice.pub message", "zheng_ec takes at most 1")
    sh.refuses("sign -k alice.key message", "no `sign`, only: keygen, signcrypt, unsigncrypt")
    sh.refuses("keygen -s clsc new", "no `keygen`, only: setup, request")
    sh.refuses("keygen -s groupsc new", "--authority: is needed")
    Path("alice.key").unlink()
    sh.refuses("keygen alice", "alice.pub: exists already")
    sh.opens(f"{OPEN} message.sealed")


def test_authorities_and_identities(sh, capfd):
    sh.copy("clsc")
    sh("setup -s clsc --curve bn254 other")
    sh.refuses(f"{SEND} -a other.pub message", "alice.key: belongs to another authority")
    sh.refuses(
        "issue -k other.key --id alice -o x alice.request", "alice.request: belongs to another"
    )
    sh.refuses("issue -k boss.key --id bob -o x alice.request", "asks for 'alice'")
    sh.opens(f"{OPEN} message.sealed")
    assert "From 'alice' (alice.pub)" in capfd.readouterr().err
    sh("inspect boss.pub bob.pub bob.key")
    shown = capfd.readouterr().out
    assert re.search(r"fingerprint: (\w{64})\n.*'bob'\n  authority: +\1", shown, re.DOTALL)
    assert load("bob.key")[8:16].hex() not in shown


def test_an_identity_is_enough_to_verify(sh):
    sh.copy("blmq")
    sh("verify -a boss.pub --id alice -x message.sig message")
    sh.refuses("verify -a boss.pub --id Alice -x message.sig message", "(rejected)")
    sh.refuses("verify --id alice -x message.sig message", "--authority: is needed")


def test_a_broadcast_gives_its_sender_and_a_signature(sh):
    sh.copy("kummer_seg")
    Path("both").write_text(Path("alice.pub").read_text() + Path("bob.pub").read_text())
    sh("signcrypt -k alice.key -r both --raw -o sent message")
    assert Path("sent").stat().st_size == len(MESSAGE) + 158 + 2 * 66
    sh.refuses("unsigncrypt -k bob.key sent --save-sender x -o ./x", "is named for two outputs")
    sh.opens("unsigncrypt -k bob.key sent --save-sender who --save-signature sig")
    assert load("who") == load("alice.pub")
    sh("verify --from who -x sig message")


# ---- A group's lists ----


def test_revocation(sh):
    sh.copy("groupsc")
    opening = "unsigncrypt -k bob.key message.sealed --revoked"
    Path("old").write_text(Path("boss.revoked").read_text())
    sh.refuses("revoke -k boss.key alice nobody", "has no member 'nobody'")
    sh.refuses("enrol -k boss.key --id alice twin", "has a member 'alice' already")
    sh.refuses("signcrypt -k bob.key -r bob.pub message", "secret key, not member key")
    sh("revoke -k boss.key alice")
    text = Path("boss.revoked").read_text()
    lines = text.splitlines(keepends=True)
    sh("setup -s groupsc --curve bn254 other")
    lists = {
        SAVED_AS["CRLF"]("\ufeff" + wrapped(text, 40)): "(revoked)",
        Path("old").read_text() + text: "(revoked)",
        text + "alice\n": f"line {len(lines) + 1} cannot be read",
        "".join([*lines[:2], "?", *lines[2:]]): "line 3 cannot be read",
        "".join(lines[:3] + lines[4:]): "checksum fails",
        "".join([*lines[:3], "#", *lines[3:]]): "checksum fails",
        "".join(lines[:-1]): "is truncated",
        "": "is empty",
        Path("other.revoked").read_text(): "belongs to another authority",
    }
    for content, words in lists.items():
        Path("list").write_bytes(content.encode())
        sh.refuses(f"{opening} list", words)
    sh.refuses(f"{opening} boss.revoked --revoked old", "(revoked)")
    sh.opens(f"{opening} old")


# ---- Writing ----


def test_a_name_taken_during_the_work_is_kept(sh):
    first, second = storage.Target("first"), storage.Target("second")
    Path("second").write_bytes(b"theirs")
    before = snapshot()
    with pytest.raises(FileError, match="second: exists already"):
        storage.write({first: b"mine", second: b"mine"})
    assert snapshot() == before


def test_two_commands_that_replace_a_pair_leave_a_pair(sh, monkeypatch):
    def write_pair(content):
        storage.write({storage.Target(name, may_replace=True): content for name in ("key", "pub")})

    def let_the_other_in(draft, path):
        if path.name == "pub" and other.ident is None:
            other.start()
            other.join(0.5)  # it cannot end before this one, and it has the time to try
        draft.rename(path)

    other = threading.Thread(target=write_pair, args=[b"second"])
    monkeypatch.setattr(Path, "replace", let_the_other_in)
    write_pair(b"first")
    other.join()
    assert Path("key").read_bytes() == Path("pub").read_bytes() == b"second"


def test_an_interrupt_waits_until_all_files_are_whole(sh, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        storage.write({storage.Target("a"): b"1", storage.Target("b"): b"2"})
    assert snapshot() == {Path("message"): MESSAGE, Path("a"): b"1", Path("b"): b"2"}


def test_a_replaced_secret_is_private_again(sh):
    sh.copy("zheng_ec")
    Path("alice.key").chmod(0o644)
    old = load("alice.pub")
    sh("keygen -s Zheng-EC --force alice.key")
    assert load("alice.pub") != old
    assert Path("alice.key").stat().st_mode & 0o777 == 0o600


# ---- As processes ----


def run(line, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([SEALCORE, *shlex.split(line)], **options)


def test_pipes_and_exit_codes(sh):
    sh.copy("zheng_ec")
    content = bytes(range(256)) * 9
    sent = run(SEND, input=content).stdout
    opened = run(f"{OPEN} -o -", input=sent)
    assert (opened.returncode, opened.stdout, opened.stderr) == (0, content, b"From alice.pub\n")
    twice = run("signcrypt -k - -r bob.pub", input=Path("alice.key").read_bytes())
    assert (twice.returncode, twice.stdout) == (1, b"")
    assert twice.stderr == b"sealcore: standard input: can stand for only one file\n"
    assert run("signcrypt").returncode == 2


def test_a_full_disk_leaves_the_old_files(sh):
    sh.copy("groupsc")
    before = snapshot()
    done = run(
        "revoke -k boss.key alice",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, done.stderr) == (1, b"sealcore: boss.revoked: File too large\n")
    assert snapshot() == before
    sh.refuses(f"{SEND} -o /dev/full message", "No space left")


def test_a_terminal_gets_a_bar(sh):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [SEALCORE, "setup", "-s", "certfree", "boss"], stderr=terminal
    ) as process:
        os.close(terminal)
        shown = os.read(screen, 100)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"setup [ ======" in shown


@pytest.mark.full
def test_the_manuals_examples(tmp_path):
    examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "files.md").read_text(), re.DOTALL)
    for number, example in enumerate(examples):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "report.pdf").write_bytes(MESSAGE)
        script = f'PATH="{SEALCORE.parent}:$PATH"\n{example}'
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True)
        assert (folder / "copy.pdf").read_bytes() == MESSAGE
