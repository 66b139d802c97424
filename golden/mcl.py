"""The mcl library (npm's mcl-wasm) as a child process."""

import atexit
import json
import subprocess
import threading
from functools import cache
from pathlib import Path

GLUE = Path(__file__).with_suffix(".js")
_ONE_CALL_AT_A_TIME = threading.Lock()

Operand = tuple[str, str]
"""The name of an mcl type, and a value as its `setStr` reads it."""


class MclError(ValueError):
    """mcl refused an operand."""


@cache
def _server(curve: str) -> subprocess.Popen[str]:
    process = subprocess.Popen(
        ["node", GLUE, curve], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(process.communicate)
    return process


def call(curve: str, function: str, *operands: Operand) -> str | bool:
    """Runs one function of mcl, and returns a truth value or the result's `getStr`."""
    with _ONE_CALL_AT_A_TIME:
        server = _server(curve)
        assert server.stdin
        assert server.stdout
        print(json.dumps([function, *operands]), file=server.stdin, flush=True)
        line = server.stdout.readline()
    if not line:
        raise RuntimeError("mcl has stopped; `make` installs it")
    answer = json.loads(line)
    if "error" in answer:
        raise MclError(answer["error"])
    value: str | bool = answer["value"]
    return value
