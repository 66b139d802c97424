"""Group signcryption on both curves and in both suites."""

from functools import partial

from golden import groupsc
from golden.groups import PAIRINGS, curve_of
from golden.tests.groupsc_cases import on
from sim.soak.operation import Operation, any_message
from sim.soak.schemes import TIMES_ON

SUITES = {suite.name: suite for suite in groupsc.SUITES}


def named(names, values):
    return dict(zip(names.split(), values, strict=True))


def setup(curve, random, **_):
    return named("sk pk", groupsc.setup(random, curve))


def keygen(authority, random, **_):
    groupsc.group_key(authority)
    return named("sk pk", groupsc.keygen(random, curve_of(authority)))


def join(authority, sk, random, **_):
    return named("sk id", groupsc.join(authority, sk, random))


def signcrypt(authority, sk, to, msg, suite, random):
    return groupsc.signcrypt(authority, sk, to, msg, SUITES[suite], random)


def unsigncrypt(authority, sk, msg, suite, revoked=()):
    return named("out evidence", groupsc.unsigncrypt(authority, sk, msg, revoked, SUITES[suite]))


def trace(authority, msg, evidence, members, **_):
    return {"id": groupsc.trace(authority, msg, evidence, members)}


def draw(model, curve, random):
    """Alice or Mallory, who may be revoked, writes to Bob and perhaps to Carol."""
    group = on(curve)
    common = {"authority": group.AUTHORITY, "suite": random.choice(list(SUITES))}
    letter = {
        "sk": random.choice([group.ALICE, group.ALICE, group.MALLORY]),
        "to": [group.TO_BOB, group.TO_CAROL][: random.randint(1, 2)],
        "msg": any_message(random),
    }
    if model is setup:
        return {"curve": curve}
    if model in (keygen, join):
        return common | {"sk": group.MANAGER}
    if model is signcrypt:
        return common | letter
    opening = common | {
        "sk": group.BOB,
        "msg": signcrypt(**common, **letter, random=random.randbytes),
    }
    lists = {"revoked": group.REVOKED, "members": [group.MALLORY_ID, group.ALICE_ID]}
    return opening | lists | {"evidence": unsigncrypt(**opening)["evidence"]}


OPERATIONS = [
    Operation(
        f"groupsc.{model.__name__}", model, TIMES_ON[curve], curve, partial(draw, model, curve)
    )
    for curve in PAIRINGS
    for model in (setup, keygen, join, signcrypt, unsigncrypt, trace)
]
