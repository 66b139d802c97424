"""Zheng's signcryption and the sign-then-encrypt schemes that Molenaar compares it with."""

from sealcore.scheme_table import scheme

NAMES = (
    "zheng_dl",
    "zheng_ec",
    "rsa",
    "elgamal_dsa",
    "elgamal_schnorr",
    "elgamal_ecdsa",
    "elgamal_ecschnorr",
)

COMMANDS = [command for name in NAMES for command in scheme(name, "keygen signcrypt unsigncrypt")]
