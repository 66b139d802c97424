"""Hashes and ciphers through `sealcore batch`."""

import hashlib
import hmac
from random import Random

import pytest
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.ciphers.modes import CBC, CTR
from hypothesis import given, settings
from hypothesis import strategies as st

from sealcore.schema import MAX_MESSAGE, MIB

quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)


def sized(*sizes):
    return st.sampled_from(sizes).flatmap(lambda size: st.binary(min_size=size, max_size=size))


def encrypt(algorithm, mode, message):
    return Cipher(algorithm, mode).encryptor().update(message)


@pytest.mark.parametrize("op", ["sha1", "sha256"])
def test_hash_of_every_length_to_two_blocks(batch, op):
    for size in range(130):
        message = Random(size).randbytes(size)
        assert batch.out(op=op, msg=message) == hashlib.new(op, message).digest(), size


@quick
@given(key=sized(0, 1, 32, 63, 64, 65, 200), message=st.binary(max_size=300))
def test_hmac(batch, key, message):
    assert batch.out(op="hmac_sha256", key=key, msg=message) == hmac.digest(key, message, "sha256")


@quick
@given(key=sized(16, 24, 32), iv=sized(16) | st.just(b"\xff" * 16), message=sized(*range(100)))
def test_aes_ctr(batch, key, iv, message):
    expected = encrypt(AES(key), CTR(iv), message)
    assert batch.out(op="aes_ctr", key=key, iv=iv, msg=message) == expected


@pytest.mark.parametrize(
    ("name", "algorithm", "key_sizes"), [("aes", AES, (16, 24, 32)), ("tdes", TripleDES, (24,))]
)
@quick
@given(data=st.data())
def test_cbc(batch, name, algorithm, key_sizes, data):
    block = algorithm.block_size // 8
    key, iv = data.draw(sized(*key_sizes)), data.draw(sized(block))
    message = data.draw(sized(*range(0, 10 * block, block)))
    ciphertext = encrypt(algorithm(key), CBC(iv), message)
    assert batch.out(op=f"{name}_cbc_encrypt", key=key, iv=iv, msg=message) == ciphertext
    assert batch.out(op=f"{name}_cbc_decrypt", key=key, iv=iv, msg=ciphertext) == message


@pytest.mark.parametrize("size", [MIB + 1, pytest.param(MAX_MESSAGE, marks=pytest.mark.full)])
def test_long_message(batch, size):
    key, iv, message = map(Random(size).randbytes, (32, 16, size))
    assert batch.out(op="sha256", msg=message) == hashlib.sha256(message).digest()
    expected = encrypt(AES(key), CTR(iv), message)
    assert batch.out(op="aes_ctr", key=key, iv=iv, msg=message) == expected


def test_the_count_is_no_less_than_the_bus_needs(batch):
    size, info = 16 * 1024, batch.ask(op="info")
    cycles = batch.ask(op="sha256", msg=bytes(size))["cycles"]
    assert cycles / info["engine_mhz"] > size / 4 / info["cpu_mhz"]
