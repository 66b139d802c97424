"""BLS signatures, both ways against py_ecc, and against mcl where many cases are needed."""

from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest
from py_ecc.bls import G2ProofOfPossession as Reference
from py_ecc.bls.hash_to_curve import hash_to_G2
from py_ecc.optimized_bls12_381 import normalize

from golden.ethereum import bls_public_key, bls_sign, compress, hash_to_g2
from golden.outsiders import outsiders
from golden.pairings import BLS12_381, encode_scalar
from sim.e2e.client import run_program

P, ORDER = BLS12_381.p, BLS12_381.order
SECRETS = [Reference.KeyGen(bytes([n]) * 32) for n in range(3)]
KEYS = [bls_public_key(secret) for secret in SECRETS]
SK, PK, MSG = encode_scalar(SECRETS[0]), KEYS[0], b"a block"
SIG = bls_sign(SECRETS[0], MSG)


def flagged(flags, *halves):
    data = b"".join(half.to_bytes(48) for half in halves)
    return bytes([data[0] | flags]) + data[1:]


def has_root(a):
    return pow(a, (P - 1) // 2, P) == 1


def bad_encodings(good, group):
    """Each with its error. An x with no y is found by the norm of x^3 + b."""
    zeros = [0] * (len(good) // 48 - 1)
    x = next(x for x in count() if not has_root((x**3 + 4) ** (1 + len(zeros)) + 16 * len(zeros)))
    for flags in 0x00, 0x20, 0x40, 0x60, 0xC0, 0xE0:
        yield bytes([good[0] & 0x1F | flags]) + good[1:], "bad_flags"
    for flags, last in (0x00, 0), (0x40, 0), (0xE0, 0), (0xC0, 1):
        yield flagged(flags, *zeros, last), "bad_flags"
    yield flagged(0x80, P, *zeros), "not_canonical"
    yield flagged(0x80, *zeros, P), "not_canonical"
    if zeros:
        yield good[:48] + bytes([good[48] | 0x80]) + good[49:], "not_canonical"
    yield flagged(0x80, *zeros, x), "not_on_curve"
    for point in outsiders(group):
        yield compress(point), "not_in_group"


def test_keys_are_those_of_py_ecc(batch):
    for seed in bytes(32), bytes(range(256)):
        made, secret = batch.ask(op="bls.keygen", seed=seed), Reference.KeyGen(seed)
        assert (int(made["sk"], 16), made["pk"]) == (secret, Reference.SkToPk(secret).hex())
    for secret in 1, ORDER - 1:
        found = batch.ask(op="bls.public_key", sk=encode_scalar(secret))
        assert found["pk"] == Reference.SkToPk(secret).hex()


def test_py_ecc_accepts_a_signature_of_a_fresh_key(batch):
    made, other = (batch.ask(op="bls.keygen") for _ in range(2))
    assert made["sk"] != other["sk"]
    signature = batch.out(op="bls.sign", sk=made["sk"], msg=MSG)
    assert Reference.Verify(bytes.fromhex(made["pk"]), MSG, signature)


def test_signatures_in_constant_time(batch):
    secrets = [1, ORDER - 1, SECRETS[0]]
    answers = batch.warm_answers(
        [{"op": "bls.sign", "sk": encode_scalar(secret), "msg": MSG} for secret in secrets]
    )
    assert [a["out"] for a in answers] == [bls_sign(secret, MSG).hex() for secret in secrets]
    assert len({answer["cycles"] for answer in answers}) == 1


@pytest.mark.parametrize(("msg", "dst"), [(b"", b"t"), (b"a" * 517, bytes(range(255)))], ids=len)
def test_hashes(batch, msg, dst):
    point = normalize(hash_to_G2(msg, dst, sha256))
    expected = b"".join(a.to_bytes(48) for coordinate in point for a in coordinate.coeffs)
    assert batch.out(op="bls.hash_to_g2", msg=msg, dst=dst) == expected


def test_a_signature_of_py_ecc_verifies_and_no_other(batch):
    good = {"op": "bls.verify", "pk": PK, "msg": MSG, "sig": Reference.Sign(SECRETS[0], MSG)}
    batch.refuses("rejected", "sig", **good | {"sig": bytes([SIG[0] ^ 0x20]) + SIG[1:]})
    batch.refuses("rejected", "sig", **good | {"sig": flagged(0xC0, 0, 0)})
    assert batch.out(**good) == b""


def test_proofs_of_possession_are_not_signatures(batch):
    proof = Reference.PopProve(SECRETS[0])
    assert batch.out(op="bls.pop_prove", sk=SK) == proof
    assert batch.out(op="bls.pop_verify", pk=PK, sig=proof) == b""
    batch.refuses("rejected", "sig", op="bls.pop_verify", pk=PK, sig=bls_sign(SECRETS[0], PK))


def test_sums(batch):
    opposite, infinity = bls_sign(-SECRETS[0], MSG), flagged(0xC0, 0, 0)
    for sigs in [SIG, infinity, SIG, bls_sign(3, b"")], [SIG, opposite]:
        assert batch.out(op="bls.aggregate", sigs=sigs) == Reference.Aggregate(sigs)
    total = batch.ask(op="bls.aggregate_keys", pks=[PK, *KEYS])
    assert total["pk"] == bls_public_key(SECRETS[0] + sum(SECRETS)).hex()


def test_one_message_from_several_keys(batch):
    good = {"op": "bls.fast_aggregate_verify", "msg": MSG, "sig": bls_sign(sum(SECRETS), MSG)}
    assert batch.out(pks=KEYS, **good) == b""
    batch.refuses("rejected", "sig", pks=KEYS[:2], **good)
    cancelling = [PK, bls_public_key(-SECRETS[0])]
    batch.refuses("cancelling_keys", pks=cancelling, **good | {"sig": flagged(0xC0, 0, 0)})


def test_a_message_from_each_key(batch):
    msgs = [b"", MSG]
    sig = compress(SECRETS[0] * hash_to_g2(msgs[0]) + SECRETS[1] * hash_to_g2(msgs[1]))
    good = {"op": "bls.aggregate_verify", "pks": KEYS[:2], "sig": sig}
    assert batch.out(msgs=msgs, **good) == b""
    batch.refuses("rejected", "sig", msgs=[b"", b"another"], **good)
    batch.refuses("wrong_count", msgs=msgs[:1], **good)


def test_bad_secret_keys(batch):
    for secret, error in (0, "zero_key"), (ORDER, "not_canonical"), (2**256 - 1, "not_canonical"):
        batch.refuses(error, "sk", op="bls.sign", sk=encode_scalar(secret), msg=MSG)
    for op in "bls.public_key", "bls.pop_prove":
        batch.refuses("not_canonical", "sk", op=op, sk=encode_scalar(ORDER + 1))


def test_bad_public_keys(batch):
    for bad, error in *bad_encodings(PK, BLS12_381.G1), (flagged(0xC0, 0), "identity"):
        batch.refuses(error, "pk", op="bls.verify", pk=bad, msg=MSG, sig=SIG)
    batch.refuses("identity", "pks[1]", op="bls.aggregate_keys", pks=[PK, flagged(0xC0, 0)])


def test_bad_signatures(batch):
    """A verification decodes its signature in another way than a sum does."""
    cases = list(bad_encodings(SIG, BLS12_381.G2))
    for bad, error in cases:
        batch.refuses(error, "sigs[0]", op="bls.aggregate", sigs=[bad])
    for error, bad in {error: bad for bad, error in cases}.items():
        batch.refuses(error, "sig", op="bls.verify", pk=PK, msg=MSG, sig=bad)


@pytest.mark.full
def test_many_keys_and_messages(batch):
    for n in range(12):
        secret, msg = pow(7, 100 + n, ORDER), sha256(bytes([n])).digest() * n
        sig = batch.out(op="bls.sign", sk=encode_scalar(secret), msg=msg)
        assert sig == bls_sign(secret, msg)
        assert batch.out(op="bls.verify", pk=bls_public_key(secret), msg=msg, sig=sig) == b""


def test_the_calls_in_place_and_unaligned():
    result = run_program(Path(__file__).with_name("ethereum_calls.c").read_text())
    assert result.stdout == "done\n", result.stdout + result.stderr
