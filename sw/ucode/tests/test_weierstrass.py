"""The kernels of a Weierstrass curve on the model, against `cryptography`. P-256's edge cases are
quicker on the simulated SoC, in sim/e2e/test_p256.py."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from ucode.algebra.weierstrass import Curve
from ucode.images.p256 import P256
from ucode.kernels.weierstrass import image
from ucode.run import RefusalError
from ucode.tests.wiped import WipedRunner

BRAINPOOL = {
    "p": 0xA9FB57DBA1EEA9BC3E660A909D838D726E3BF623D52620282013481D1F6E5377,
    "a": 0x7D5A0975FC2C3057EEF67530417AFFE7FB8055C126DC5C6CE94A4B44F330B5D9,
    "b": 0x26DC5C6CE94A4B44F330B5D9BBD77CBF958416295CF7E1CE6BCCDC18FF8C07B6,
    "x": 0x8BD2AEB9CB7E57CB2C4B482FFC81B7AFB9DE27E1E3BD23C23A4453BD9ACE3262,
    "y": 0x547EF835C3DAC4FD97F8461A14611DC9C27745132DED8E545C1D54C72F046997,
    "order": 0xA9FB57DBA1EEA9BC3E660A909D838D718C397AA3B561A6F7901E0E82974856A7,
}
TOY = {"p": 23, "a": 1, "b": 4, "x": 0, "y": 2, "order": 29}


def encoded(*numbers):
    return b"".join(number.to_bytes(32) for number in numbers)


@pytest.mark.parametrize(
    ("curve", "reference"),
    [(P256, ec.SECP256R1()), (Curve(**BRAINPOOL), ec.BrainpoolP256R1())],
    ids=["p256", "brainpool"],
)
def test_every_kernel_is_right_and_wipes(curve, reference):
    run, p, q = WipedRunner(image(curve)), curve.field.modulus, curve.scalars.modulus

    def times_g(k):
        point = ec.derive_private_key(k % q, reference).public_key().public_numbers()
        return encoded(point.x, point.y)

    def r_of(k):
        return encoded(int.from_bytes(times_g(k)[:32]) % q)

    a, b, k = (Random(seed).randrange(q) for seed in range(3))
    point, double = times_g(k), (encoded(a), times_g(k), encoded(b))
    assert run("add", point, times_g(a)) == times_g(k + a)
    assert run("multiply", point, encoded(a)) == times_g(a * k)
    assert run("multiply_base", encoded(a)) == times_g(a)
    assert run("multiply_double", times_g(b), *double) == times_g(a * b + b * k)
    assert run("multiply_double_base", *double) == times_g(a + b * k)
    assert run("commit", encoded(a)) == r_of(a)
    assert run("commit_double", *double) == r_of(a + b * k)
    assert run("dsa_factors", encoded(a * k % q, b * k % q, k)) == encoded(a, b)
    assert run("decompress", (point[-1] % 2).to_bytes(4), point[:32]) == point

    # Where -a has a root, y = 0 and that x fit the equation without its b.
    root = pow(-curve.generator.a.known, (p + 1) // 4, p)
    with pytest.raises(RefusalError, match="not_on_curve"):
        run("check", encoded(root, 0))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"p": 21}, "must be prime"),
        ({"order": 27}, "must be prime"),
        ({"y": 3}, "not on the curve"),
        ({"order": 7}, "cofactor"),
        ({"order": 31}, "does not have that order"),
        ({}, "256 bits"),
    ],
)
def test_wrong_parameters_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        image(Curve(**TOY | mistake))
