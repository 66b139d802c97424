"""Models of the schemes in docs/schemes/.

A model has a method for each operation of `sealcore batch`, with the same argument names (`from` is
`from_`), and gives that operation's answer. `random(n)` is one request for n random bytes.
"""

from typing import Any

from golden.groups import DL, E521, FOURQ, GT, KUMMER, P256
from golden.schemes.barreto import Blmq, Clsc
from golden.schemes.baselines import ElGamalDsa, ElGamalSchnorr
from golden.schemes.behnia import CertFree
from golden.schemes.elliott import JointSeg, KummerSeg, LongSchnorr, Qdsa, Seg
from golden.schemes.rsa import Rsa
from golden.schemes.schnorr import Schnorr
from golden.schemes.zheng import Zheng

SCHEMES: dict[str, Any] = {
    scheme.name: scheme
    for scheme in (
        Blmq("blmq", 2, GT),
        Schnorr("schnorr_gt", 3, GT),
        Zheng("zheng_gt", 4, GT),
        Clsc("clsc", 5, GT),
        LongSchnorr("schnorr_e521", 6, E521),
        Qdsa("qdsa", 7, KUMMER),
        Seg("seg", 8, E521),
        KummerSeg("kummer_seg", 9, KUMMER),
        JointSeg("joint_seg", 10, E521),
        Zheng("zheng_dl", 11, DL),
        Zheng("zheng_ec", 12, P256),
        Rsa("rsa", 13, curve=0),
        ElGamalDsa("elgamal_dsa", 14, DL),
        ElGamalSchnorr("elgamal_schnorr", 15, DL),
        ElGamalDsa("elgamal_ecdsa", 16, P256),
        ElGamalSchnorr("elgamal_ecschnorr", 17, P256),
        CertFree("certfree", 18, FOURQ),
    )
}
