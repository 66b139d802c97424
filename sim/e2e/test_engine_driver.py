"""What the driver does for every curve: switching microcode, and recovering from a bad one."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from golden import e521, fourq
from golden.bn254 import G1
from sim.e2e.c_program import initialiser, shown

K = bytes([7, *range(30), 0])
PUBLIC = X25519PrivateKey.from_private_bytes(K).public_key().public_bytes_raw()


def test_curves_can_be_mixed(batch):
    big, little = int.from_bytes(K), int.from_bytes(K, "little")
    calls = [
        ({"op": "bn254.g1_mul", "scalar": K}, (big * G1.generator()).encode()),
        ({"op": "x25519", "scalar": K}, PUBLIC),
        ({"op": "e521.mul", "scalar": K + bytes(34)}, (little * e521.G).encode()),
        ({"op": "modexp", "base": K, "exponent": "03", "modulus": "0d"}, bytes([big**3 % 13])),
        ({"op": "fourq.mul", "scalar": K}, (little * fourq.G).encode()),
    ]
    for fields, expected in calls + calls[::2]:
        assert batch.out(**fields) == expected


def test_a_kernel_that_never_ends_is_stopped():
    assert shown(f"""
        static const uint8_t k[] = {initialiser(K)};
        OK(sc_x25519_load());
        for (size_t i = 0; i < 2 << 13; i++) sc_register(SC_REG_ENGINE_PROGRAM)[i] = 0;
        CHECK(sc_x25519(out, k, NULL) == SC_TIMEOUT);
        OK(sc_x25519(out, k, NULL));
        show(out, 32);""") == [PUBLIC]
