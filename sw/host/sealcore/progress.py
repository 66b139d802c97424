"""Shows on standard error that a long step is still running."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

CLEAR_LINE = "\r\x1b[K"
BAR = "=" * 6 + " " * 18


def _bar(frame: int) -> str:
    """It sweeps, since the firmware reports nothing until a call ends."""
    cut = -frame % len(BAR)
    return f"[{BAR[cut:]}{BAR[:cut]}]"


@contextmanager
def ticking(step: str) -> Iterator[None]:
    """A terminal gets a bar that counts the seconds, and a log a new line every five."""
    terminal = sys.stderr.isatty()
    period, start, end = (0.25, CLEAR_LINE, "") if terminal else (5, "", "\n")
    done = threading.Event()

    def tick() -> None:
        for frame in count(1):
            if done.wait(period):
                return
            motion = _bar(frame) if terminal else "..."
            print(
                f"{start}{step} {motion} {frame * period:.0f} s",
                end=end,
                file=sys.stderr,
                flush=True,
            )

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        print(start, end="", file=sys.stderr, flush=True)
