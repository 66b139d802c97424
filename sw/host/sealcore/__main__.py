"""Run cryptography on the Sealcore co-processor, in a simulated RISC-V SoC or on a board."""

import argparse
import inspect
import os
import signal
import sys
from contextlib import ExitStack

import sealcore
from sealcore import batch, bench, demo, doctor, files, generate, manual, profile, workspace
from sealcore.device import Device
from sealcore.errors import CommandError, FileError, LinkError
from sealcore.files.session import Session
from sealcore.port import DEFAULT_TIMEOUT
from sealcore.version import VERSION

MAX_TIMEOUT = 86_400
SELF_CHECKING = "demo", "bench", "profile"


def seconds(text: str) -> float:
    if not 0 < float(text) <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"must be above 0 and at most {MAX_TIMEOUT:,}")
    return float(text)


def add_port_options(parser: argparse._ActionsContainer) -> None:
    """They have no defaults, with which a command would replace those given before it."""
    parser.add_argument(
        "--port",
        metavar="DEVICE",
        default=argparse.SUPPRESS,
        help="use the board on this serial port; without a command, only boot it",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=argparse.SUPPRESS,
        help=f"how long that board may stay silent (default: {DEFAULT_TIMEOUT:g})",
    )


def add_device_options(group: argparse._ActionsContainer) -> None:
    add_port_options(group)
    group.add_argument(
        "--seed",
        metavar="TEXT",
        help="for tests only: make every key and nonce predictable from TEXT (up to 48 bytes)",
    )
    group.add_argument(
        "--serial",
        action="store_true",
        help="send every byte through the simulated UART, as on a board (slow)",
    )


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sealcore", description=__doc__)
    parser.add_argument("--version", action="version", version=f"sealcore {VERSION}")
    add_port_options(parser)
    subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def add_command(name: str, doc: str | None, **run: object) -> argparse.ArgumentParser:
        about = inspect.cleandoc(doc or "")
        command = subparsers.add_parser(
            name,
            help=about.partition("\n")[0],
            description=about,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(**run)
        return command

    def add_device_command(name: str, doc: str | None, **run: object) -> argparse.ArgumentParser:
        command = add_command(name, doc, **run)
        add_device_options(command.add_argument_group("the device"))
        return command

    for work in files.COMMANDS:
        files.add_arguments(add_device_command(work.__name__, work.__doc__, on_files=work), work)
    demo.add_arguments(add_device_command("demo", demo.__doc__, run=demo.run))
    add_device_command("batch", batch.__doc__, run=batch.run)
    bench.add_arguments(add_device_command("bench", bench.__doc__, connects=bench.run))
    profile.add_arguments(add_device_command("profile", profile.__doc__, connects=profile.run))
    generate.add_arguments(add_command("generate", generate.__doc__, alone=generate.run))
    add_command("ops", manual.__doc__, alone=manual.run)
    add_command("doctor", doctor.__doc__, alone=doctor.run)
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = make_parser()
    arguments = parser.parse_args(
        namespace=argparse.Namespace(port=None, timeout=DEFAULT_TIMEOUT, seed=None, serial=False)
    )
    if arguments.command is None and arguments.port is None:
        parser.error("name a command, or a --port to boot")
    if arguments.seed is not None and arguments.port is not None:
        parser.error("--seed is for the simulation: a board takes its seed from its noise source")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    if "alone" in arguments:
        return int(arguments.alone(arguments))
    if arguments.command in SELF_CHECKING:
        workspace.load_references()
    with ExitStack() as stack:

        def connect() -> Device:
            options = {name: getattr(arguments, name) for name in ("timeout", "seed", "serial")}
            return stack.enter_context(sealcore.connect(arguments.port, **options))

        if "on_files" in arguments:
            arguments.on_files(Session(arguments, connect))
        elif "connects" in arguments:
            arguments.connects(connect, arguments)
        elif arguments.command is not None:
            return int(arguments.run(connect(), arguments))
        else:
            clock = connect().engine_mhz
            print(f"{arguments.port} is ready, with its engine at {clock} MHz", flush=True)
        return 0


def main() -> int:
    try:
        if sys.stdout is None:
            raise OSError("standard output is closed")
        return run(parse_arguments())
    except KeyboardInterrupt:
        print("sealcore: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:  # the reader has left, as `head` does, so nothing can be flushed
        os._exit(128 + signal.SIGPIPE)
    except OSError as fault:
        sys.exit(f"sealcore: {f'{fault.filename}: {fault.strerror}' if fault.filename else fault}")
    except (CommandError, FileError, LinkError) as fault:
        sys.exit(f"sealcore: {fault}")


if __name__ == "__main__":
    sys.exit(main())
