"""The limits that docs/commands.md states, and the refusals past them."""

import json
import re
import resource
import subprocess
from pathlib import Path

import pytest

from sealcore import batch
from sealcore.errors import CommandError, FileError
from sealcore.files import armour, lists
from sealcore.files.objects import Kind
from sealcore.files.session import MAX_FILE
from sealcore.request import Request, find_argument
from sealcore.schema import MAX_MESSAGE, MAX_REQUEST, MIB, Bytes, BytesList
from sealcore.table import COMMANDS
from sim.e2e.client import ROOT, SEALCORE, Batch, simulator_of
from sim.e2e.shell import SAMPLES, snapshot

MAX_MEMORY = 256_000_000
PAIR_SIZE = 192


def most(op, name):
    argument = find_argument(COMMANDS[op], name)
    return (argument.counts if isinstance(argument, BytesList) else argument.sizes)[-1]


def modulus_bits():
    header = (ROOT / "sw" / "driver" / "sealcore.h").read_text()
    return 8 * int(re.search(r"SC_MAX_MODULUS_SIZE (\d+)", header)[1])


RECEIVERS, IDS = most("groupsc.signcrypt", "to"), most("groupsc.unsigncrypt", "revoked")
PAIRS = most("bn254.pairing", "pairs") // PAIR_SIZE


def test_the_manual_states_the_limits_of_the_code():
    limits = {
        "A message": f"{MAX_MESSAGE // MIB} MiB",
        "Receivers in `groupsc`": f"{RECEIVERS:,}",
        "Receivers in `seg` and `kummer_seg`": f"{most('seg.signcrypt', 'to'):,}",
        "Holders in `joint_seg`": f"{most('joint_seg.signcrypt', 'to'):,}",
        "Receivers in any other scheme": f"{most('zheng_ec.signcrypt', 'to'):,}",
        "Members of a group, and revoked ones": f"{IDS:,}",
        "Pairs in a product": f"{PAIRS:,}",
        "A modulus": f"{modulus_bits():,} bits",
        "An identity": f"{most('blmq.extract', 'id'):,} bytes",
        "All arguments of one operation": f"{MAX_REQUEST // MIB} MiB",
        "A line of `batch`": f"{batch.MAX_LINE // MIB} MiB",
        "JSON values in a line": f"{batch.MAX_JSON_VALUES:,}",
        "Opening brackets in a line": f"{batch.MAX_BRACKETS:,}",
        "A file other than a message": f"{MAX_FILE // MIB} MiB",
        "Lines in such a file": f"{armour.MAX_LINES:,}",
        "Blocks in such a file": f"{armour.MAX_BLOCKS:,}",
        "A list of members, with their names": f"{lists.MAX_LIST // MIB} MiB",
    }
    section = (ROOT / "docs" / "commands.md").read_text().split("## Limits\n")[1].split("\n#")[0]
    assert dict(re.findall(r"^\| (.+?) \| (\d.*?) \|", section, re.MULTILINE)) == limits


def test_every_argument_of_every_command_is_refused_just_past_its_limit():
    zeros = {}  # most of the large ones have the same size

    def value(argument, length=None):
        if isinstance(argument, BytesList):
            return [bytes(argument.sizes[0])] * (length or argument.counts[0])
        if isinstance(argument, Bytes):
            size = length or argument.sizes[0]
            return zeros.get(size) or zeros.setdefault(size, bytes(size))
        return argument.options[0] if argument.optional else argument.values[0]

    for op, command in COMMANDS.items():
        least = {argument.name: value(argument) for argument in command.arguments}
        for argument in command.arguments:
            if isinstance(argument, Bytes | BytesList):
                limit = most(op, argument.name)
                with pytest.raises(CommandError, match=rf"^{argument.name}: must be .*{limit:,} "):
                    Request(op, least | {argument.name: value(argument, limit + 1)})


# ---- batch ----


def line(**fields):
    return [json.dumps(fields, default=bytes.hex).encode()]


def message_of(text):
    return [b'{"op": "sha1", "msg": "', *text, b'"}']


GROUP = {"authority": "", "sk": "", "msg": ""}
# Each line in parts, made only when it is needed; then its error, and words of its message.
PAST_A_LIMIT = {
    "message": (lambda: message_of([b"00" * (MAX_MESSAGE + 1)]), "bad_length", f"{MAX_MESSAGE:,}"),
    "receivers": (
        lambda: line(op="groupsc.signcrypt", **GROUP, to=[bytes(72)] * (RECEIVERS + 1)),
        "bad_length",
        f"to: must be 1 to {RECEIVERS:,} items",
    ),
    "revoked": (
        lambda: line(op="groupsc.unsigncrypt", **GROUP, revoked=[bytes(32)] * (IDS + 1)),
        "bad_length",
        f"revoked: must be at most {IDS:,} items",
    ),
    "pairs": (
        lambda: line(op="bn254.pairing", pairs=bytes(PAIR_SIZE * (PAIRS + 1))),
        "bad_length",
        f"at most {PAIR_SIZE * PAIRS:,} bytes",
    ),
    "modulus": (
        lambda: line(op="modexp", base="", exponent="", modulus=b"\1" * (modulus_bits() // 8 + 1)),
        "large_modulus",
        f"{modulus_bits()} bits",
    ),
    "all arguments": (
        lambda: line(op="hmac_sha256", key=bytes(2 * MIB), msg=bytes(MAX_MESSAGE)),
        "too_large",
        "in all",
    ),
    "256 MiB": (lambda: message_of([b"0" * MIB] * 256), "too_large", f"{batch.MAX_LINE:,} bytes"),
    "deep lists": (lambda: [b"[" * 100_000, b"]" * 100_000], "bad_json", "nested"),
    "deep objects": (lambda: [b'{"a":' * 100_000, b"0", b"}" * 100_000], "bad_json", "nested"),
    "ten million values": (lambda: [b'{"a":[', b"0," * 10**7, b"0]}"], "too_large", "JSON values"),
    "a long number": (
        lambda: [b'{"op":"random","len":', b"9" * 20 * MIB, b"}"],
        "bad_argument",
        "",
    ),
    "four bytes a character": (
        lambda: message_of([rb"0x\ud83d\ude00", b"0" * 20 * MIB]),
        "bad_hex",
        "msg:",
    ),
}


def peak_memory(pid):
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


@pytest.fixture(scope="module")
def own_batch():
    with Batch() as process:
        yield process


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_line_past_a_limit(own_batch, case):
    parts, error, words = PAST_A_LIMIT[case]
    own_batch.stdin.writelines(parts())
    answer = own_batch.ask_line(b"")
    assert answer["error"] == error and words in answer["message"]
    assert own_batch.ask(op="info")["ok"]
    assert peak_memory(own_batch.pid) + peak_memory(simulator_of(own_batch)) < MAX_MEMORY


def test_a_line_without_end_is_answered():
    class Endless:
        reads = 0

        def readline(self, size):
            self.reads += 1
            assert self.reads == 1
            return bytes(size)

    assert batch.answer(None, next(batch.read_lines(Endless())))["error"] == "too_large"


# ---- Files ----


def sample(name):
    return (SAMPLES / "v1" / "groupsc" / name).read_bytes()


def group():
    return armour.decode(sample("boss.pub"), "")[0]


def ids(count):
    return [number.to_bytes(32) for number in range(count)]


SEND = "signcrypt -k alice.key -o out"
OPEN = "unsigncrypt -k bob.key -o out message.sealed --revoked big"
FILES_PAST_A_LIMIT = {
    "message": (lambda: b"", f"{SEND} -r bob.pub /dev/zero", "over the limit of 8 MiB"),
    "key": (lambda: b"", f"{SEND} -r /dev/zero message", "over the limit of 16 MiB"),
    "receivers": (
        lambda: sample("bob.pub") * (RECEIVERS + 1),
        f"{SEND} -r big message",
        f"takes at most {RECEIVERS:,}",
    ),
    "blocks": (lambda: sample("bob.pub") * 70_000, f"{SEND} -r big message", "blocks"),
    "revoked": (lambda: lists.encode_revoked(group(), ids(IDS + 1)), OPEN, f"{IDS:,} entries"),
    "empty entries": (
        lambda: group().sibling(Kind.REVOCATION_LIST, bytes(MAX_FILE - 8)).data,
        OPEN,
        f"{IDS:,} entries",
    ),
    "lines": (lambda: b"ab\n" * (MAX_FILE // 3), OPEN, "lines"),
    "words": (lambda: b"ab " * (MAX_FILE // 3), OPEN, "line 1 cannot be read"),
}


@pytest.mark.parametrize("case", FILES_PAST_A_LIMIT)
def test_file_past_a_limit(sh, case):
    content, command, words = FILES_PAST_A_LIMIT[case]
    sh.copy("groupsc")
    Path("big").write_bytes(content())
    before = snapshot()
    done = subprocess.run(
        [SEALCORE, *command.split()],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY)),
    )
    assert (done.returncode, done.stderr.count("\n"), snapshot()) == (1, 1, before)
    assert words in done.stderr


def test_the_fullest_list_that_is_written_can_be_read():
    members = {bytes(139 - 32) + id_: id_ for id_ in ids(IDS)}
    with pytest.raises(FileError, match="the member list: is full"):
        lists.encode_members(group(), members)
    members = {name[4:]: id_ for name, id_ in members.items()}
    text = lists.encode_members(group(), members).replace(b"\n", b"\r\n")
    assert len(text) <= MAX_FILE
    assert lists.decode(*armour.decode(text, ""))[1] == ids(IDS)
