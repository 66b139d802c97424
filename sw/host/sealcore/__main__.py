"""Run cryptography on the Sealcore co-processor, in a simulated RISC-V SoC."""

import argparse
import os
import signal
import sys
from types import ModuleType

from sealcore import batch, demo, manual
from sealcore.device import simulated_device
from sealcore.errors import CommandError, LinkError
from sealcore.table import COMMANDS


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sealcore", description=__doc__)
    subparsers = parser.add_subparsers(title="commands", dest="command", required=True)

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


def run(arguments: argparse.Namespace) -> int:
    if arguments.command == "ops":
        print(manual.describe(COMMANDS.values()), flush=True)
        return 0
    with simulated_device(arguments.seed, arguments.serial) as device:
        return int(arguments.run(device, arguments))


def main() -> int:
    try:
        return run(make_parser().parse_args())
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
