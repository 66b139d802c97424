#!/usr/bin/env python3
"""Verifies a proof from snarkjs on the simulated SoC, with the C program beside this script.

The exit status is 0 for a good proof, 1 for a refused one, and 2 if a file cannot be read.
"""

import argparse
import json
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
SIMULATOR, PROGRAM = "build/sim/simulator", "build/examples/groth16.bin"
ORDER_OF_FILES = "the order is key, public inputs, proof"
MAX_INPUTS = 10_000
MAX_FILE_SIZE = 8 << 20

T = TypeVar("T")


def number(value: object, limit: str) -> bytes:
    """Whether it is below its `limit` is for the verifier to find, if it fits 32 bytes."""
    text = str(value).strip().lower()
    parsed = int(text, 16 if text.startswith("0x") else 10)
    if parsed < 0:
        raise ValueError("a number is negative")
    if parsed >> 256:
        raise ValueError(f"a number is not below {limit}")
    return parsed.to_bytes(32, "big")


def coordinate(value: object) -> bytes:
    halves = value if isinstance(value, list) else [value]
    return b"".join(number(half, "p") for half in halves)


def point(value: list[object], size: int) -> bytes:
    """snarkjs writes x, y and z, where z is 1, or 0 for infinity."""
    if len(value) != 3 or {len(coordinate(part)) for part in value} != {size // 2}:
        raise ValueError("a point has the wrong number of coordinates")
    x, y, z = map(coordinate, value)
    if z not in (bytes(len(z)), coordinate(1).ljust(len(z), b"\0")):
        raise ValueError("a point's z is neither 1 nor 0")
    return x + y if any(z) else bytes(size)


def require_groth16(fields: Any) -> None:
    if not isinstance(fields, dict):
        raise ValueError(f"not a JSON object: {ORDER_OF_FILES}")
    protocol, curve = fields.get("protocol", "groth16"), fields.get("curve", "bn128")
    if (protocol, curve) != ("groth16", "bn128"):
        raise ValueError(f"made for {protocol} on {curve}, not for groth16 on bn128")


def key_of(fields: Any) -> list[bytes]:
    """alpha, beta, gamma and delta together, and then each point of IC."""
    require_groth16(fields)
    head = [point(fields["vk_alpha_1"], 64)]
    head += [point(fields[f"vk_{name}_2"], 128) for name in ("beta", "gamma", "delta")]
    if not 1 <= len(fields["IC"]) <= MAX_INPUTS + 1:
        raise ValueError(f"IC must have 1 to {MAX_INPUTS + 1:,} points")
    return [b"".join(head), *(point(each, 64) for each in fields["IC"])]


def proof_of(fields: Any) -> bytes:
    require_groth16(fields)
    return point(fields["pi_a"], 64) + point(fields["pi_b"], 128) + point(fields["pi_c"], 64)


def inputs_of(values: Any, count: int) -> bytes:
    if not isinstance(values, list):
        raise ValueError(f"not a JSON list: {ORDER_OF_FILES}")
    if len(values) != count:
        raise ValueError(f"the key takes {count} public inputs, not {len(values)}")
    return b"".join(number(value, "the order of the group") for value in values)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "verification_key.json", "public.json", "proof.json":
        parser.add_argument(name, type=Path)
    key_file, public_file, proof_file = vars(parser.parse_args()).values()

    def read(path: Path, convert: Callable[[Any], T]) -> T:
        try:
            with path.open("rb") as file:
                text = file.read(MAX_FILE_SIZE + 1)
            if len(text) > MAX_FILE_SIZE:
                raise ValueError(f"larger than {MAX_FILE_SIZE >> 20} MiB")
            return convert(json.loads(text))
        except KeyError as name:
            parser.exit(2, f"{path}: {name} is missing: {ORDER_OF_FILES}\n")
        except json.JSONDecodeError as fault:
            parser.exit(2, f"{path}: not JSON: {fault}\n")
        except OSError as fault:
            parser.exit(2, f"{path}: {fault.strerror}\n")
        except (ValueError, TypeError, RecursionError) as fault:
            parser.exit(2, f"{path}: {fault}\n")

    key = read(key_file, key_of)
    count = len(key) - 2
    inputs = read(public_file, lambda values: inputs_of(values, count))
    data = b"".join([count.to_bytes(4, "little"), *key, read(proof_file, proof_of), inputs])

    if subprocess.run(["make", SIMULATOR, PROGRAM, "--silent"], cwd=ROOT).returncode:
        return 2
    return subprocess.run([ROOT / SIMULATOR, ROOT / PROGRAM], input=data).returncode


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(main())
