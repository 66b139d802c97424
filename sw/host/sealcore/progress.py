"""Shows on standard error that a long step is still running."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

CLEAR_LINE = "\r\x1b[K"


@contextmanager
def ticking(step: str) -> Iterator[None]:
    """A terminal gets one line that counts the seconds, and a log a new line every five."""
    terminal = sys.stderr.isatty()
    period, start, end = (1, CLEAR_LINE, "") if terminal else (5, "", "\n")
    done = threading.Event()

    def tick() -> None:
        for seconds in count(period, period):
            if done.wait(period):
                return
            print(f"{start}{step} ... {seconds} s", end=end, file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
        print(start, end="", file=sys.stderr, flush=True)
