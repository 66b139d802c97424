"""The command table: the one source of the host's checks, the firmware's dispatch and the manual.

Each module here lists a family's `COMMANDS`. Its handlers are in sw/firmware/commands/.
"""

import zlib
from importlib import import_module
from pkgutil import iter_modules

from sealcore.schema import Command

COMMANDS: dict[str, Command] = {
    command.name: command
    for family in iter_modules(__path__)
    for command in import_module(f"{__name__}.{family.name}").COMMANDS
}

TABLE_ID = zlib.crc32(repr(COMMANDS).encode())
