"""Models of the schemes in docs/schemes/.

A model has a method for each operation of `sealcore batch`, with the same argument names (`from` is
`from_`), and gives that operation's answer. `random(n)` is one request for n random bytes.
"""

from typing import Any

from golden.groups import DL, E521, FOURQ, KUMMER, P256, PAIRINGS
from golden.schemes.barreto import Blmq, Clsc
from golden.schemes.baselines import ElGamalDsa, ElGamalSchnorr
from golden.schemes.behnia import CertFree
from golden.schemes.elliott import JointSeg, KummerSeg, LongSchnorr, Qdsa, Seg
from golden.schemes.rsa import Rsa
from golden.schemes.schnorr import Schnorr
from golden.schemes.zheng import Zheng

_ON_CURVE: dict[str, dict[str, Any]] = {
    curve: {
        "blmq": Blmq("blmq", 2, pairing),
        "schnorr_gt": Schnorr("schnorr_gt", 3, pairing.GT),
        "zheng_gt": Zheng("zheng_gt", 4, pairing.GT),
        "clsc": Clsc("clsc", 5, pairing),
    }
    for curve, pairing in PAIRINGS.items()
}
PAIRING_SCHEMES = tuple(_ON_CURVE["bn254"])

SCHEMES: dict[str, Any] = {
    scheme.name: scheme
    for scheme in (
        *_ON_CURVE["bn254"].values(),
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


def model_of(name: str, curve: str) -> Any:
    """Only a pairing scheme heeds `curve`. `SCHEMES` has those on bn254."""
    return _ON_CURVE[curve].get(name, SCHEMES[name])
