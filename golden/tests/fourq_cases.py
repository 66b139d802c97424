"""Points, encodings and scalars that try FourQ's arithmetic."""

from contextlib import suppress
from random import Random

from golden import Refusal, fourq
from golden.fourq import ORDER, D, G, P, Point
from golden.gaussian import Gaussian

TOP = 2**256
EDGES = [0, 1, 2, P - 1, P - 2, 2**32 - 1, 2**33, 2**64, 2**66 - 1, 2**99, 2**126 - 1, 2**126]


def scalar(k):
    return k.to_bytes(32, "little")


def halves(*numbers):
    return b"".join(number.to_bytes(16, "little") for number in numbers)


def held(point):
    """As the driver holds it."""
    return halves(point.x.real, point.x.imag, point.y.real, point.y.imag)


def random_point(seed):
    return Random(seed).randrange(ORDER) * G


def scalars_near_the_ends(reach):
    ends = (end + step for end in (0, ORDER, TOP) for step in range(-reach, reach + 1))
    return [k for k in ends if 0 <= k < TOP]


def points_with_x(xs):
    """Those of the curve. A real or imaginary x is the square root's special case."""
    for x in xs:
        with suppress(Refusal):
            yield Point(x, ((x * x + 1) * pow(-D * x * x + 1, -1, P) % P).square_root(P))


def bad_encodings():
    """Each with the reason that `decode` must give."""
    return [
        ("not_canonical", halves(P, 0)),
        ("not_canonical", halves(1, P)),
        ("not_canonical", halves(P + 1, 0)),
        ("not_canonical", halves(G.y.real + P) + G.encode()[16:]),
        ("not_canonical", halves(G.y.real + 2**127) + G.encode()[16:]),
        ("not_canonical", halves(1, 2**127)),
        ("not_canonical", halves(P - 1, 2**127)),
        ("not_canonical", b"\xff" * 32),
        ("not_on_curve", fourq.off_curve_encoding()),
        *(("not_in_group", fourq.small_order_point(n).encode()) for n in (2, 4, 7, 56)),
        *(("not_in_group", fourq.mixed_order_point(n).encode()) for n in (2, 7, 56)),
    ]


def axis_points():
    return [*points_with_x(x for n in EDGES for x in (Gaussian(n), Gaussian(0, n)))]
