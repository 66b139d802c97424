"""The co-processor's clocks, bus and main memory, for cocotb tests."""

import functools
import re
from random import Random
from types import SimpleNamespace

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, RisingEdge, with_timeout

from sim.ports import connect
from sim.runner import RTL

CPU_PERIOD_PS = 13_334

_defines = re.findall(r"SC_REG_(\w+) (0x\w+)u", (RTL / "sealcore_regs.h").read_text())
REG = SimpleNamespace(**{name: int(value, 16) for name, value in _defines})


class Memory:
    """Main memory, which stalls at random, and answers with an error outside itself."""

    BASE = 0x4000_0000
    SIZE = 1 << 17
    GUARD = 8

    def __init__(self):
        self.random = Random(0)
        self.bytes = bytearray(self.random.randbytes(self.SIZE))
        self.stall = 0.0  # the chance of a wait state in any cycle
        self.writable = range(0)
        self.free = 0

    def place(self, data, alignment=0):
        """Copies `data` between bytes that are not its own, and returns its address."""
        if self.free + len(data) + 2 * self.GUARD > self.SIZE:
            self.free = 0
        start = (self.free + self.GUARD) // 4 * 4 + alignment
        self.free = start + len(data)
        self.bytes[start : self.free] = data
        return self.BASE + start

    def get(self, address, size):
        return bytes(memoryview(self.bytes)[address - self.BASE :][:size])

    def __contains__(self, address):
        return 0 <= address - self.BASE < self.SIZE

    def is_ready(self):
        return self.random.random() >= self.stall

    def store(self, address, byte):
        assert address in self.writable, "a guard byte was written"
        self.bytes[address - self.BASE] = byte


class Bench:
    """Drives `Sealcore` as a CPU would. It is always just past a rising edge between calls."""

    def __init__(self, dut):
        self.dut = dut
        self.random = Random(1)
        self.memory = Memory()
        self.ports = connect(dut, self.memory)
        self.max_delay = 0  # idle cycles before a bus access

    async def start(self, engine_period_ps=None):
        dut = self.dut
        Clock(dut.clk, CPU_PERIOD_PS, "ps", impl="gpi").start()
        if engine_period_ps:
            Clock(dut.engine_clk, engine_period_ps, "ps", impl="gpi").start()
        await self.reset()

    @property
    def cycles(self):
        return round(get_sim_time("ps") / CPU_PERIOD_PS)

    async def idle(self, cycles):
        await ClockCycles(self.dut.clk, cycles)

    async def reset(self, cycles=4):
        self.dut.reset.value = self.dut.engine_reset.value = 1
        await self.idle(cycles)
        self.dut.reset.value = self.dut.engine_reset.value = 0

    async def read(self, offset):
        return await self.ports.read(offset, self._delay)

    async def write(self, offset, value):
        await self.ports.write(offset, value, self._delay)

    def _delay(self):
        return self.random.randint(0, self.max_delay)

    def check_pace(self, start, cycles):
        """At most `cycles` have passed since `start`, on a bus that keeps up with the cores."""
        assert self.cycles - start <= cycles * (1 if self.ports.is_quick else 5)

    async def wait(self, status=REG.STATUS, max_cycles=200_000):
        """Sleeps until the interrupt, and returns a status register."""
        await self.idle(1)
        if not self.dut.irq.value:
            await with_timeout(RisingEdge(self.dut.irq), max_cycles * CPU_PERIOD_PS, "ps")
        return await self.read(status)


def bench_test(kind):
    """Makes a cocotb test of a coroutine that takes a started bench of this class."""

    def decorate(body):
        @functools.wraps(body)
        async def test(dut):
            bench = kind(dut)
            await bench.start()
            await body(bench)

        return cocotb.test(test)

    return decorate
