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


def recovered(*mishaps):
    """X25519's answer after each of these statements, which find its microcode loaded."""
    steps = "".join(
        f"OK(sc_x25519_load()); {{ {mishap} }} OK(sc_x25519(out, k, NULL)); show(out, 32);"
        for mishap in mishaps
    )
    return shown(
        f"""static const uint8_t k[] = {initialiser(K)};
        volatile uint32_t *const program = sc_register(SC_REG_ENGINE_PROGRAM);
        {steps}""",
        '#include "x25519_microcode.h"',
    )


def test_the_call_after_a_mishap_is_right():
    mishaps = [
        # A kernel that never ends.
        """for (size_t i = 0; i < SC_REG_ENGINE_PROGRAM_WORDS; i++) program[i] = 0;
        CHECK(sc_x25519(out, k, NULL) == SC_TIMEOUT);""",
        # Microcode that spoils the constants.
        """for (uint32_t i = 0, word = 1; i < SC_REG_ENGINE_PROGRAM_WORDS; i++)
            program[i] = word = word * 1664525 + 1013904223;
        (void)sc_x25519(out, k, NULL);
        OK(sc_zeroize());""",
        # A call that was abandoned with half its input pushed, or with its kernel running.
        "sc_engine_push(k, 12); OK(sc_init(NULL));",
        """*sc_register(SC_REG_ENGINE_START) = sc_x25519_microcode.load_next->entry;
        OK(sc_zeroize());""",
    ]
    assert recovered(*mishaps) == [PUBLIC] * len(mishaps)
