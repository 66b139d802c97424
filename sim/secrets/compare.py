"""Whatever differs between twins depends on their secrets, in whichever form it holds them."""

import re
from collections import Counter

import numpy as np

from sealcore.boot import LOAD_ADDRESS
from sim.secrets.recipes import matches
from sim.secrets.twin import IDLE, RETURNED

COPROCESSOR = "Sealcore."
REGISTERS = "VexRiscv.RegFilePlugin_regFile"
STACK_POINTER = 2
DATA_CACHE = "VexRiscv.dataCache_1.ways_0_data_symbol0"
DATA_TAGS = "VexRiscv.dataCache_1.ways_0_tags"  # one for each 8 words, and odd if they are valid

# These may leave words of their own operands and results in the CPU's registers, until `sc_wipe`.
LEAVE_OPERANDS = (
    "sha1 sha256 x25519 *.scalar_* *mul* *pow* *add *negate *.ladder *.pairing* fourq.*"
)
# Verilator's own copies, single bytes of words that are checked whole, and the UART's buffers.
UNCHECKED = r"^__V|symbol_read|^serial_|^uart_|^storage|bank_bus_dat_r"
# The last line from the DRAM. No program can read it, nor the data cache's invalid lines.
UNTIL_ZEROIZE = r"^cache\.queues_beats|^dram_rdata"


def faults(a, b):
    """In words. Twins that differ in time go out of step, so that fault hides the later ones."""
    checksums = _windows([a.line.checksums], [b.line.checksums])
    public = _windows(a.public, b.public) | checksums
    found, turn = [], 0
    for x, y in zip(a.snapshots, b.snapshots, strict=False):
        ours, theirs = (twin.calls[min(turn, len(twin.calls) - 1)] for twin in (a, b))
        if x.digest != y.digest or ours.outcome != theirs.outcome:
            outcomes = f"{ours.outcome} or {theirs.outcome}"
            return [*found, f"{ours.op}: {first_difference(a, b)}, and gives {outcomes}"]
        if x.place in RETURNED:
            left = left_by_calls(x, y, public, matches(ours.op, LEAVE_OPERANDS))
        else:
            left = left_by_server(
                x, y, checksums, ours.op == "zeroize", a.secrets.keys != b.secrets.keys
            )
        found += [f"{ours.op}: {words} words in {place}" for place, words in left.items()]
        turn += x.place == IDLE
    return list(dict.fromkeys(found))


def first_difference(a, b):
    ours, theirs = a.steps(), b.steps()
    size = min(len(ours), len(theirs))
    for at in np.flatnonzero(ours[:size] != theirs[:size])[:1]:
        last = ours["instruction"][:at][ours["instruction"][:at] != 0][-1]
        steps = ("cycle {}: {:#x} on {:#x}".format(*each[at]) for each in (ours, theirs))
        return f"after {a.program.source_of(last)} comes {' or '.join(steps)}"
    return "the traces agree"


def _windows(ours, theirs):
    """How any four bytes in a row differ. A value may be held with zeros to either side."""
    found = set()
    for x, y in set(zip(ours, theirs, strict=False)):
        if len(x) == len(y):
            difference = np.pad(np.frombuffer(x, "u1") ^ np.frombuffer(y, "u1"), 3)
            windows = np.lib.stride_tricks.sliding_window_view(difference, 4).copy()
            found.update(windows.view("u4").ravel().tolist())
    return found


def _unexplained(ours, theirs, allowed):
    """The indexes at which they differ in any other way."""
    size = max(len(ours), len(theirs))
    difference = np.pad(ours, (0, size - len(ours))) ^ np.pad(theirs, (0, size - len(theirs)))
    return [at for at in np.flatnonzero(difference).tolist() if int(difference[at]) not in allowed]


def left_by_calls(x, y, public, leaves_operands):
    """What a program that calls the driver would find below its stack, and in its registers."""
    stack = x.program.symbols["stack_bottom"], int(x.signal(REGISTERS)[STACK_POINTER])
    on_stack = _unexplained(x.words(*stack), y.words(*stack), public)
    in_registers = _unexplained(x.signal(REGISTERS), y.signal(REGISTERS), public)
    counts = {"the stack": on_stack, "the CPU's registers": [] if leaves_operands else in_registers}
    return {place: len(words) for place, words in counts.items() if words}


def left_in_coprocessor(x, y):
    return Counter(name for name in x.signals_unlike(y) if name.startswith(COPROCESSOR))


def left_by_server(x, y, checksums, is_zeroized, keys_differ):
    """Anywhere in the SoC. Its caches and buses may hold copies of what the firmware keeps."""
    kept = {"sc_drbg", "cache"} if keys_differ and not is_zeroized else {"sc_drbg"}
    left, allowed = left_in_coprocessor(x, y), set(checksums)
    for at in _unexplained(x.memory, y.memory, checksums):
        if (name := x.program.symbol_at(LOAD_ADDRESS + 4 * at)) in kept:
            allowed.add(int(x.memory[at] ^ y.memory[at]))
        else:
            left[name] += 1
    for name in x.signals_unlike(y) - left.keys():
        if re.search(UNCHECKED, name) or (re.search(UNTIL_ZEROIZE, name) and not is_zeroized):
            continue
        ours, theirs = x.signal(name), y.signal(name)
        if name == DATA_CACHE and not is_zeroized:
            ours, theirs = (
                words * np.repeat(x.signal(DATA_TAGS) & 1, 8) for words in (ours, theirs)
            )
        shifts = range(33 if ours.itemsize == 8 else 1)  # a queue packs a word among other fields
        left[name] = len(
            _unexplained(ours, theirs, {word << n for word in allowed for n in shifts})
        )
    return +left
