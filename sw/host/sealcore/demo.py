"""Walk through a scheme on a file, with the time of each step.

By default, signcrypt it as a member of a group, open it, trace its sender and revoke that member.
Every step runs in the firmware, and is checked against a reference model.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from sealcore import files
from sealcore.device import Device
from sealcore.report import Report
from sealcore.schema import MAX_MESSAGE, MIB
from sealcore.workspace import ROOT

CURVE_TITLES = {"bn254": "mcl's BN254", "bls12_381": "BLS12-381"}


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
    files.add_argument(parser, "--scheme", default="groupsc")
    about = "of a pairing scheme (default: bn254, the papers' curve, which is not Ethereum's)"
    files.add_argument(parser, "--curve", default="bn254", help=about)
    parser.add_argument(
        "file",
        nargs="?",
        type=read_file,
        help=f"any file of up to {MAX_MESSAGE // MIB} MiB; by default, Sealcore's README",
    )


def run(device: Device, arguments: argparse.Namespace) -> int:
    # Late, so that other commands start without the golden models.
    from golden.schemes import PAIRING_SCHEMES
    from sealcore import demo_groupsc, demo_schemes

    file: File = arguments.file or read_file(str(ROOT / "README.md"))
    subject, scheme = f"{file.name!r} ({len(file.content):,} bytes)", arguments.scheme
    curve = arguments.curve if scheme in ("groupsc", *PAIRING_SCHEMES) else ""
    if curve:
        subject += f" on {CURVE_TITLES[curve]}"
    # No figures are published for BLS12-381.
    report = Report(device, arguments.port, "" if curve == "bls12_381" else scheme)
    if scheme == "groupsc":
        print(f"Group signcryption of {subject}\n")
        report.head()
        demo_groupsc.run(device, report, curve, file.content)
        verdict = "mcl agrees on the keys, the messages, the trace and the refusal"
    else:
        print(f"The scheme {scheme} with {subject}\n")
        report.head()
        demo_schemes.Walk(device, report, scheme, curve).run(file.content)
        verdict = "the reference model agrees on the keys, the messages and each refusal"
    report.notes()
    print(f"\nSelf-check passed: {verdict}.")
    return 0
