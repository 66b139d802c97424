"""Every scheme but groupsc. The model makes the keys, and carries on from each answer."""

from collections.abc import Iterator
from functools import cache, partial

from golden.schemes import PAIRING_SCHEMES
from golden.world import Call, World
from sealcore.bench.row import MESSAGE_SIZE, SIZES, Inputs, Row, Trial, row
from sealcore.table import COMMANDS

RECEIVERS = 2, 10, 100
BROADCASTS = "seg", "kummer_seg"
WITH_OTHER_SIZES = "seg", "zheng_ec", "certfree"
LONG = "certfree.setup", "rsa.keygen"
MADE_BY = {"unsigncrypt": "signcrypt", "decrypt": "encrypt"}


@cache
def _world(scheme: str, seed: str, curve: str = "bn254") -> World:
    return World(scheme, Inputs(seed, scheme).randbytes(MESSAGE_SIZE), seed, curve)


def _trial(world: World, call: Call) -> Trial:
    return Trial(call.arguments, partial(world.confirms, call))


def _honest(scheme: str, op: str, inputs: Inputs, curve: str = "bn254") -> Trial:
    world = _world(scheme, inputs.run_seed, curve)
    return _trial(world, world.calls[op])


def _sized(scheme: str, op: str, size: int, inputs: Inputs) -> Trial:
    world = _world(scheme, inputs.run_seed)
    making = world.calls[MADE_BY.get(op, op)].but(msg=inputs.randbytes(size))
    return _trial(world, world.calls[op].but(msg=making.out) if op in MADE_BY else making)


def _broadcast(scheme: str, receivers: int, inputs: Inputs) -> Trial:
    world = _world(scheme, inputs.run_seed)
    to = [world.enrol(b"")["pk"] for _ in range(receivers)]
    return _trial(world, world.calls["signcrypt"].but(to=to))


def rows(schemes: str) -> Iterator[Row]:
    for scheme in schemes.split():
        for command in (name for name in COMMANDS if name.startswith(f"{scheme}.")):
            op = command.removeprefix(f"{scheme}.")
            yield row(command, partial(_honest, scheme, op), is_long=command in LONG)
            if op in (*MADE_BY, *MADE_BY.values()) and scheme in WITH_OTHER_SIZES:
                for end in "_0", "_1k", "_1m":
                    yield row(command, partial(_sized, scheme, op, SIZES[end]), end)
            if op == "signcrypt" and scheme in BROADCASTS:
                for count in RECEIVERS:
                    yield row(command, partial(_broadcast, scheme, count), f"_to{count}")


def bls12_381_rows() -> Iterator[Row]:
    for command in COMMANDS:
        scheme, _, op = command.partition(".")
        if scheme in PAIRING_SCHEMES:
            yield row(command, partial(_honest, scheme, op, curve="bls12_381"), "_bls12_381")
