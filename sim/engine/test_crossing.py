"""All that crosses between the two clocks, with the engine faster and slower than the CPU."""

import pytest

from sim.bench import CPU_PERIOD_PS, REG
from sim.engine.bench import engine_test, run
from sim.engine.test_lockstep import EMPTY, loaded

# In the CPU's periods. Those near a whole ratio drift through every phase.
ENGINE_PERIODS = (0.13, 0.499, 0.6, 1, 1.003, 1.7, 4.01)


@pytest.mark.full
def test_crossing(bus):
    run(__file__, bus)


@engine_test
async def programs_mailboxes_events_and_reset(bench):
    for seed, period in enumerate(ENGINE_PERIODS):
        bench.set_clock(2 * round(period * CPU_PERIOD_PS / 2))
        program = await loaded(bench, seed, steps=5)
        words = program.words(len(EMPTY))
        assert await bench.run(program.echo, words) == words
        await bench.write(REG.ENGINE_RELEASE, 0)
        await bench.drain(len(EMPTY) + 8)
        assert await bench.outbox() == EMPTY

        await bench.begin(program.echo, words[:9])
        await bench.drain(100)
        await bench.reset()
        await bench.drain(len(EMPTY))
        assert (await bench.read(REG.ENGINE_STATUS), await bench.outbox(9)) == (0, EMPTY[:9])
