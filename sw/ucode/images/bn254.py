"""BN254 as mcl names it (Fp254BNb), with mcl's generators. It is not Ethereum's alt_bn128."""

from ucode.algebra.families import BnCurve
from ucode.emit import Microcode
from ucode.kernels.pairing_curve import compiled

BN254 = BnCurve(
    u=-(2**62 + 2**55 + 1),
    b=2,
    xi=(1, 1),
    twist="D",
    g1=(-1, 1),
    g2=(
        (
            0x1C2141648FED8BA0F2A3FEBE8B98509BF86398D1FD1050C88FC3D88BE3D15DB1,
            0x093772AA06EA4ACF488CE113F4A56AEB6C23264001C1501C1C59CD47FAAC6D0F,
        ),
        (
            0x1EB672F0D5335990C9B12F9839B1A8804393211B198237C5ACFC4D69D51186A0,
            0x118C5D037558E51EFDD3CF3530D8C5CB65C52F9CF639ED6D81DDC6C16B76EEC0,
        ),
    ),
)


def microcode() -> Microcode:
    return compiled(
        BN254, "bn254", unrolled={"g1", "g1_batch", "g2", "gt", "pairing"}, types="sc_bn254"
    )
