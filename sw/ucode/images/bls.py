"""BLS signatures on BLS12-381."""

from ucode.emit import Microcode
from ucode.images.bls12_381 import BLS12_381 as CURVE
from ucode.kernels.bls import image
from ucode.kernels.pairing_curve import encoding


def microcode() -> Microcode:
    numbers = {"ORDER": CURVE.order.to_bytes(32), "HALF_MODULUS": (CURVE.p // 2).to_bytes(48)}
    values = {"sc_g1 sc_bls_minus_generator": encoding(-CURVE.g1_generator)}
    return Microcode(image(CURVE), numbers, values)
