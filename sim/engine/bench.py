"""The field engine behind the bus, in lockstep with its instruction-set model."""

import os
import struct

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge

from sim.bench import REG, Bench, bench_test
from sim.runner import RTL, simulate, variant
from ucode.machine import ENGINE
from ucode.model import Model, Write

DRAIN = 2 * ENGINE.latency.register  # cycles in which a finished kernel leaves the pipeline
# The clock's cycles in each of the model's.
INTERVAL = int(os.environ.get("ENGINE_INTERVAL", "1"))


def swapped(word):
    return int.from_bytes(word.to_bytes(4), "little")


class EngineBench(Bench):
    def __init__(self, dut):
        super().__init__(dut)
        self.clock, self.model, self.writes = None, None, []

    async def start(self):
        self.set_clock(8000)
        await super().start()
        cocotb.start_soon(self._watch_writes())

    def set_clock(self, period_ps):
        if self.clock:
            self.clock.stop()
        self.clock = Clock(self.dut.engine_clk, period_ps // INTERVAL // 2 * 2, "ps", impl="gpi")
        self.period_ps = self.clock.period * INTERVAL
        self.clock.start()

    async def reset(self, cycles=16):
        await super().reset(cycles)
        await self.settle()
        await self.write(REG.ENGINE_PROGRAM + 4 * (REG.ENGINE_PROGRAM_WORDS - 1), 0)  # not BLANK

    async def settle(self):
        """Waits for a wipe to end, and gives every flag that the status showed but BUSY."""
        flags = 0
        for _ in range(1000):
            status = await self.read(REG.ENGINE_STATUS)
            flags |= status & ~REG.ENGINE_STATUS_BUSY
            if not status & REG.ENGINE_STATUS_BUSY:
                await self.drain()
                return flags | await self.read(REG.ENGINE_STATUS)
            await self.idle(64)
        raise AssertionError("the engine stays busy")

    async def drain(self, cycles=DRAIN):
        await ClockCycles(self.dut.engine_clk, cycles * INTERVAL)
        await self.idle(2)

    async def _watch_writes(self):
        file = self.dut.engine_core.engine_datapath.registers
        valid, middle = file.io_nextWrite_valid, FallingEdge(self.dut.engine_clk)
        limbs = [file[f"io_word_{n}"] for n in range(ENGINE.limbs)]
        while True:
            await RisingEdge(valid)
            await middle
            while valid.value:
                register = int(file.io_nextWrite_payload.value)
                for _ in range(INTERVAL):
                    await middle
                digits = enumerate(limb.value.to_signed() for limb in limbs)
                value = sum(digit << n * ENGINE.limb_bits for n, digit in digits)
                self.writes.append((get_sim_time("ps"), register, value))

    async def load(self, program):
        self.model = Model(program)
        halves = struct.iter_unpack("<I", struct.pack(f"<{len(program)}Q", *program))
        for index, (half,) in enumerate(halves):
            await self.write(REG.ENGINE_PROGRAM + 4 * index, half)

    async def begin(self, entry, inbox=()):
        self.writes.clear()
        for word in inbox:
            await self.write(REG.ENGINE_INBOX, swapped(word))
        await self.write(REG.ENGINE_START, entry)

    async def outbox(self, words=ENGINE.mailbox_words):
        return [swapped(await self.read(REG.ENGINE_OUTBOX + 4 * n)) for n in range(words)]

    async def finish(self, entry, inbox=()):
        """Waits for the kernel that was begun, compares it with the model, and gives its outbox."""
        expected = self.model.run(entry, inbox)
        status = await self.wait(REG.ENGINE_STATUS, max_cycles=4 * self.model.cycle + 10_000)
        assert status == REG.ENGINE_STATUS_DONE
        outbox = await self.outbox(len(expected))
        await self.drain()
        self._compare_writes()
        assert outbox == expected
        return outbox

    async def run(self, entry, inbox=()):
        await self.begin(entry, inbox)
        return await self.finish(entry, inbox)

    def _compare_writes(self):
        expected = self.model.writes
        for (time, register, value), write in zip(self.writes, expected, strict=False):
            cycle = round((time - self.writes[0][0]) / self.period_ps) + expected[0].cycle
            assert Write(cycle, register, value) == write
        assert len(self.writes) == len(expected)


engine_test = bench_test(EngineBench)


def run(test_file, bus="wishbone", rtl=RTL, **environment):
    verilog = rtl / "Sealcore.v" if bus == "wishbone" else variant(bus=bus)
    simulate(test_file, verilog, "Sealcore", **environment)
