"""X25519 through `sealcore batch`, against RFC 7748's vectors and `cryptography`."""

import re
from random import Random

import cryptography_vectors
import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from golden.tests.scalar_cases import limb_edges
from sim.e2e.c_program import initialiser, shown

P = 2**255 - 19
ORDER_8 = 325606250916557431795983626356110631294008115727848805560023387167927233504
SMALL_ORDER = [0, 1, P - 1, P, P + 1, ORDER_8, pow(ORDER_8, -1, P), 2**255]
SCALARS = [Random(0).randbytes(32), bytes(32), b"\xff" * 32]


def encode(number):
    return number.to_bytes(32, "little")


def x25519(scalar, point=b"\x09" + bytes(31)):
    key = X25519PrivateKey.from_private_bytes(scalar)
    return key.exchange(X25519PublicKey.from_public_bytes(point))


def test_the_rfc(batch):
    with cryptography_vectors.open_vector_file("asymmetric/X25519/rfc7748.txt", "r") as file:
        cases = re.findall(r"SCALAR = (\w+)\s+INPUT_U = (\w+)\s+OUTPUT_U = (\w+)", file.read())
    assert cases
    for scalar, point, expected in cases:
        assert batch.out(op="x25519", scalar=scalar, point=point).hex() == expected


def test_any_point_is_accepted(batch):
    """Half of them lie on the twist, and some are not reduced or have their top bit set."""
    random = Random(1)
    for u in *limb_edges(P), 2**255 - 1, P + 2, 2**255 + 9:
        if u % 2**255 % P not in SMALL_ORDER:
            scalar, point = random.randbytes(32), encode(u)
            assert batch.out(op="x25519", scalar=scalar, point=point) == x25519(scalar, point)


@pytest.mark.parametrize("u", SMALL_ORDER)
def test_a_result_of_zero_is_refused(batch, u):
    batch.refuses("identity", "point", op="x25519", scalar=SCALARS[0], point=encode(u))


@pytest.mark.parametrize("point", [{}, {"point": x25519(b"\x01" * 32)}], ids=["fixed", "variable"])
def test_products_in_constant_time(batch, point):
    answers = batch.warm_answers([{"op": "x25519", "scalar": k} | point for k in SCALARS])
    assert [a["out"] for a in answers] == [x25519(k, *point.values()).hex() for k in SCALARS]
    assert len({answer["cycles"] for answer in answers}) == 1


def test_in_place_at_any_alignment():
    assert shown(f"""
        memcpy(out + 1, (uint8_t[]){initialiser(SCALARS[0])}, 32);
        OK(sc_x25519(out + 35, out + 1, NULL));
        OK(sc_x25519(out + 1, out + 1, out + 35));
        CHECK(sc_x25519(out + 1, out + 1, out + 100) == SC_IDENTITY);
        show(out + 1, 32);""") == [x25519(SCALARS[0], x25519(SCALARS[0]))]
