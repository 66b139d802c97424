"""RSA's paddings, and its keys from a seed that finds primes early. test_schemes.py has more."""

import pytest
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateNumbers, RSAPublicNumbers

from golden.drbg import SEED_SIZE, CtrDrbg
from golden.formats import HEADER_SIZE, split
from golden.schemes import SCHEMES
from golden.tests.scheme_cases import hostile
from sealcore.device import simulated_device

SEED = "lucky 240"


def models_keys():
    return SCHEMES["rsa"].keygen(CtrDrbg(SEED.encode().ljust(SEED_SIZE, b"\0")).generate)


def secret_parts(sk):
    return split(sk[HEADER_SIZE:-256], *[128] * 5)


def test_a_key_is_the_models_and_passes_openssls_checks():
    with simulated_device(seed=SEED) as device:
        keys = device.call("rsa.keygen")
    assert keys.outputs == models_keys()
    p, q, *others = map(int.from_bytes, secret_parts(keys["sk"]))
    public = RSAPublicNumbers(65537, int.from_bytes(keys["pk"][HEADER_SIZE:]))
    d = pow(65537, -1, (p - 1) * (q - 1))
    assert RSAPrivateNumbers(p, q, d, *others, public).private_key().key_size == 2048


@pytest.mark.parametrize("padding", ["OAEP", "PSS"])
def test_every_part_of_a_padding_is_checked(batch, padding):
    forgeries = [call for title, call in hostile("rsa").items() if title.startswith(padding)]
    assert forgeries
    for call in forgeries:
        batch.refuses("rejected", **call.request)
