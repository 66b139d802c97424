"""The world of each scheme that the tests share, and ways to damage its bytes."""

from functools import cache
from itertools import islice

from golden.outsiders import outsiders, small_order_points
from golden.pairings import Point
from golden.world import World

MESSAGE = b"meter 17 reads 4711 kWh"


def world(name, curve="bn254"):
    return _world(name, curve)


@cache
def _world(name, curve):
    return World(name, MESSAGE, curve=curve)


def patch(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def flip(data, at):
    return patch(data, at % len(data), bytes([data[at] ^ 1]))


def spoilt(data, at, group):
    """`data` with its element of a pairing's `group` changed: (title, bytes, cause)."""
    good = group.decode(data[at : at + group.SIZE])
    first, *others = good.coordinates
    is_point = isinstance(good, Point)
    yield "the identity", patch(data, at, group.identity().encode()), "identity"
    yield (
        "plus p",
        patch(data, at, group((first + group.curve.p, *others)).encode()),
        "not_canonical",
    )
    yield "flipped", flip(data, at + group.SIZE - 1), "not_on_curve" if is_point else "not_in_group"
    strangers = outsiders(group)
    if is_point:  # the last would pass every other check
        strangers = [*strangers, *(good + T for T in islice(small_order_points(group).values(), 1))]
    for number, stranger in enumerate(strangers):
        yield f"outside the group ({number})", patch(data, at, stranger.encode()), "not_in_group"
