"""List the operations of `batch`, with their arguments, limits and answers, as Markdown."""

import argparse
from collections.abc import Iterable

from sealcore.schema import Argument, Command
from sealcore.table import COMMANDS


def run(_arguments: argparse.Namespace) -> int:
    print(describe(COMMANDS.values()), flush=True)
    return 0


def describe(commands: Iterable[Command]) -> str:
    return "\n\n".join(map(_section, commands))


def _section(command: Command) -> str:
    lines = [f"## {command.name}", "", command.about, ""]
    lines += map(_argument_line, command.arguments)
    lines += (f"- Answers `{output.name}`: {output.about}." for output in command.outputs)
    return "\n".join(lines).rstrip()


def _argument_line(argument: Argument) -> str:
    optional = " (optional)" if argument.optional else ""
    return f"- `{argument.name}`{optional}: {argument.about}; {argument.shape}."
