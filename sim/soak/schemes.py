"""The schemes' commands, made by the users of golden/world.py with fresh messages."""

from functools import partial

from golden.schemes import PAIRING_SCHEMES, SCHEMES
from golden.tests.scheme_world import world
from golden.world import Call
from sealcore.table import COMMANDS
from sim.soak.operation import DEAR, ONCE, RARE, Operation, any_message

IMAGES = "modexp", "bn254", "p256", "modexp", "e521", "fourq"  # by the curve's number in a header
MAKERS = {"verify": "sign", "unsigncrypt": "signcrypt", "decrypt": "encrypt"}
TIMES_ON = {"bn254": DEAR, "bls12_381": RARE}
SLOWEST = {"rsa.keygen", "certfree.setup"}


def draw(scheme, curve, op, random):
    calls, message = world(scheme, curve).calls, any_message(random)
    call = calls[op]
    if op in MAKERS.values():
        call = call.but(msg=message)
    elif MAKERS.get(op) in calls:
        made = calls[MAKERS[op]].but(msg=message).out
        call = call.but(msg=message, sig=made) if op == "verify" else call.but(msg=made)
    return call.arguments


def model(scheme, op, random, **arguments):
    return Call(scheme, op, arguments).run(random)


def operations(scheme, curve):
    image = curve if scheme in PAIRING_SCHEMES else IMAGES[SCHEMES[scheme].format.curve]
    for name in COMMANDS:
        if name.startswith(f"{scheme}."):
            op, times = name.split(".")[1], ONCE if name in SLOWEST else TIMES_ON[curve]
            predict, arguments = partial(model, scheme, op), partial(draw, scheme, curve, op)
            yield Operation(name, predict, times, image, arguments)


OPERATIONS = [
    *(operation for scheme in SCHEMES for operation in operations(scheme, "bn254")),
    *(operation for scheme in PAIRING_SCHEMES for operation in operations(scheme, "bls12_381")),
]
