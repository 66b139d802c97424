"""Whatever the bus, the program or memory does, the hashes and ciphers finish or report an error,
and the next operation is right."""

import os
from collections import Counter

import pytest

from sim.bench import REG
from sim.bus.test_bus import BUS_ERROR, OPS, REFUSED, check_recovery, start_long_jobs
from sim.cipher import test_gcm
from sim.hash import test_keccak
from sim.symmetric import run, symmetric_test

STRIDE = int(os.environ.get("STRIDE", "1"))  # takes one case in so many
SIZES = {"SHA1": 0, "SHA256": 0, "FINISH": 0, "RESUME": 32, "AES_KEY": 24, "TDES_KEY": 24}
SIZES |= {"KECCAK_RESUME": 200, "KECCAK_SAVE": 200, "GHASH_KEY": 16, "GCM_TAG": 16, "IV": 16}
SCRATCH = 0x8000  # of memory's last bytes, which only unchecked work writes


def test_some_faults(bus):
    run(__file__, bus, STRIDE="12")


@pytest.mark.full
def test_faults(bus):
    run(__file__, bus)


async def check_any_core(bench):
    """The hash comes first: once it is done, so is any write from before the wipe."""
    bench.memory.free = 0
    await bench.check_hash("sha1", bench.random.randbytes(5))
    match bench.random.randrange(3):
        case 0:
            await check_recovery(bench)
        case 1:
            await test_gcm.check(bench, [b"header"], [b"text"])
        case 2:
            await test_keccak.check(bench, "sha3_256", b"message")


async def start_every_core(bench):
    memory = bench.memory
    await bench.target(memory.BASE + memory.SIZE - SCRATCH + bench.random.randrange(4), SCRATCH)
    await bench.command("sha256")
    await test_keccak.start(bench, *test_keccak.SPONGES["sha3_512"])
    await test_gcm.start(bench, bench.random.randbytes(16))


async def send_anything(bench):
    """Mostly of a size that its core may accept, from an address that is mostly in memory."""
    random, memory = bench.random, bench.memory
    name = random.choice([name for name in OPS if name not in ("TARGET", "KECCAK")])
    size = random.choice([SIZES.get(name, 16 * random.randint(1, 6))] * 7 + [random.randrange(70)])
    address = random.choice([memory.BASE + random.randrange(999)] * 30 + [0xFFFF_FFFD, 0])
    flags = REG.COMMAND_IMMEDIATE * (random.random() < 0.3)
    await bench.command(name, address, size, flags)


@symmetric_test
async def any_commands_under_any_delays(bench):
    random, outcomes = bench.random, Counter()
    for _ in range(600 // STRIDE):
        bench.memory.stall, bench.max_delay = random.choice([0, 0.3, 0.9]), random.choice([0, 9])
        await start_every_core(bench)
        for _ in range(random.choice([1, 2, 3, 5, 8, 2 * REG.QUEUE_DEPTH])):
            await send_anything(bench)
        outcomes[await bench.status()] += 1
        await bench.wipe()
        await check_any_core(bench)
    bench.dut._log.info("outcomes: %s", outcomes)
    assert {REG.STATUS_DONE, REFUSED, BUS_ERROR} <= set(outcomes)
    assert set(outcomes) <= {REG.STATUS_DONE, REFUSED, BUS_ERROR, REFUSED | BUS_ERROR}


@symmetric_test
async def a_wipe_or_a_reset_at_every_cycle(bench):
    for delay in range(1, 400, STRIDE):
        for stop in bench.wipe, lambda: bench.reset(1):
            bench.memory.stall = bench.random.choice([0, 0.7])
            await start_every_core(bench)
            for name in bench.random.sample(["absorb", "gcm_encrypt", "keccak_squeeze"], 3):
                await bench.send(name, bench.random.randbytes(70), flags=REG.COMMAND_SIGNAL)
            await bench.idle(delay)
            await stop()
            await check_any_core(bench)


@symmetric_test
async def memory_that_does_not_answer(bench):
    """It stops in a read or in a write, and answers again only after the wipe."""
    for delay in (5, 70, 130)[:: min(STRIDE, 3)]:
        await start_long_jobs(bench)
        await bench.idle(delay)
        bench.memory.stall, start = 1, bench.cycles
        assert await bench.wait() == BUS_ERROR
        assert abs(bench.cycles - start - REG.DMA_PATIENCE) < 200
        await bench.wipe()
        await bench.command("sha256")
        await bench.idle(50)
        bench.memory.stall = 0
        await check_recovery(bench)


@symmetric_test
async def an_error_from_before_a_wipe_is_dropped(bench):
    bench.memory.stall = 1
    await bench.command("sha256")
    await bench.command("absorb", 0, 100)
    await bench.idle(80)
    await bench.wipe()
    await bench.idle(80)
    bench.memory.stall = 0
    await check_recovery(bench)
