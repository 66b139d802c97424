"""The simulated SoC as a board, behind a pseudo-terminal: python -m sim.soc.board."""

import os
import subprocess
import tty
from contextlib import contextmanager, suppress

from sealcore.simulator import BUILD, SIMULATOR


@contextmanager
def pseudo_terminal():
    """The board's end, and the name of the host's."""
    board_end, host_end = os.openpty()
    tty.setraw(host_end)  # which stays open, so that hosts may come and go
    try:
        yield board_end, os.ttyname(host_end)
    finally:
        os.close(board_end)
        os.close(host_end)


@contextmanager
def simulated_board(*arguments):
    """Starts in the BIOS, and gives its port's name. `arguments` are the simulator's."""
    command = SIMULATOR, "--bios", BUILD / "soc" / "bios.bin", *arguments
    with (
        pseudo_terminal() as (end, name),
        subprocess.Popen(command, stdin=end, stdout=end) as board,
    ):
        try:
            yield name
        finally:
            board.kill()


if __name__ == "__main__":
    with simulated_board() as name, suppress(KeyboardInterrupt):
        print(name, flush=True)
        os.wait()
