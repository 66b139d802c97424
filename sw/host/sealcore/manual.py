"""List the operations of `batch`, with their arguments, limits and answers, as Markdown."""

from collections.abc import Iterable

from sealcore.schema import Argument, Command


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
