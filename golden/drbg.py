"""SP 800-90A's CTR_DRBG on AES-256, without a derivation function or additional input."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from golden.suites import xor

SEED_SIZE = 48


class CtrDrbg:
    """With the device's seed, `generate` gives the bytes that its schemes draw."""

    def __init__(self, seed: bytes) -> None:
        self._key, self._v = bytes(32), 0
        self.reseed(seed)

    def reseed(self, seed: bytes) -> None:
        state = xor(self._stream(SEED_SIZE), seed)
        self._key, self._v = state[:32], int.from_bytes(state[32:])

    def generate(self, size: int) -> bytes:
        output = self._stream(size)
        self.reseed(bytes(SEED_SIZE))
        return output

    def _stream(self, size: int) -> bytes:
        counter = ((self._v + 1) % 2**128).to_bytes(16)
        self._v += -(-size // 16)
        return Cipher(algorithms.AES(self._key), modes.CTR(counter)).encryptor().update(bytes(size))
