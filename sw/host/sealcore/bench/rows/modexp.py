"""Powers and primes, checked against Python's integers."""

from collections.abc import Iterator
from functools import partial
from math import prod

from cryptography.hazmat.primitives.asymmetric import padding, rsa, utils
from cryptography.hazmat.primitives.hashes import SHA256

from golden.groups import DL
from golden.schemes.rsa import EXPONENT, HALF, SIZE, find_prime
from sealcore.bench.row import Inputs, Row, Trial, gives, row
from sealcore.bench.rows.arithmetic import mul_rows, multiples, scalar_rows

PKCS1 = padding.PKCS1v15(), utils.Prehashed(SHA256())


def _odd(size: int, inputs: Inputs) -> int:
    return inputs.getrandbits(8 * size) | 1 << 8 * size - 1 | 1


def _powers(size: int, exponent_size: int, inputs: Inputs, count: int = 1) -> Trial:
    modulus, arguments, powers = _odd(size, inputs), {}, []
    for end in ("", "2")[:count]:
        base, exponent = inputs.randrange(modulus), _odd(exponent_size, inputs)
        arguments[f"base{end}"] = base.to_bytes(size)
        arguments[f"exponent{end}"] = exponent.to_bytes(exponent_size)
        powers.append(pow(base, exponent, modulus))
    product = prod(powers) % modulus
    return gives(product.to_bytes(size), **arguments, modulus=modulus.to_bytes(size))


def rsa_key(p: int, q: int) -> rsa.RSAPrivateKey:
    d, public = pow(EXPONENT, -1, (p - 1) * (q - 1)), rsa.RSAPublicNumbers(EXPONENT, p * q)
    numbers = rsa.RSAPrivateNumbers(p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public)
    return numbers.private_key(unsafe_skip_rsa_key_validation=True)


def _rsa_signature(inputs: Inputs) -> Trial:
    """The base is a padded digest, so that OpenSSL can do the same work."""
    p, q = find_prime(inputs.randbytes), find_prime(inputs.randbytes)
    key = rsa_key(p, q)
    signature, numbers = key.sign(inputs.randbytes(32), *PKCS1), key.private_numbers()
    halves = {"p": p, "q": q, "dp": numbers.dmp1, "dq": numbers.dmq1, "qinv": numbers.iqmp}
    return gives(
        signature,
        base=pow(int.from_bytes(signature), EXPONENT, p * q).to_bytes(SIZE),
        modulus=(p * q).to_bytes(SIZE),
        e=EXPONENT.to_bytes(3),
        **{name: number.to_bytes(HALF) for name, number in halves.items()},
    )


def _prime(inputs: Inputs) -> Trial:
    return gives(b"\1", n=find_prime(inputs.randbytes).to_bytes(HALF), rounds=5)


def rows() -> Iterator[Row]:
    yield row("modexp", partial(_powers, 128, 128), "_1024")
    yield row("modexp", partial(_powers, 256, 256), "_2048")
    yield row("modexp", partial(_powers, 256, 32), "_2048_e256")
    yield row("modexp", partial(_powers, 512, 512), "_4096", is_long=True)
    yield row("modexp_double", partial(_powers, 256, 32, count=2), "_2048_e256")
    yield row("modexp_crt", _rsa_signature, "_2048")
    yield row("is_prime", _prime, "_1024")
    yield from mul_rows("dl.pow", DL)
    yield row("dl.pow_double", multiples(DL, "scalar*G", "scalar2*point2"))
    yield from scalar_rows("dl", DL)
