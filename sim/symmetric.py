"""The hash and cipher cores' commands as transactions, and what they should give."""

import hashlib

import cryptography_vectors
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.ciphers.modes import CBC, CTR

from sim.bench import REG, WITHOUT_ENGINE, Bench, bench_test
from sim.runner import simulate


def op(name):
    return getattr(REG, f"OP_{name.upper()}")


class SymmetricBench(Bench):
    async def command(self, name, address=0, size=0, flags=0):
        await self.write(REG.ADDRESS, address)
        await self.write(REG.COMMAND, op(name) | flags | size << REG.COMMAND_SIZE_SHIFT)

    async def send(self, name, data, alignment=None, flags=0):
        """A command on bytes in memory, at a random alignment unless one is given."""
        alignment = self.random.randrange(4) if alignment is None else alignment
        await self.command(name, self.memory.place(data, alignment), len(data), flags)

    async def target(self, address, size):
        self.memory.writable = range(address, address + size)
        await self.command("target", address, 4, REG.COMMAND_IMMEDIATE)

    async def status(self):
        """Waits for the queue to run dry."""
        await self.command("target", 0, 4, REG.COMMAND_IMMEDIATE | REG.COMMAND_SIGNAL)
        return await self.wait()

    async def wipe(self):
        await self.write(REG.WIPE, 0)

    async def state(self):
        words = [await self.read(REG.DIGEST + 4 * i) for i in range(REG.DIGEST_WORDS)]
        return b"".join(word.to_bytes(4, "little") for word in words)

    async def digest(self, algorithm):
        await self.command("finish", flags=REG.COMMAND_SIGNAL)
        assert await self.wait() == REG.STATUS_DONE
        return (await self.state())[: hashlib.new(algorithm).digest_size]

    async def hash(self, algorithm, *pieces, alignment=None):
        await self.command(algorithm)
        for piece in pieces:
            await self.send("absorb", piece, alignment)
        return await self.digest(algorithm)

    async def set_key(self, cipher, key, iv):
        await self.send(f"{cipher}_key", key)
        await self.send("iv", iv)

    async def crypt(self, cipher, mode, key, iv, text, source=None, target=None):
        """`source` and `target` are addresses; by default they are apart and randomly aligned."""
        await self.set_key(cipher, key, iv)
        source = source or self.memory.place(text, self.random.randrange(4))
        target = target or self.memory.place(b"\xa5" * len(text), self.random.randrange(4))
        await self.target(target, len(text))
        await self.command(mode, source, len(text), REG.COMMAND_SIGNAL)
        assert await self.wait() == REG.STATUS_DONE
        return self.memory.get(target, len(text))

    async def check_hash(self, algorithm, *pieces, **options):
        expected = hashlib.new(algorithm, b"".join(pieces)).digest()
        assert await self.hash(algorithm, *pieces, **options) == expected, list(map(len, pieces))

    async def check_crypt(self, *case, **options):
        assert await self.crypt(*case, **options) == reference(*case), (case, options)

    def random_case(self, cipher, mode, size):
        key_size, block = (self.random.choice([16, 24, 32]), 16) if cipher == "aes" else (24, 8)
        size = size if mode == "ctr" else -(-size // block) * block
        return cipher, mode, *map(self.random.randbytes, (key_size, block, size))


MODES = [("aes", "ctr")] + [(c, f"cbc_{d}crypt") for c in ("aes", "tdes") for d in ("en", "de")]

symmetric_test = bench_test(SymmetricBench)


def run(test_file):
    simulate(test_file, WITHOUT_ENGINE, "Sealcore")


def reference(cipher, mode, key, iv, text):
    both = Cipher({"aes": AES, "tdes": TripleDES}[cipher](key), (CTR if mode == "ctr" else CBC)(iv))
    return (both.decryptor() if mode == "cbc_decrypt" else both.encryptor()).update(text)


def known_answers(path):
    """The cases in one of NIST's response files, as dictionaries of text with upper-case keys."""
    with cryptography_vectors.open_vector_file(path, "r") as file:
        paragraphs = file.read().split("\n\n")
    lines = ([line for line in text.splitlines() if line[:1].isalpha()] for text in paragraphs)
    cases = [dict(line.upper().replace(" ", "").split("=") for line in case) for case in lines]
    assert any(cases)
    return [case for case in cases if case]
