"""Writes each target's seeds, and runs libFuzzer on them."""

import hashlib
import os
import re
import shutil
import subprocess
import sys

from sim.fuzz import seeds
from sim.fuzz.seeds import FUZZER

FOLDER = FUZZER.parent
TARGETS = "frames", "keys", "ciphertexts", "files", "signatures"
OPTIONS = "-seed=1", "-timeout=60", "-entropic_scale_per_exec_time=1"


def write_seeds(folder, ops=""):
    """Starts each corpus afresh. Returns the operations of which no seed is accepted."""
    calls, refused = seeds.find_calls()
    for target in TARGETS:
        shutil.rmtree(folder / target, ignore_errors=True)
        (folder / target).mkdir()
    calls = [call for call in calls if re.search(ops, call.op)]
    for target, seed in (*seeds.firmware_seeds(calls), *seeds.host_seeds(calls)):
        (folder / target / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    return refused


def fuzz(folder, target, *options):
    """Returns the log. An input that fails is kept in `folder`."""
    program = [sys.executable, "-m", "sim.fuzz.files"] if target == "files" else [FUZZER]
    longest = f"-max_len={4096 if target == 'files' else 140_000}"
    command = [
        *program,
        *OPTIONS,
        longest,
        f"-artifact_prefix={folder}/",
        *options,
        folder / target,
    ]
    environment = os.environ | {"LLVM_PROFILE_FILE": f"{folder / target}.profraw"}
    log = folder / f"{target}.log"
    with log.open("w") as output:
        status = subprocess.call(command, stdout=output, stderr=output, env=environment)
    text = log.read_text(errors="replace")
    assert status == 0, f"{log} ends:\n{text[-8000:]}"
    return text
