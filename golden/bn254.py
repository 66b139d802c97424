"""Short names for mcl's BN254 (Fp254BNb, not Ethereum's alt_bn128)."""

from golden.pairings import BN254, Point, encode_scalar

G1, G2, GT = BN254.groups
P, ORDER, pairing, decode_scalar = BN254.p, BN254.order, BN254.pairing, BN254.decode_scalar

__all__ = ["G1", "G2", "GT", "ORDER", "P", "Point", "decode_scalar", "encode_scalar", "pairing"]
