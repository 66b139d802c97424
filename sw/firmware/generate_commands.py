"""Writes the firmware's side of the command table: generate_commands.py SEALCORE_H FOLDER."""

import re
import sys
from pathlib import Path

from sealcore.schema import MAX_REQUEST, Argument, BytesList, Choice, Command, Number
from sealcore.table import COMMANDS, TABLE_ID

BANNER = "/* Generated from sw/host/sealcore/table/. */"


def c_name(command: Command) -> str:
    return command.name.replace(".", "_")


def c_range(numbers: range) -> str:
    return f"(number_range){{{numbers[0]}, {numbers[-1]}, {numbers.step}}}"


def c_type_and_read(argument: Argument) -> tuple[str, str]:
    if isinstance(argument, Choice):
        return "uint32_t", f"read_number(reader, {c_range(range(len(argument.options)))})"
    if isinstance(argument, Number):
        return "uint32_t", f"read_number(reader, {c_range(argument.values)})"
    ranges = f"{c_range(argument.allowed_counts)}, {c_range(argument.sizes)}"
    if isinstance(argument, BytesList):
        return "span_list", f"read_list(reader, {ranges})"
    return "sc_span", f"read_bytes(reader, {ranges})"


def handler_name(command: Command) -> str:
    return command.handler.name if command.handler else c_name(command)


def declaration(name: str) -> str:
    """A handler's request and reply have the fields of all the commands that it serves."""
    served = [command for command in COMMANDS.values() if handler_name(command) == name]
    subjects = [f"const {c.handler.subject_type} *subject; " for c in served if c.handler]
    arguments = [f"{c_type_and_read(a)[0]} {a.name}; " for c in served for a in c.arguments]
    outputs = [f"sc_span {output.name}; " for c in served for output in c.outputs]
    return f"""
typedef struct {{ {"".join(dict.fromkeys(subjects + arguments))}}} {name}_request;
typedef struct {{ {"".join(dict.fromkeys(outputs))}}} {name}_reply;
sc_status serve_{name}({name}_reply *reply, const {name}_request *request);"""


def runner(command: Command) -> str:
    name = handler_name(command)
    subject = f".subject = &{command.handler.subject}" if command.handler else ""
    reads = "".join(f"\n    request.{a.name} = {c_type_and_read(a)[1]};" for a in command.arguments)
    outputs = ", ".join(f"reply.{output.name}" for output in command.outputs)
    return f"""
static bool run_{c_name(command)}(request_reader *reader) {{
    {name}_request request = {{{subject}}};{reads}
    if (!is_read_whole(reader)) return false;
    {name}_reply reply = {{}};
    const sc_status status = serve_{name}(&reply, &request);
    send_reply(status, (sc_span[]){{{outputs}}}, {len(command.outputs)});
    return true;
}}"""


def status_texts(driver_header: str) -> str:
    """A status's message is its comment in the public header."""
    (enumerators,) = re.findall(r"typedef enum \{([^}]*)\} sc_status;", driver_header)
    statuses = re.findall(r"^\s*SC_(\w+), *(?:/\* (.*) \*/)?", enumerators, re.MULTILINE)
    return "\n".join(
        f'    [SC_{name}] = "{name.lower()}: {message or name.lower().replace("_", " ")}",'
        for name, message in statuses
    )


def header() -> str:
    declarations = "\n".join(map(declaration, dict.fromkeys(map(handler_name, COMMANDS.values()))))
    return f"""{BANNER}
#pragma once
#include "handler.h"

#define COMMAND_TABLE_ID {TABLE_ID:#x}U
#define MAX_REQUEST_SIZE {MAX_REQUEST}U
{declarations}
"""


def source(driver_header: str) -> str:
    runners = "\n".join(map(runner, COMMANDS.values()))
    names = ", ".join(f"run_{c_name(command)}" for command in COMMANDS.values())
    return f"""{BANNER}
#include "commands.h"
#include "dispatch.h"
{runners}

bool dispatch(request_reader *reader) {{
    static bool (*const runners[])(request_reader *) = {{{names}}};
    return runners[read_number(reader, {c_range(range(len(COMMANDS)))})](reader);
}}

const char *const status_texts[] = {{
{status_texts(driver_header)}
}};
"""


if __name__ == "__main__":
    driver_header, folder = map(Path, sys.argv[1:])
    (folder / "commands.c").write_text(source(driver_header.read_text()))
    (folder / "commands.h").write_text(header())
