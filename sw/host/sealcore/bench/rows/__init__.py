"""Every row of the benchmark. A family's rows stand together, so its microcode loads once."""

import csv
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from sealcore.bench.row import Row
from sealcore.bench.rows import (
    curves,
    ethereum,
    first_calls,
    groupsc,
    modexp,
    pairings,
    schemes,
    symmetric,
)
from sealcore.request import unknown

FAMILIES: dict[str, list[Row]] = {
    "Hashes and ciphers": [*symmetric.rows()],
    "BN254 (mcl's Fp254BNb)": [*pairings.rows("bn254")],
    "Group signcryption": [*groupsc.rows()],
    "Other schemes on mcl's BN254": [*schemes.rows("blmq schnorr_gt zheng_gt clsc")],
    "BLS12-381": [*pairings.rows("bls12_381")],
    "The schemes on BLS12-381": [*groupsc.bls12_381_rows(), *schemes.bls12_381_rows()],
    "alt_bn128 (Ethereum's BN254)": [*pairings.rows("alt_bn128")],
    "Ethereum": [*ethereum.alt_bn128_rows(), *ethereum.bls_rows()],
    "FourQ": [*curves.fourq_rows(), *schemes.rows("certfree")],
    "X25519": [*curves.x25519_rows()],
    "P-256": [*curves.p256_rows(), *schemes.rows("zheng_ec elgamal_ecdsa elgamal_ecschnorr")],
    "E-521": [*curves.e521_rows(), *schemes.rows("schnorr_e521 qdsa seg kummer_seg joint_seg")],
    "2048-bit numbers": [*modexp.rows(), *schemes.rows("zheng_dl elgamal_dsa elgamal_schnorr rsa")],
}
FAMILIES["First calls"] = [*first_calls.rows(chain(*FAMILIES.values()))]
ROWS = {row.name: row for family in FAMILIES.values() for row in family}
FAMILY_OF = {row.name: title for title, family in FAMILIES.items() for row in family}


class Target(NamedTuple):
    must_us: int
    goal_us: int


HEADLINE = "headline"  # selects the rows that have a target
TARGETS = {
    line["operation"]: Target(int(line["must_us"]), int(line["goal_us"]))
    for line in csv.DictReader(
        files("sealcore.bench").joinpath("targets.csv").read_text().splitlines()
    )
}


def select(patterns: Iterable[str]) -> list[Row]:
    """The rows that any of the shell patterns names, in the table's order."""
    names: set[str] = set()
    for pattern in map(str.lower, patterns):
        found = TARGETS if pattern == HEADLINE else [n for n in ROWS if fnmatchcase(n, pattern)]
        if not found:
            raise unknown("row", pattern, [*ROWS, HEADLINE], "`sealcore bench list` names them")
        names.update(found)
    return [row for row in ROWS.values() if row.name in names]
