"""What a repeated call does not pay: microcode, the checks on keys and points, and cold caches."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sealcore.bench.row import Arguments, Inputs, Row, Trial

COLD = "sha256", "bn254.pairing", "groupsc.signcrypt", "fourq.mul", "zheng_ec.signcrypt"
IMPORTS = {
    "bn254": "bn254.g1_mul bn254.g2_mul bn254.gt_pow groupsc.signcrypt groupsc.unsigncrypt "
    "clsc.signcrypt",
    "alt_bn128": "alt_bn128.g2_mul alt_bn128.gt_pow",
    "bls12_381": "bls12_381.g1_mul bls12_381.g2_mul bls12_381.gt_pow",
    "fourq": "fourq.mul certfree.encrypt certfree.verify",
    "x25519": "",
    "p256": "p256.mul zheng_ec.signcrypt",
    "e521": "e521.mul e521.ladder seg.signcrypt kummer_seg.signcrypt",
    "dl": "modexp_2048_e256 dl.pow zheng_dl.signcrypt rsa.signcrypt",
}
OTHER_WORK: tuple[str, Arguments] = "kummer_seg.keygen", {}
FORGET_KEYS: tuple[str, Arguments] = "zeroize", {}


def _loading(curve: str) -> tuple[str, Arguments]:
    """The cheapest call that makes a curve's microcode resident."""
    return f"{curve}.scalar_decode", {"a": bytes(66 if curve == "e521" else 32)}


def _after(row: Row, name: str, *before: tuple[str, Arguments], is_import: bool = True) -> Row:
    def prepare(inputs: Inputs) -> Trial:
        return replace(row.prepare(inputs), before=before)

    return Row(name, row.op, prepare, is_import)


def rows(repeated: Iterable[Row]) -> Iterator[Row]:
    row = {row.name: row for row in repeated}
    for name in COLD:
        yield _after(row[name], f"{name}_cold", OTHER_WORK, FORGET_KEYS, is_import=False)
    for curve, names in IMPORTS.items():
        other = _loading("p256" if curve == "x25519" else "x25519")
        yield _after(row[f"{curve}.scalar_decode"], f"{curve}.load", other)
        for name in names.split():
            yield _after(row[name], f"{name}_import", FORGET_KEYS, _loading(curve))
