"""Values of the pairing curves, as `sealcore batch` and C take them."""

from random import Random

from golden.pairings import BN254, encode_scalar

K = Random(0).randrange(BN254.order)


def encoded(value):
    if isinstance(value, int):
        return encode_scalar(value)
    if isinstance(value, tuple):
        return b"".join(map(encoded, value))
    if isinstance(value, list):
        return [encoded(item) for item in value]
    return value if isinstance(value, bytes) else value.encode()


def request(curve, op, **arguments):
    return {"op": f"{curve}.{op}"} | {name: encoded(value) for name, value in arguments.items()}
