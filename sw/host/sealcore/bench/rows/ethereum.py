"""Ethereum's precompiles, Groth16 and BLS signatures, checked against mcl."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import add

from golden import ethereum
from golden.pairings import ALT_BN128, BLS12_381, Point, encode_scalar
from sealcore.bench.row import MESSAGE_SIZE, Inputs, Outputs, Row, Trial, gives, row


def _point(group: type[Point], inputs: Inputs) -> Point:
    return inputs.getrandbits(256) * group.generator()


def _ecadd(inputs: Inputs) -> Trial:
    data = b"".join(_point(ALT_BN128.G1, inputs).encode() for _ in range(2))
    return gives(ethereum.ecadd(data), msg=data)


def _ecmul(inputs: Inputs) -> Trial:
    data = _point(ALT_BN128.G1, inputs).encode() + inputs.randbytes(32)
    return gives(ethereum.ecmul(data), msg=data)


def _ecpairing(inputs: Inputs) -> Trial:
    p, q, k = _point(ALT_BN128.G1, inputs), _point(ALT_BN128.G2, inputs), inputs.getrandbits(256)
    pairs = (k * p, q), (-p, k * q)
    data = b"".join(a.encode() + ethereum.swap_halves(b.encode()) for a, b in pairs)
    return gives((1).to_bytes(32), msg=data)


def _groth16(count: int, inputs: Inputs) -> Trial:
    values = [inputs.randrange(ALT_BN128.order) for _ in range(count)]
    return gives(b"", **ethereum.groth16_case(inputs, values))


def alt_bn128_rows() -> Iterator[Row]:
    yield row("evm.ecadd", _ecadd)
    yield row("evm.ecmul", _ecmul)
    yield row("evm.ecpairing", _ecpairing, "_x2")
    yield row("groth16.verify", partial(_groth16, 1))
    yield row("groth16.verify", partial(_groth16, 16), "_inputs16")


def _secrets(count: int, inputs: Inputs) -> list[int]:
    return [inputs.randrange(1, BLS12_381.order) for _ in range(count)]


def _keygen(_inputs: Inputs) -> Trial:
    def is_right(outputs: Outputs) -> bool:
        return outputs["pk"] == ethereum.bls_public_key(int.from_bytes(outputs["sk"]))

    return Trial({}, is_right)


def _key_of(secret: int, **arguments: bytes | list[bytes]) -> Trial:
    return Trial(arguments, lambda outputs: outputs == {"pk": ethereum.bls_public_key(secret)})


def _public_key(inputs: Inputs) -> Trial:
    (secret,) = _secrets(1, inputs)
    return _key_of(secret, sk=encode_scalar(secret))


def _aggregate_keys(inputs: Inputs) -> Trial:
    secrets = _secrets(10, inputs)
    return _key_of(sum(secrets), pks=[*map(ethereum.bls_public_key, secrets)])


def _pop_prove(inputs: Inputs) -> Trial:
    (secret,) = _secrets(1, inputs)
    return gives(ethereum.bls_proof(secret), sk=encode_scalar(secret))


def _pop_verify(inputs: Inputs) -> Trial:
    (secret,) = _secrets(1, inputs)
    return gives(b"", pk=ethereum.bls_public_key(secret), sig=ethereum.bls_proof(secret))


def _hash(inputs: Inputs) -> Trial:
    message = inputs.randbytes(MESSAGE_SIZE)
    return gives(ethereum.hash_to_g2(message).encode(), msg=message, dst=ethereum.SIGNATURE_TAG)


def _sign(inputs: Inputs) -> Trial:
    (secret,), message = _secrets(1, inputs), inputs.randbytes(MESSAGE_SIZE)
    return gives(ethereum.bls_sign(secret, message), sk=encode_scalar(secret), msg=message)


def _verify(inputs: Inputs) -> Trial:
    (secret,), message = _secrets(1, inputs), inputs.randbytes(MESSAGE_SIZE)
    key, signature = ethereum.bls_public_key(secret), ethereum.bls_sign(secret, message)
    return gives(b"", pk=key, msg=message, sig=signature)


def _aggregate(inputs: Inputs) -> Trial:
    points = [_point(BLS12_381.G2, inputs) for _ in range(10)]
    return gives(ethereum.compress(reduce(add, points)), sigs=[*map(ethereum.compress, points)])


def _fast_aggregate_verify(inputs: Inputs) -> Trial:
    secrets, message = _secrets(10, inputs), inputs.randbytes(MESSAGE_SIZE)
    keys = [*map(ethereum.bls_public_key, secrets)]
    return gives(b"", pks=keys, msg=message, sig=ethereum.bls_sign(sum(secrets), message))


def _aggregate_verify(inputs: Inputs) -> Trial:
    secrets = _secrets(10, inputs)
    messages = [inputs.randbytes(MESSAGE_SIZE) for _ in secrets]
    total = reduce(
        add, (k * ethereum.hash_to_g2(m) for k, m in zip(secrets, messages, strict=True))
    )
    keys = [*map(ethereum.bls_public_key, secrets)]
    return gives(b"", pks=keys, msgs=messages, sig=ethereum.compress(total))


def bls_rows() -> Iterator[Row]:
    yield row("bls.keygen", _keygen)
    yield row("bls.public_key", _public_key)
    yield row("bls.hash_to_g2", _hash)
    yield row("bls.sign", _sign)
    yield row("bls.verify", _verify)
    yield row("bls.pop_prove", _pop_prove)
    yield row("bls.pop_verify", _pop_verify)
    yield row("bls.aggregate", _aggregate, "_x10")
    yield row("bls.aggregate_keys", _aggregate_keys, "_x10")
    yield row("bls.fast_aggregate_verify", _fast_aggregate_verify, "_x10")
    yield row("bls.aggregate_verify", _aggregate_verify, "_x10", is_long=True)
