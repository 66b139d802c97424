"""The world of each scheme that the tests share, and ways to damage its bytes."""

from functools import cache

from golden.world import World

MESSAGE = b"meter 17 reads 4711 kWh"


@cache
def world(name):
    return World(name, MESSAGE)


def patch(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def flip(data, at):
    return patch(data, at % len(data), bytes([data[at] ^ 1]))
