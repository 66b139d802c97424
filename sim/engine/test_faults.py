"""After bad microcode, stray writes, a wipe or a reset, the engine's next kernel is right."""

import os
from collections import Counter

import pytest
from cocotb.triggers import ClockCycles, RisingEdge

from sim.bench import CPU_PERIOD_PS, REG
from sim.engine.bench import engine_test, run
from sim.engine.streams import ONE, WRITABLE, Assembler
from ucode.machine import ENGINE

STRIDE = int(os.environ.get("STRIDE", "1"))  # takes one case in so many
DONE, BUSY = REG.ENGINE_STATUS_DONE, REG.ENGINE_STATUS_BUSY
OVERRAN, BLANK = REG.ENGINE_STATUS_OVERRAN, REG.ENGINE_STATUS_BLANK
ENGINE_PERIODS = (0.3, 0.53, 1.01, 2.3)  # in the CPU's


def test_some_faults(bus):
    run(__file__, bus, STRIDE="30")


@pytest.mark.full
def test_faults(bus):
    run(__file__, bus)


def echo():
    """A kernel at address 0 that needs no constants: it makes a one, and returns its input."""
    code, (top, limb, word) = Assembler(), WRITABLE[:3]
    code.make_zero_and_one(top, limb)
    code.receive("inbox", dest=word)
    code.send("outbox", a=word, c=ONE)
    code.end_kernel()
    return code.program


async def check_recovery(bench):
    """As the driver does after any failure. Then leaves the clock at another ratio."""
    await bench.write(REG.ENGINE_WIPE, 0)
    await bench.load(echo())
    assert await bench.settle() in (0, DONE)
    assert await bench.outbox(2) == [0, 0]
    word = bench.random.getrandbits(32)
    assert await bench.run(0, [1, word]) == [word]
    bench.set_clock(round(bench.random.choice(ENGINE_PERIODS) * CPU_PERIOD_PS))
    await bench.drain(1)


async def pulse(bench, reset, clock):
    await RisingEdge(clock)
    reset.value = 1
    await RisingEdge(clock)
    reset.value = 0
    await bench.drain(8)
    await bench.idle(4)


@engine_test
async def a_wipe_or_either_reset_at_every_cycle(bench):
    dut = bench.dut
    stops = [
        (lambda: bench.write(REG.ENGINE_WIPE, 0), {0, DONE}),
        (lambda: pulse(bench, dut.reset, dut.clk), {BLANK}),
        (lambda: pulse(bench, dut.engine_reset, dut.engine_clk), {DONE | OVERRAN}),
    ]
    await check_recovery(bench)
    for delay in range(1, bench.model.cycle + 20, STRIDE):
        for stop, allowed in stops:
            await bench.begin(0, [1, 0xFFFF_FFFF])
            await bench.drain(delay)
            await stop()
            assert await bench.settle() in allowed, delay
            assert await bench.outbox(1) == [0]
            await check_recovery(bench)


@engine_test
async def random_words_as_microcode_and_as_writes(bench):
    """A kernel that outlasts this test's patience is left running."""
    random, outcomes = bench.random, Counter()
    offsets = REG.ENGINE_INBOX, REG.ENGINE_START, REG.ENGINE_RELEASE, REG.ENGINE_PROGRAM
    near = {"d": 0, "c": 63}  # keeps calls among these words, which are mostly defined
    for _ in range(180 // STRIDE):
        bench.max_delay = random.choice([0, 5])
        words = [ENGINE.instruction.unpack(random.getrandbits(64)) for _ in range(64)]
        for fields in words:
            if ENGINE.ops[fields["op"]] == "call":
                fields |= {name: fields[name] & mask for name, mask in near.items()}
        await bench.load([ENGINE.instruction.pack(**fields) for fields in words])
        await bench.begin(random.randrange(len(words)))
        for offset in random.choices(offsets, k=random.choice([0, 20])):
            await bench.write(offset, random.getrandbits(6))
        await bench.drain(300)
        outcomes[await bench.read(REG.ENGINE_STATUS)] += 1
        await check_recovery(bench)
    bench.dut._log.info("outcomes: %s", outcomes)
    assert {DONE, BUSY} <= set(outcomes) <= {DONE, BUSY, DONE | BUSY}


@engine_test
async def a_kernel_that_ends_as_its_time_runs_out(bench):
    """It gives its result or OVERRAN, never both or neither, even if microcode is being written."""
    crossing, outcomes = bench.dut.engine_core, set()
    await check_recovery(bench)
    for left in range(1, 17, 1 + STRIDE // 3):
        await bench.begin(0, [1, 7])
        await RisingEdge(crossing.crossing_engine_counting)
        await ClockCycles(bench.dut.engine_clk, bench.model.cycle - 8)
        crossing.crossing_engine_cycles.value = ENGINE.kernel_cycles - left
        await bench.drain(60)
        await bench.write(REG.ENGINE_PROGRAM + 4 * (REG.ENGINE_PROGRAM_WORDS - 1), 0)
        outcomes.add((await bench.settle(), *await bench.outbox(1)))
        await check_recovery(bench)
    assert outcomes == {(DONE, 7), (DONE | OVERRAN, 0)}


@engine_test
async def releases_in_quick_succession_do_not_cancel(bench):
    await check_recovery(bench)
    bench.set_clock(4 * CPU_PERIOD_PS)
    for phase in range(1, 5):
        await bench.run(0, [1, 7])
        await bench.idle(phase)
        for _ in range(2):
            await bench.write(REG.ENGINE_RELEASE, 0)
        await bench.drain()
        assert await bench.outbox(1) == [0]
