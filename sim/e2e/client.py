"""Drives the product as a user would: `sealcore batch` and `make run`."""

import json
import struct
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sealcore.device import REPLY_HEAD
from sealcore.table import COMMANDS

ROOT = Path(__file__).parents[2]
SEALCORE = ROOT / "build" / "bin" / "sealcore"


def info_reply(*numbers):
    """The body of a board's reply to `info`. The outputs that are not given are 1."""
    padded = *numbers, *[1] * (len(COMMANDS["info"].outputs) - len(numbers))
    return bytes(REPLY_HEAD.size) + b"".join(struct.pack("<II", 4, number) for number in padded)


class Batch(subprocess.Popen):
    def __init__(self, *options, **popen_options):
        command = [SEALCORE, "batch", *options]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **popen_options)

    def send(self, line: bytes):
        self.stdin.write(line + b"\n")
        self.stdin.flush()

    def ask_line(self, line: bytes) -> dict:
        self.send(line)
        return json.loads(self.stdout.readline())

    def ask(self, **fields) -> dict:
        """Writes `bytes` as hex."""
        return self.ask_line(json.dumps(fields, default=bytes.hex).encode())

    def out(self, **fields) -> bytes:
        answer = self.ask(**fields)
        assert answer["ok"], answer
        return bytes.fromhex(answer["out"])

    def warm_answers(self, requests: list[dict]) -> list[dict]:
        """The caches take a few calls to settle, whatever the data."""
        answers = [self.ask(**requests[0]) for _ in range(3)]
        while len(answers) < 8 and answers[-1].get("cycles") != answers[-2].get("cycles"):
            answers.append(self.ask(**requests[0]))
        return answers[-1:] + [self.ask(**fields) for fields in requests[1:]]

    def refuses(self, error: str, culprit: str = "", **fields):
        """Checks that the answer gives this error, blames that argument and has no output."""
        answer = self.ask(**fields)
        assert (answer["ok"], answer.get("error")) == (False, error), fields
        assert answer["message"].startswith(culprit), answer
        assert "out" not in answer


def simulator_of(process: subprocess.Popen) -> int:
    """Its process id, once it has started."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while not (child := children.read_text()):
        time.sleep(0.02)
    return int(child)


def run_program(source: str, *variables: str) -> subprocess.CompletedProcess:
    with TemporaryDirectory() as folder:
        program = Path(folder) / "a program.c"
        program.write_text(source)
        command = ["make", "--no-print-directory", "run", f"PROGRAM={program}", *variables]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
