"""Ethereum's alt_bn128, from EIP-197. Others call it BN254, but it is not mcl's of that name."""

from ucode.algebra.families import BnCurve
from ucode.emit import Microcode
from ucode.kernels.pairing_curve import compiled

ALT_BN128 = BnCurve(
    u=4965661367192848881,
    b=3,
    xi=(9, 1),
    twist="D",
    g1=(1, 2),
    g2=(
        (
            0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
            0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
        ),
        (
            0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
            0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
        ),
    ),
)


def microcode() -> Microcode:
    return compiled(ALT_BN128, "alt_bn128", unrolled={"g1", "g1_batch", "g2", "pairing"})
