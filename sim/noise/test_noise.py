"""The health tests at their cut-offs, and the noise source's registers."""

from math import ceil, comb

from sim.bench import REG
from sim.symmetric import run, snapshot, symmetric_test

# SP 800-90B, sections 4.4.1 and 4.4.2, for one false alarm in 2^20.
ENTROPY, WINDOW = 1 / REG.NOISE_SAMPLES_PER_BIT, 1024
READY, STUCK, BIASED = REG.NOISE_STATUS_READY, REG.NOISE_STATUS_STUCK, REG.NOISE_STATUS_BIASED


def proportion_cutoff(entropy):
    p, below, count = 2**-entropy, 0, 0
    while below < 1 - 2**-20:
        below += comb(WINDOW, count) * p**count * (1 - p) ** (WINDOW - count)
        count += 1
    return count


REPETITION_CUTOFF, PROPORTION_CUTOFF = 1 + ceil(20 / ENTROPY), proportion_cutoff(ENTROPY)


def test_noise(bus):
    assert [proportion_cutoff(h) for h in (0.2, 0.4, 1)] == [941, 840, 589]  # the standard's table
    run(__file__, bus)


def window(value, count):
    """Starts with `value` and has it `count` times, in short runs."""
    others = WINDOW - count
    return [value ^ ((i + 1) * others // WINDOW > i * others // WINDOW) for i in range(WINDOW)]


def fair(bench, count):
    return [bench.random.getrandbits(1) for _ in range(count)]


def word(samples):
    return int("".join(map(str, samples)), 2)


async def restart(bench):
    bench.dut.noise_valid.value = 0
    for control in (0, REG.NOISE_CONTROL_RUN):
        await bench.write(REG.NOISE_CONTROL, control)
        await bench.idle(4)
        assert bench.dut.noise_enable.value == control


async def status_after(bench, samples):
    for sample in samples:
        bench.dut.noise_valid.value, bench.dut.noise_sample.value = 1, sample
        await bench.idle(1)
    bench.dut.noise_valid.value = bench.dut.noise_sample.value = 0
    await bench.idle(2)
    return await bench.read(REG.NOISE_STATUS)


async def check_failure_lasts(bench, status):
    assert await status_after(bench, fair(bench, 64)) == status
    assert await bench.read(REG.NOISE) == 0


@symmetric_test
async def samples_show_once_and_only_after_the_start_up_test(bench):
    await restart(bench)
    assert await status_after(bench, fair(bench, WINDOW)) == 0
    for dropped in (0, 5, 40):
        samples = fair(bench, 32)
        assert (await status_after(bench, samples[:31]), await bench.read(REG.NOISE)) == (0, 0)
        assert await status_after(bench, samples[31:] + fair(bench, dropped)) == READY
        await bench.wipe()
        assert [await bench.read(REG.NOISE) for _ in range(2)] == [word(samples), 0]


@symmetric_test
async def repetition_count(bench):
    for value in (0, 1):
        for before in ([], [*fair(bench, WINDOW + 32), 1 - value]):
            await restart(bench)
            run_of_most = [value] * (REPETITION_CUTOFF - 1)
            status = await status_after(bench, [*before, *run_of_most, 1 - value, *run_of_most])
            assert status == (READY if before else 0)
            assert await status_after(bench, [value]) == STUCK
            await check_failure_lasts(bench, STUCK)


@symmetric_test
async def adaptive_proportion(bench):
    for value in (0, 1):
        for windows_before in (0, 2):
            await restart(bench)
            before = window(value, PROPORTION_CUTOFF - 1) * windows_before
            assert await status_after(bench, before) == (READY if before else 0)
            assert await status_after(bench, window(value, PROPORTION_CUTOFF)) == BIASED
            await check_failure_lasts(bench, BIASED)


@symmetric_test
async def stopping_leaves_no_trace(bench):
    states = []
    for _ in range(2):
        await restart(bench)
        assert await status_after(bench, fair(bench, WINDOW + 50)) == READY
        await bench.write(REG.NOISE_CONTROL, 0)
        await bench.idle(4)
        states.append(snapshot(bench.dut))
    assert states[0] == states[1]
    await bench.check_registers_are_blank()
