"""The precompiles, BLS signatures and Groth16, against mcl. py_ecc hashes and derives keys."""

from functools import reduce
from hashlib import sha256
from operator import add

from py_ecc.bls import G2ProofOfPossession as Reference
from py_ecc.bls.hash_to_curve import hash_to_G2
from py_ecc.optimized_bls12_381 import normalize

from golden import ethereum, require
from golden.ethereum import AT_INFINITY, COMPRESSED, LARGER_Y, compress, hash_to_g2
from golden.gaussian import Gaussian
from golden.pairings import ALT_BN128, BLS12_381, encode_scalar
from sim.soak.operation import DEAR, MOST_ITEMS, RARE, USUAL, Operation, any_message, pieces
from sim.soak.pairings import any_element, any_pairs

G1, G2 = BLS12_381.G1, BLS12_381.G2


# ---- On alt_bn128 ----


def two_points(random):
    points = (any_element(ALT_BN128.G1, random).encode() for _ in range(2))
    return {"msg": b"".join(points)[: random.choice([64, 96, 128, 128])]}


def some_pairs(random):
    pairs = any_pairs(ALT_BN128, random)
    return {"msg": b"".join(p.encode() + ethereum.swap_halves(q.encode()) for p, q in pairs)}


def groth16_verify(pk, proof, inputs=()):
    curve, g1, g2 = ALT_BN128, ALT_BN128.G1.decode, ALT_BN128.G2.decode
    alpha, (beta, gamma, delta) = g1(pk[:64]), map(g2, pieces(pk[64:448], 128))
    first, *others = map(g1, pieces(pk[448:], 64))
    require(len(inputs) == len(others), "wrong_count")
    numbers = [int.from_bytes(x) for x in inputs]
    require(all(x < curve.order for x in numbers), "large_input")
    weighed = sum((x * point for x, point in zip(numbers, others, strict=True)), first)
    a, b, c = g1(proof[:64]), g2(proof[64:192]), g1(proof[192:])
    require(curve.pairing((a, b)) == curve.pairing((alpha, beta), (weighed, gamma), (c, delta)))
    return b""


def groth16_case(random):
    inputs = [random.randrange(ALT_BN128.order) for _ in range(random.randrange(MOST_ITEMS))]
    return ethereum.groth16_case(random, inputs)


# ---- BLS signatures ----


def decompress(group, data):
    flags, p = data[0] & 0xE0, BLS12_381.p
    if data == bytes([COMPRESSED | AT_INFINITY]).ljust(len(data), b"\0"):
        return group.identity()
    require(flags & ~LARGER_Y == COMPRESSED, "bad_flags")
    xs = [int.from_bytes(half) for half in pieces(bytes([data[0] ^ flags]) + data[1:], 48)][::-1]
    require(max(xs) < p, "not_canonical")
    x, b = Gaussian(*xs), Gaussian(*[4] * len(xs))
    y = ((x * x * x + b) % p).square_root(p)
    require(group is G2 or not y.imag, "not_on_curve")
    point = group.decode(group((*xs, y.real, y.imag)[: group.COORDINATES]).encode())
    return point if compress(point) == data else -point


def secret(sk):
    k = BLS12_381.decode_scalar(sk)
    require(k, "zero_key")
    return k


def key(pk):
    point = decompress(G1, pk)
    require(point, "identity")
    return point


def hashed(msg, dst):
    return G2(tuple(int(n) for a in normalize(hash_to_G2(msg, dst, sha256)) for n in a.coeffs))


def check(sig, *pairs):
    require(BLS12_381.pairing(*pairs) == BLS12_381.pairing((G1.generator(), decompress(G2, sig))))
    return b""


def keygen(random, seed=None):
    sk = encode_scalar(Reference.KeyGen(seed or random(32)))
    return {"sk": sk} | public_key(sk)


def public_key(sk):
    return {"pk": ethereum.bls_public_key(secret(sk))}


def sign(sk, msg):
    return ethereum.bls_sign(secret(sk), msg)


def verify(pk, msg, sig):
    return check(sig, (key(pk), hash_to_g2(msg)))


def pop_prove(sk):
    return compress(secret(sk) * hashed(public_key(sk)["pk"], Reference.POP_TAG))


def pop_verify(pk, sig):
    return check(sig, (key(pk), hashed(pk, Reference.POP_TAG)))


def aggregate(sigs):
    return compress(reduce(add, (decompress(G2, sig) for sig in sigs)))


def aggregate_keys(pks):
    total = reduce(add, map(key, pks))
    require(total, "cancelling_keys")
    return {"pk": compress(total)}


def fast_aggregate_verify(pks, msg, sig):
    return verify(aggregate_keys(pks)["pk"], msg, sig)


def aggregate_verify(pks, msgs, sig):
    return check(sig, *zip(map(key, pks), map(hash_to_g2, msgs), strict=True))


def one_signer(random):
    sk, msg = encode_scalar(random.randrange(1, BLS12_381.order)), any_message(random)
    return {"sk": sk, "msg": msg, "sig": sign(sk, msg)} | public_key(sk)


def possession(random):
    signer = one_signer(random)
    return signer | {"sig": pop_prove(signer["sk"])}


def two_signers(random):
    signers = one_signer(random), one_signer(random)
    lists = {f"{name}s": [signer[name] for signer in signers] for name in signers[0]}
    return lists | {"sig": aggregate(lists["sigs"])}


def cosigners(random):
    both, msg = two_signers(random), any_message(random)
    return both | {"msg": msg, "sig": aggregate([sign(sk, msg) for sk in both["sks"]])}


OPERATIONS = [
    Operation("evm.ecadd", lambda msg: ethereum.ecadd(msg), USUAL, "alt_bn128", two_points),
    Operation("evm.ecmul", lambda msg: ethereum.ecmul(msg), USUAL, "alt_bn128", two_points),
    Operation("evm.ecpairing", lambda msg: ethereum.ecpairing(msg), USUAL, "alt_bn128", some_pairs),
    Operation("groth16.verify", groth16_verify, DEAR, "alt_bn128", groth16_case),
    Operation("bls.hash_to_g2", lambda msg, dst: hashed(msg, dst).encode(), RARE, "bls"),
    *(
        Operation(f"bls.{model.__name__}", model, RARE, "bls", draw)
        for model, draw in [
            (keygen, one_signer),
            (public_key, one_signer),
            (sign, one_signer),
            (verify, one_signer),
            (pop_prove, one_signer),
            (pop_verify, possession),
            (aggregate, two_signers),
            (aggregate_keys, two_signers),
            (fast_aggregate_verify, cosigners),
            (aggregate_verify, two_signers),
        ]
    ),
]
