"""Compiles the kernels into a folder: `python -m ucode build/ucode`."""

import sys
from pathlib import Path

from ucode import emit
from ucode.bn254 import BN254
from ucode.kernels.batch import BASES, LANES
from ucode.kernels.bn import encoding, image


def main(folder: Path) -> None:
    compiled = image(BN254)
    values = {
        "sc_bn254_g1 sc_bn254_g1_generator": encoding(BN254.g1_generator),
        "sc_bn254_g2 sc_bn254_g2_generator": encoding(BN254.g2_generator),
    }
    folder.mkdir(parents=True, exist_ok=True)
    stem = folder / "bn254_microcode"
    stem.with_suffix(".txt").write_text(emit.report(compiled))
    stem.with_suffix(".h").write_text(
        emit.header("bn254", compiled, {"LANES": LANES, "BASES": BASES})
    )
    stem.with_suffix(".c").write_text(emit.source("bn254", compiled, values))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
