import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden.groupsc import SUITES
from golden.suites import expand_message_xmd, kmacxof, to_scalar


@pytest.mark.parametrize(
    ("message", "length", "start"),
    [
        (b"", 32, "68a985b87eb6b46952128911f2a4412bbc302a9d759667f87f7a21d803f07235"),
        (b"abc", 32, "d8ccab23b5985ccea865c6c97b6e5b8350e794e603b4b97902f53a8a0d605615"),
        (b"", 128, "af84c27ccfd45d41914fdff5df25293e221afc53d8ad2ac06d5e3e29485dadbee0d12158"),
    ],
)
def test_known_answers_of_rfc_9380(message, length, start):
    dst = b"QUUX-V01-CS02-with-expander-SHA256-128"
    assert expand_message_xmd("sha256", message, dst, length).hex().startswith(start)


def test_a_sample_of_sp_800_185():
    out = kmacxof(bytes(range(64, 96)), bytes(range(4)), b"My Tagged Application", 64)
    assert out.hex().startswith("1755133f1534752aad0748f2c706fb5c784512cab835cd15")


def test_scalars_are_never_zero():
    assert [to_scalar(bytes([n]), 7) for n in (0, 5, 6)] == [1, 6, 1]


def test_suite_use_and_field_boundaries_all_matter():
    splits = [(b"ab",), (b"a", b"b"), (b"ab", b"")]
    outputs = {suite.x(use, *fields) for suite in SUITES for use in "xy" for fields in splits}
    assert len(outputs) == 12


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(SUITES), st.binary(max_size=40))
def test_decryption_undoes_encryption(suite, message):
    body = suite.encrypt(b"secret", message)
    assert suite.fits(body)
    assert suite.decrypt(b"secret", body) == message
