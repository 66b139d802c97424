"""Signcrypt a file as a member of a group, open it, trace its sender and revoke that member.

Every step runs in the firmware, and is checked against the mcl library.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from sealcore.device import Device
from sealcore.report import Report
from sealcore.schema import MAX_MESSAGE, MIB
from sealcore.simulator import CHECKOUT


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


def read_file(name: str) -> File:
    try:
        with Path(name).open("rb") as file:
            content = file.read(MAX_MESSAGE + 1)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {name!r}: {error.strerror}") from None
    if len(content) > MAX_MESSAGE:
        raise argparse.ArgumentTypeError(f"{name!r} is over the limit of {MAX_MESSAGE // MIB} MiB")
    return File(name, content)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        default=str(CHECKOUT / "README.md"),
        type=read_file,
        help=f"any file of up to {MAX_MESSAGE // MIB} MiB; by default, Sealcore's README",
    )


def run(device: Device, arguments: argparse.Namespace) -> int:
    from sealcore import demo_groupsc  # late, so that other commands start without the golden model

    file: File = arguments.file
    print(f"Group signcryption of {file.name!r} ({len(file.content):,} bytes) on mcl's BN254\n")
    report = Report(device, arguments.port)
    report.head()
    demo_groupsc.run(device, report, file.content)
    report.notes()
    print("\nSelf-check passed: mcl agrees on the keys, the messages, the trace and the refusal.")
    return 0
