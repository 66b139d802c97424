"""Groups for discrete logarithms: a 256-bit prime order q, modulo a 2048-bit prime p.

Each follows from a seed by FIPS 186-4's appendices A.1.1.2 and A.2.3, with SHA-256.
"""

from dataclasses import dataclass
from hashlib import sha256

MODULUS_BITS, ORDER_BITS = 2048, 256


def _hash(data: bytes) -> int:
    return int.from_bytes(sha256(data).digest())


@dataclass(frozen=True)
class DlGroup:
    seed: bytes
    counter: int  # of the candidates for p that are not prime

    @property
    def order(self) -> int:
        return _hash(self.seed) | 1 << ORDER_BITS - 1 | 1

    @property
    def modulus(self) -> int:
        blocks = MODULUS_BITS // ORDER_BITS
        first = int.from_bytes(self.seed) + 1 + blocks * self.counter
        hashes = (_hash((first + j).to_bytes(len(self.seed))) for j in range(blocks))
        x = sum(block << ORDER_BITS * j for j, block in enumerate(hashes)) | 1 << MODULUS_BITS - 1
        return x - x % (2 * self.order) + 1

    def generator(self, index: int = 1) -> int:
        root = _hash(self.seed + b"ggen" + bytes([index, 0, 1]))
        return pow(root, self.modulus // self.order, self.modulus)
