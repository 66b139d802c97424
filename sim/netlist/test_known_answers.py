"""Known answers on the netlist that goes into the bitstreams, through its two buses."""

import pytest

from sim.bench import bench_test
from sim.cipher import test_gcm
from sim.engine.bench import EngineBench
from sim.engine.test_kernels import check_bn254
from sim.engine.test_lockstep import loaded
from sim.hash import test_keccak
from sim.netlist.gates import NETLIST, simulate_netlist
from sim.symmetric import MODES, symmetric_test


@pytest.mark.full
def test_known_answers():
    simulate_netlist(__file__, NETLIST, "Sealcore")


class OpaqueEngineBench(EngineBench):
    """A netlist shows no register file, so only the outbox is compared with the model."""

    async def _watch_writes(self):
        pass

    def _compare_writes(self):
        pass


@symmetric_test
async def hashes(bench):
    for size in (3, 150, 300):
        message = bench.random.randbytes(size)
        for algorithm in ("sha1", "sha256"):
            await bench.check_hash(algorithm, message)
        for name in test_keccak.SPONGES:
            await test_keccak.check(bench, name, message, size=28)
        await bench.wipe()


cshake_and_kmac = test_keccak.cshake_and_kmac


@symmetric_test
async def ciphers(bench):
    """The texts are long, to cover the S-boxes, which are initialised block RAMs."""
    random = bench.random.randbytes
    for cipher, mode in MODES:
        for key_size in (16, 24, 32) if cipher == "aes" else (24,):
            iv = random(16 if cipher == "aes" else 8)
            await bench.check_crypt(cipher, mode, random(key_size), iv, random(1024))
    for key_size in (16, 24, 32):
        key, nonce, header, text = map(random, (key_size, 12, 21, 70))
        sealed = await test_gcm.check(bench, [header], [text], key, nonce)
        assert await test_gcm.decrypt(bench, key, nonce, header, sealed[:70], sealed[70:]) == text


@bench_test(OpaqueEngineBench)
async def pairing(bench):
    await check_bn254(bench)


@bench_test(OpaqueEngineBench)
async def random_streams_at_other_clock_ratios(bench):
    program = await loaded(bench, seed=0, kernels=3, steps=120)
    for kernel, period_ps in zip(program.kernels, (3002, 13_400, 31_000), strict=True):
        bench.set_clock(period_ps)
        await bench.run(*kernel)
