"""The calls that twins make: for each command of the table a recipe, or a reason to need none.

A recipe takes a twin and a command's name, or the name of a scheme. Whatever it draws is secret.
The twins agree on sizes, and on the public outcomes that docs/secrets.md names.
"""

from fnmatch import fnmatch
from functools import cache
from random import Random
from unittest.mock import patch

from golden import groups, groupsc
from golden.formats import HEADER_SIZE
from golden.schemes import PAIRING_SCHEMES, SCHEMES
from golden.schemes.behnia import PICKS, CertFree
from golden.schemes.common import GroupScheme
from golden.schemes.rsa import EXPONENT, find_prime
from golden.tests.scheme_world import flip
from golden.world import World
from sealcore.schema import Number
from sealcore.table import COMMANDS

EXEMPT = {
    "it takes and gives nothing secret": "info noise *.compress *.decompress *.ecdsa_verify "
    "*.validate blmq.identity e521.ladder_verify evm.ecadd evm.ecpairing groth16.verify "
    "bls.*verify bls.aggregate*",
    "every twin ends with it": "zeroize",
    "test_rsa_keys.py checks it, with chosen seeds": "rsa.keygen",
}
RECIPES = {}
MESSAGE_SIZE = 45  # it ends inside a word and a block


def covers(patterns):
    """The first recipe that matches a command is its own."""

    def register(recipe):
        RECIPES[recipe] = patterns
        return recipe

    return register


def matches(op, patterns):
    return any(fnmatch(op, pattern) for pattern in patterns.split())


def is_exempt(op):
    return matches(op, " ".join(EXEMPT.values()))


def recipe_of(op):
    return next((recipe for recipe, patterns in RECIPES.items() if matches(op, patterns)), None)


def size_of(op, name):
    return next(each.sizes[0] for each in COMMANDS[op].arguments if each.name == name)


def damaged(t, data):
    """In one of its last bytes, which is another for each twin."""
    return flip(data, -3 - t.draw.below(6))


def spliced(key, other):
    """A secret key that starts as another does, and so fails its check."""
    return other[: HEADER_SIZE + 32] + key[HEADER_SIZE + 32 :]


# ---- Hashes, ciphers and random bytes ----


def drawn(t, op, size):
    """Each argument has the first size from `size` on that it may have, or else its largest."""

    def value(argument):
        if isinstance(argument, Number):
            return size
        return t.draw.bytes(next((n for n in argument.sizes if n >= size), argument.sizes[-1]))

    return {argument.name: value(argument) for argument in COMMANDS[op].arguments}


@covers("aes_gcm_decrypt")
def authenticated_decryption(t, op):
    arguments = drawn(t, "aes_gcm_encrypt", MESSAGE_SIZE)
    t.publish(arguments["iv"])
    sealed = t.out("aes_gcm_encrypt", **arguments)
    t.call(op, **arguments | {"msg": sealed})
    t.refused(op, **arguments | {"msg": damaged(t, sealed)})


@covers("sha* cshake* kmac* hmac_* aes_* tdes_* random")
def symmetric(t, op):
    for size in 13, 1101:  # the second passes a block of each, and flushes the CPU's cache
        arguments = drawn(t, op, size)
        t.publish(arguments.get("iv", b""))
        t.call(op, **arguments)


# ---- Scalars and groups ----


def scalar(t, op, size=32):
    """Of the whole width."""
    return t.draw.below(1 << 521).to_bytes(66, "little") if "e521" in op else t.draw.bytes(size)


def element(t, op):
    """From a multiplication of the generator, and never the identity."""
    bits = 520 if "e521" in op else 256
    return t.out(op, scalar=t.draw.random.randbytes(bits // 8).ljust(size_of(op, "scalar"), b"\0"))


def multiplication_for(op):
    curve, _, name = op.partition(".")
    return f"{curve}.{name[:2]}_mul" if name[:2] in ("g1", "g2") else f"{curve}.mul"


@covers("*.scalar_decode")
def scalar_decoding(t, op):
    curve = op.partition(".")[0]
    t.call(op, a=t.out(f"{curve}.scalar_mul_add", a=scalar(t, op)))
    t.refused(op, a=b"\xff" * 8 + t.draw.bytes(size_of(op, "a") - 16) + b"\xff" * 8)


@covers("*.scalar_from_hash")
def scalar_from_hash(t, op):
    t.call(op, msg=t.draw.bytes(size_of(op, "msg")))


@covers("*.scalar_*")
def scalar_arithmetic(t, op):
    t.call(op, **{argument.name: scalar(t, op) for argument in COMMANDS[op].arguments})


@covers("*.mul *.g[12]_mul *.gt_pow *.ladder dl.pow x25519")
def multiplication(t, op):
    t.call(op, scalar=scalar(t, op))
    t.call(op, scalar=scalar(t, op), point=element(t, op))


@covers("*.mul_double dl.pow_double")
def double_multiplication(t, op):
    point = element(t, op.removesuffix("_double"))
    names = [argument.name for argument in COMMANDS[op].arguments]
    scalars = {name: scalar(t, op) for name in names if name in ("a", "b", "scalar", "scalar2")}
    t.call(op, **scalars, **{names[-1]: point})
    t.call(op, **dict.fromkeys(names, point) | scalars)


@covers("*.g1_mul_many")
def multiplications(t, op):
    point = element(t, multiplication_for(op))
    t.call(op, jobs=[scalar(t, op) + base for base in (point, b"", point, point, b"")])


@covers("*.add *.g[12]_add *.g1_negate fourq.clear_cofactor")
def addition(t, op):
    """The twin with extreme secrets adds a point to itself."""
    first, second = (element(t, multiplication_for(op)) for _ in range(2))
    points = first, first if t.draw.extreme else second
    t.call(
        op,
        **{each.name: point for each, point in zip(COMMANDS[op].arguments, points, strict=False)},
    )


@covers("fourq.sum")
def summation(t, op):
    t.call(op, points=[element(t, "fourq.mul") for _ in range(3)])


@covers("*.pairing *.pairing_is_one")
def pairing(t, op):
    curve = op.partition(".")[0]
    pair = element(t, f"{curve}.g1_mul") + element(t, f"{curve}.g2_mul")
    t.call(op, pairs=pair * (1 if op.endswith("is_one") else 3))
    t.refused(op, pairs=damaged(t, pair))


@covers("evm.ecmul")
def precompile(t, op):
    t.call(op, msg=(1).to_bytes(32) + (2).to_bytes(32) + t.draw.bytes(32))
    t.refused(op, msg=(1).to_bytes(32) + (3).to_bytes(32) + t.draw.bytes(32))


@covers("bls.*")
def bls(t, op):
    """Its public keys and signatures have no header that would say that they are."""
    arguments = drawn(t, op, MESSAGE_SIZE)
    if "sk" in arguments:
        t.refused(op, **arguments | {"sk": b"\xff" + t.draw.bytes(31)})
        arguments["sk"] = t.draw.scalar(groups.PAIRINGS["bls12_381"].G1.order).to_bytes(32)
    if op == "bls.keygen":
        t.publish(t.call(op)["pk"])
    outputs = t.call(op, **arguments)
    if op != "bls.hash_to_g2":
        t.publish(outputs.get("pk") or outputs["out"])


@covers("p256.ecdsa_sign")
def ecdsa(t, op):
    t.call(op, sk=t.draw.scalar(groups.P256.order).to_bytes(32), digest=t.draw.bytes(32))


# ---- Any odd modulus ----


@covers("modexp modexp_double")
def powers(t, op):
    for size in 67, 256:
        arguments = drawn(t, op, size) | {"exponent": t.draw.bytes(37)}
        if op == "modexp_double":
            arguments["exponent2"] = t.draw.bytes(5)
        t.call(op, **arguments | {"modulus": (t.draw.below(256**size) | 1).to_bytes(size)})


@cache
def primes(label):
    """Of 1024 bits, and 3 modulo 4. "low" and "high" begin with runs of zeros or of ones."""
    random, run = Random(label), {"low": bytes(8), "high": b"\xff" * 8}.get(label, b"")
    return [find_prime(lambda size: run + random.randbytes(size - len(run))) for _ in "pq"]


@covers("modexp_crt")
def roots(t, op):
    p, q = sorted(primes(t.secrets.others), reverse=t.draw.extreme == "high")
    halves = {"p": p, "q": q, "qinv": pow(q, -1, p)}
    halves |= {"dp": pow(EXPONENT, -1, p - 1), "dq": pow(EXPONENT, -1, q - 1)}
    key = {name: number.to_bytes(128) for name, number in halves.items()}
    key |= {"modulus": (p * q).to_bytes(256), "e": EXPONENT.to_bytes(3)}
    t.call(op, base=t.draw.below(p * q).to_bytes(256), **key)
    t.refused(op, base=t.draw.random.randbytes(255), **key | {"dp": damaged(t, key["dp"])})


@covers("is_prime")
def primality(t, op):
    p, q = primes(t.secrets.others)
    assert t.out(op, n=p.to_bytes(128), rounds=1) == b"\1"
    assert t.out(op, n=(9 * (q >> 4 | 3)).to_bytes(128), rounds=1) == b"\0"


# ---- Schemes ----


@covers("groupsc.*")
def group_signcryption(t, _, curve="bn254"):
    def random(size):
        return (t.keys.scalar(groups.PAIRINGS[curve].G1.order) - 1).to_bytes(size)

    (manager, authority), (stranger, _) = (groupsc.setup(random, curve) for _ in range(2))
    (alice, alice_id), *others = (groupsc.join(authority, manager, random) for _ in range(3))
    (bob, to_bob), (dave, _), (_, to_carol) = (groupsc.keygen(random, curve) for _ in range(3))
    revoked, group = [id_ for _, id_ in others], {"authority": authority}

    t.call("groupsc.setup", curve=curve)
    t.call("groupsc.keygen", **group)
    t.call("groupsc.join", **group, sk=manager)
    t.refused("groupsc.join", **group, sk=stranger)
    t.refused("groupsc.signcrypt", **group, sk=spliced(alice, others[1][0]), to=[to_bob], msg=b"")
    for suite, to in ("sha256-aes", [to_bob]), ("sha1-3des", shuffled(t, [to_bob, to_carol])):
        common, message = group | {"suite": suite}, t.draw.bytes(MESSAGE_SIZE)
        sent = t.out("groupsc.signcrypt", **common, sk=alice, to=to, msg=message)
        opened = t.call("groupsc.unsigncrypt", **common, sk=bob, msg=sent, revoked=revoked)
    ids = shuffled(t, [alice_id, *revoked])
    t.call("groupsc.trace", **group, msg=sent, evidence=opened["evidence"], members=ids)
    t.refused("groupsc.unsigncrypt", **common, sk=bob, msg=sent, revoked=ids)
    t.refused("groupsc.unsigncrypt", **common, sk=bob, msg=damaged(t, sent))
    t.refused("groupsc.unsigncrypt", **common, sk=dave, msg=sent)


def shuffled(t, values):
    """Where a member or a receiver stands in a list is secret."""
    turn = t.draw.below(len(values))
    return values[turn:] + values[:turn]


def world_of(t, name, curve="bn254"):
    with (
        patch.object(GroupScheme, "draw", lambda model, _: t.keys.scalar(model.group.order)),
        patch.object(CertFree, "indexes", lambda *_: [0] * PICKS),  # as `SERVER` has it
    ):
        return World(name, t.draw.bytes(MESSAGE_SIZE), t.secrets.keys, curve)


@covers("certfree.setup")
def slow_setup(t, op):
    t.call(op)


@covers(" ".join(f"{name}.*" for name in SCHEMES))
def scheme(t, name, curve="bn254"):
    w = world_of(t, name, curve)
    for op in commands_of(name):
        call = w.calls[op.partition(".")[2]]
        arguments = {key: value for key, value in call.request.items() if key != "op"}
        if "to" in arguments:
            arguments["to"] = sorted(arguments["to"])  # `joint_seg` sorts these public keys
        t.call(op, **arguments)
        if call.op in ("unsigncrypt", "decrypt", "combine", "finish", "confirm", "accept"):
            t.refused(op, **arguments | {"msg": damaged(t, arguments["msg"])})
        if call.op in ("sign", "signcrypt"):
            t.refused(op, **arguments | {"sk": spliced(arguments["sk"], w.carol["sk"])})
    if name in ("seg", "kummer_seg"):  # from a stranger, to one of two
        to = shuffled(t, [w.bob["pk"], w.alice["pk"]])
        sent = w.calls["signcrypt"].but(sk=w.carol["sk"], to=to).out
        t.call(f"{name}.unsigncrypt", sk=w.bob["sk"], msg=sent)


# ---- Twins share a run among the commands of a subject: a curve, a scheme or else a recipe ----


def subject_of(op):
    recipe = recipe_of(op)
    return op.partition(".")[0] if "." in op and recipe is not slow_setup else recipe.__name__


def commands_of(subject):
    return [op for op in COVERED if subject_of(op) == subject]


def script(subject):
    name, *curve = subject.split("-")
    ops = commands_of(name)

    def run(t):
        if recipe_of(ops[0]) in (scheme, group_signcryption):
            recipe_of(ops[0])(t, name, *curve)
        else:
            for op in ops:
                recipe_of(op)(t, op)
        assert {call.op for call in t.calls}.issuperset(ops)

    return run


COVERED = [op for op in COMMANDS if recipe_of(op) and not is_exempt(op)]
SUBJECTS = list(dict.fromkeys(map(subject_of, COVERED)))
SUBJECTS += [f"{name}-bls12_381" for name in ("groupsc", *PAIRING_SCHEMES)]
