"""Run cryptography on the Sealcore co-processor, in a simulated RISC-V SoC or on a board."""

import argparse
import os
import signal
import sys
from types import ModuleType

from sealcore import batch, demo, manual
from sealcore.device import connected_device, simulated_device
from sealcore.errors import CommandError, LinkError
from sealcore.port import DEFAULT_TIMEOUT
from sealcore.table import COMMANDS

MAX_TIMEOUT = 86_400


def seconds(text: str) -> float:
    if not 0 < float(text) <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"must be above 0 and at most {MAX_TIMEOUT:,}")
    return float(text)


def add_port_options(parser: argparse.ArgumentParser) -> None:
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


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sealcore", description=__doc__)
    add_port_options(parser)
    subparsers = parser.add_subparsers(title="commands", dest="command")

    def add_command(name: str, module: ModuleType) -> argparse.ArgumentParser:
        return subparsers.add_parser(
            name,
            help=(module.__doc__ or "").partition("\n")[0],
            description=module.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def add_device_command(name: str, module: ModuleType) -> argparse.ArgumentParser:
        command = add_command(name, module)
        command.set_defaults(run=module.run)
        add_port_options(command)
        command.add_argument(
            "--seed",
            metavar="TEXT",
            help="for tests only: make every key and nonce predictable from TEXT (up to 48 bytes)",
        )
        command.add_argument(
            "--serial",
            action="store_true",
            help="send every byte through the simulated UART, as on a board (slow)",
        )
        return command

    add_device_command("batch", batch)
    demo.add_arguments(add_device_command("demo", demo))
    add_command("ops", manual)
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = make_parser()
    arguments = parser.parse_args(
        namespace=argparse.Namespace(port=None, timeout=DEFAULT_TIMEOUT, seed=None)
    )
    if arguments.command is None and arguments.port is None:
        parser.error("name a command, or a --port to boot")
    if arguments.seed is not None and arguments.port is not None:
        parser.error("--seed is for the simulation: a board takes its seed from its noise source")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    if arguments.command == "ops":
        print(manual.describe(COMMANDS.values()), flush=True)
        return 0
    with (
        simulated_device(arguments.seed, arguments.serial)
        if arguments.port is None
        else connected_device(arguments.port, arguments.timeout)
    ) as device:
        if arguments.command is not None:
            return int(arguments.run(device, arguments))
        print(f"{arguments.port} is ready, with its engine at {device.engine_mhz} MHz", flush=True)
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
    except (CommandError, LinkError) as fault:
        sys.exit(f"sealcore: {fault}")


if __name__ == "__main__":
    sys.exit(main())
