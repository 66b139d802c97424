"""Random instruction streams, and the engine's bus protocol, against the model."""

from random import Random

import pytest

from sim.bench import CPU_PERIOD_PS, REG
from sim.engine.bench import engine_test, run
from sim.engine.streams import CONSTANTS, RandomAssembler, constants
from sim.runner import variant
from ucode.machine import ENGINE

EMPTY = [0] * ENGINE.mailbox_words
COUNTERS = REG.COUNT_PRODUCTS, REG.COUNT_ENGINE, REG.COUNT_BUS
WIPED = [(register, 0) for register in range(ENGINE.registers)]


def test_lockstep(bus):
    run(__file__, bus)


@pytest.mark.full
def test_lockstep_on_the_compact_engine():
    run(__file__, rtl=variant(config="compact", technology="portable").parent, ENGINE_INTERVAL="3")


class Program:
    """Random kernels, of which the last nests calls as deeply as the stack allows."""

    def __init__(self, seed, kernels, steps):
        self.random = random = Random(seed)
        assembler = RandomAssembler(random)
        self.values = constants(random)
        self.setup = assembler.setup(self.values)
        self.echo = assembler.echo()
        routines = [assembler.routine(steps) for _ in range(kernels - 1)]
        nested = assembler.routine(3)
        for _ in range(ENGINE.stack_depth - 2):
            nested = assembler.routine(1, [nested])
        self.kernels = []
        for entry, inputs in [*routines, nested]:
            assembler.call(entry)
            self.kernels.append((assembler.end_kernel(), self.words(inputs)))
        self.code = assembler.program

    def words(self, count):
        edges = [0, 1, 1 << 31, (1 << 32) - 1]
        return [self.random.choice([*edges, self.random.getrandbits(32)]) for _ in range(count)]


async def loaded(bench, seed, kernels=2, steps=40):
    program = Program(seed, kernels, steps)
    await bench.load(program.code)
    await bench.run(*program.setup)
    held = [bench.model.registers.values[register] for register in CONSTANTS]
    assert held == [ENGINE.wrap(value) for value in program.values]
    return program


@engine_test
async def random_streams(bench):
    program = await loaded(bench, seed=0, kernels=7, steps=240)
    assert len(program.code) > ENGINE.program_words // 2
    for kernel in program.kernels:
        await bench.run(*kernel)


@engine_test
async def clock_ratios_and_bus_delays(bench):
    program = await loaded(bench, seed=1)
    for period_ps, bench.max_delay in (3002, 0), (6666, 9), (13_334, 0), (13_400, 3), (53_000, 0):
        bench.set_clock(period_ps)
        for _ in range(2):
            await bench.run(*program.kernels[0])
            await bench.write(REG.ENGINE_RELEASE, 0)
        await bench.run(*program.kernels[0])


@engine_test
async def writes_while_busy_are_ignored(bench):
    program = await loaded(bench, seed=2)
    words = program.words(ENGINE.mailbox_words // 2)
    await bench.begin(program.echo, words)
    await bench.drain(200)
    for offset, value in [
        (REG.ENGINE_INBOX, 0xDEAD_BEEF),
        (REG.ENGINE_START, program.kernels[0][0]),
        (REG.ENGINE_RELEASE, 0),
        (REG.ENGINE_PROGRAM + 8 * program.kernels[0][0], 0xFFFF_FFFF),
    ]:
        await bench.write(offset, value)
        assert await bench.read(REG.ENGINE_STATUS) == REG.ENGINE_STATUS_BUSY
    await bench.finish(program.echo, (words + EMPTY)[: len(EMPTY)])
    await bench.run(*program.kernels[0])


@engine_test
async def mailboxes_drop_excess_and_are_wiped(bench):
    program = await loaded(bench, seed=3)
    words = [bench.random.getrandbits(32) | 1 for _ in range(ENGINE.mailbox_words + 3)]
    await bench.begin(program.echo, words)
    assert await bench.finish(program.echo, words[:-3]) == words[:-3]
    await bench.write(REG.ENGINE_RELEASE, 0)
    await bench.drain(ENGINE.mailbox_words + 8)
    assert await bench.outbox() == EMPTY

    await bench.begin(program.echo, words[:1])  # the rest is what the inbox still holds
    assert await bench.finish(program.echo, words[:1] + EMPTY[1:]) == words[:1] + EMPTY[1:]


@engine_test
async def little_endian_mailboxes(bench):
    program = await loaded(bench, seed=6)
    await bench.write(REG.ENGINE_ORDER, REG.ENGINE_ORDER_LITTLE)
    await bench.begin(program.echo, [0x0102_0304])
    await bench.write(REG.ENGINE_ORDER, 0)
    assert (await bench.finish(program.echo, [0x0403_0201, *EMPTY[1:]]))[0] == 0x0403_0201
    await bench.write(REG.ENGINE_ORDER, REG.ENGINE_ORDER_LITTLE)
    assert await bench.outbox(1) == [0x0102_0304]


@engine_test
async def a_start_wipes_the_last_output(bench):
    program = await loaded(bench, seed=4)
    await bench.run(program.echo, [0xFFFF_FFFF] * ENGINE.mailbox_words)
    output = await bench.run(*program.kernels[0])
    assert await bench.outbox() == output + EMPTY[len(output) :]


def assert_wiped(bench):
    assert [write[1:] for write in bench.writes[-len(WIPED) :]] == WIPED
    datapath = bench.dut.engine_core.engine_datapath
    assert not any(int(digit) for digit in datapath.digits.value)
    for limb in range(2 * ENGINE.limbs):
        assert (
            len({int(entry) for entry in datapath.accumulators_1[f"lanes_{limb}_file"].value}) == 1
        )


@engine_test
async def counters(bench):
    program = await loaded(bench, seed=8)
    before = [await bench.read(counter) for counter in COUNTERS]
    await bench.run(program.echo, EMPTY)
    after = [await bench.read(counter) for counter in COUNTERS]
    products, engine, bus = (new - old for old, new in zip(before, after, strict=True))
    assert products == 2 * len(EMPTY)
    wiping = len(EMPTY)  # the inbox
    least = bench.model.cycle * bench.period_ps / CPU_PERIOD_PS + wiping
    assert least < engine < least + len(EMPTY)
    assert bus >= 2 * len(EMPTY)
    if bench.ports.is_quick:  # a write takes one cycle, and a read two
        assert 3 * len(EMPTY) <= bus < 3 * len(EMPTY) + 30


@engine_test
async def reset_while_busy(bench):
    program = await loaded(bench, seed=5)
    full = [0xFFFF_FFFF] * ENGINE.mailbox_words
    for kernel, cycles in ((program.echo, full), 900), (program.kernels[-1], 150):
        await bench.begin(*kernel)
        await bench.drain(cycles)
        assert await bench.read(REG.ENGINE_STATUS) == REG.ENGINE_STATUS_BUSY
        await bench.reset()
        assert_wiped(bench)
        assert (await bench.read(REG.ENGINE_STATUS), await bench.outbox()) == (0, EMPTY)
        await bench.run(*program.setup)
        await bench.run(*program.kernels[-1])
