"""The hash and cipher cores' commands as transactions, and what they should give."""

import hashlib

import cryptography_vectors
from cocotb.handle import ArrayObject, HierarchyObject
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.ciphers.modes import CBC, CTR

from sim.bench import REG, Bench, bench_test
from sim.runner import simulate, variant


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

    async def zeros(self, name, size, flags=0):
        await self.command(name, 0, size, REG.COMMAND_IMMEDIATE | flags)

    async def reserve(self, size):
        """Sends output to a random alignment, and returns a coroutine function that awaits it."""
        address = self.memory.place(b"\xa5" * size, self.random.randrange(4))
        await self.target(address, size)

        async def output():
            assert await self.status() == REG.STATUS_DONE
            return self.memory.get(address, size)

        return output

    async def output(self, name, size):
        """What a command makes of `size` zeros."""
        output = await self.reserve(size)
        await self.zeros(name, size)
        return await output()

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

    async def check_refused(self, *commands):
        """Sends pairs of a name and a size, of which only the last is wrong, and then wipes."""
        for name, size in commands:
            assert await self.status() == REG.STATUS_DONE, commands
            await self.target(self.memory.BASE, self.memory.SIZE)
            await self.send(name, self.random.randbytes(size))
        assert await self.status() == REG.STATUS_DONE | REG.STATUS_REFUSED, commands
        await self.wipe()

    async def check_interruptions(self, start, check, delays):
        """A wipe or a reset, at each delay after `start`, leaves cores that pass `check`."""
        for delay in delays:
            await start()
            await self.idle(delay)
            await (self.wipe() if delay % 2 else self.reset(1))
            await self.idle(3)
            assert await self.read(REG.STATUS) == 0
            await check()

    async def traces(self, work, clear):
        """The signals in which two runs of `work` on different secrets differ after `clear`."""
        states = []
        for name in (b"", b"a", b"b"):
            self.memory.free = 0
            self.memory.bytes[:] = bytes(self.memory.SIZE)
            self.random.seed(0)
            await work(hashlib.shake_128(name).digest(160))
            await clear()
            await self.read(REG.ID)
            await self.idle(40)  # an access outlasts a wipe
            self.ports.memory_data.value = 0
            await self.idle(2)
            states.append(snapshot(self.dut))
        _, first, second = states
        return [path for path in first if first[path] != second[path]]

    async def check_no_trace(self, work, holder):
        """`work` leaves its secret in a signal named like `holder`, until a wipe or a reset."""
        assert any(holder in path for path in await self.traces(work, lambda: self.idle(1)))
        assert await self.traces(work, self.wipe) == []
        assert await self.traces(work, self.reset) == []

    async def check_registers_are_blank(self):
        words = {offset: await self.read(offset) for offset in range(0, 0x1000, 4)}
        shown = {offset for offset, word in words.items() if word}
        counters = {REG.COUNT_SYMMETRIC, REG.COUNT_BUS}
        constants = {REG.ID, REG.FEATURES, REG.ENGINE_STATUS}  # the last says that there is none
        assert shown - counters == constants

    def random_case(self, cipher, mode, size):
        key_size, block = (self.random.choice([16, 24, 32]), 16) if cipher == "aes" else (24, 8)
        size = size if mode == "ctr" else -(-size // block) * block
        return cipher, mode, *map(self.random.randbytes, (key_size, block, size))


MODES = [("aes", "ctr")] + [(c, f"cbc_{d}crypt") for c in ("aes", "tdes") for d in ("en", "de")]

symmetric_test = bench_test(SymmetricBench)


def run(test_file, bus="wishbone", **environment):
    """The model builds much sooner without the engine."""
    verilog = variant(bus=bus, cores="sha,keccak,aes,tdes,gcm")
    simulate(test_file, verilog, "Sealcore", **environment)


def snapshot(scope):
    """Every signal and memory word in the design, but for the counts of cycles."""
    if isinstance(scope, HierarchyObject | ArrayObject):
        return {path: value for child in scope for path, value in snapshot(child).items()}
    return {} if "counters_counts" in scope._path else {scope._path: str(scope.value)}


def reference(cipher, mode, key, iv, text):
    both = Cipher({"aes": AES, "tdes": TripleDES}[cipher](key), (CTR if mode == "ctr" else CBC)(iv))
    return (both.decryptor() if mode == "cbc_decrypt" else both.encryptor()).update(text)


def known_answers(path):
    """The cases in one of NIST's response files, as dictionaries of text with upper-case keys."""
    with cryptography_vectors.open_vector_file(path, "r") as file:
        paragraphs = file.read().split("\n\n")
    lines = ([line for line in text.splitlines() if line[:1].isalpha()] for text in paragraphs)
    fields = ([line.upper().replace(" ", "").partition("=") for line in case] for case in lines)
    cases = [{name: value for name, _, value in case} for case in fields]
    assert any(cases)
    return [case for case in cases if case]
