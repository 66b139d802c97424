"""The 2048/256-bit group of a prime field, derived from its seed as FIPS 186-4 says."""

from hashlib import sha256

SEED = b"Sealcore 2048/256-bit group 0055"
COUNTER = 1731
WIDTH = 256


def _hash(data: bytes) -> int:
    return int.from_bytes(sha256(data).digest())


ORDER = _hash(SEED) | 1 << 255 | 1


def candidate(counter: int) -> int:
    """Appendix A.1.1.2: the first of these that is prime is p."""
    start = int.from_bytes(SEED) + 1 + 8 * counter
    x = sum(_hash((start + j).to_bytes(len(SEED))) << 256 * j for j in range(8)) | 1 << 2047
    return x - x % (2 * ORDER) + 1


P = candidate(COUNTER)
GENERATOR = pow(_hash(SEED + b"ggen\1\0\1"), P // ORDER, P)  # appendix A.2.3, with index 1
