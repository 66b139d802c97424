"""The co-processor's clocks, bus and main memory, for cocotb tests."""

import functools
import re
from random import Random
from types import SimpleNamespace

import cocotb
from cocotb.clock import Clock
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, with_timeout

from sim.runner import RTL

CPU_PERIOD_PS = 13_334
WITHOUT_ENGINE = RTL / "symmetric" / "Sealcore.v"

_defines = re.findall(r"SC_REG_(\w+) (0x\w+)u", (RTL / "sealcore_regs.h").read_text())
REG = SimpleNamespace(**{name: int(value, 16) for name, value in _defines})


class Memory:
    """A Wishbone slave that checks bursts, stalls at random, and answers ERR outside itself."""

    BASE = 0x4000_0000
    SIZE = 1 << 17
    GUARD = 8

    def __init__(self, dut):
        self.dut = dut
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
        return bytes(self.bytes[address - self.BASE :][:size])

    async def serve(self):
        dut = self.dut
        while True:
            dut.dma_ACK.value = dut.dma_ERR.value = 0
            await RisingEdge(dut.dma_CYC)
            await FallingEdge(dut.clk)
            if dut.dma_CYC.value:
                await self._burst()

    async def _burst(self):
        dut = self.dut
        address, writing = 4 * int(dut.dma_ADR.value), bool(dut.dma_WE.value)
        while dut.dma_CYC.value:
            assert dut.dma_STB.value
            assert (4 * int(dut.dma_ADR.value), bool(dut.dma_WE.value)) == (address, writing)
            ready = self.random.random() >= self.stall
            inside = 0 <= address - self.BASE < self.SIZE
            ending = ready and int(dut.dma_CTI.value) == 0b111
            dut.dma_ACK.value, dut.dma_ERR.value = ready and inside, ready and not inside
            if ready and inside:
                (self._write if writing else self._read)(address)
                address += 4
            await FallingEdge(dut.clk)
            assert not (ending and dut.dma_CYC.value), "the bus was kept after a burst"

    def _read(self, address):
        start = address - self.BASE
        self.dut.dma_DAT_MISO.value = int.from_bytes(self.bytes[start : start + 4], "little")

    def _write(self, address):
        mask, word = int(self.dut.dma_SEL.value), int(self.dut.dma_DAT_MOSI.value)
        for lane, byte in enumerate(word.to_bytes(4, "little")):
            if mask >> lane & 1:
                assert address + lane in self.writable, "a guard byte was written"
                self.bytes[address + lane - self.BASE] = byte
            else:
                assert byte == 0, "an unused byte lane carries data"


class Bench:
    """Drives `Sealcore` as a CPU would. It is always just past a rising edge between calls."""

    def __init__(self, dut):
        self.dut = dut
        self.random = Random(1)
        self.memory = Memory(dut)
        self.max_delay = 0  # idle cycles before a bus access

    async def start(self, engine_period_ps=None):
        dut = self.dut
        dut.bus_CYC.value = dut.bus_STB.value = 0
        Clock(dut.clk, CPU_PERIOD_PS, "ps", impl="gpi").start()
        if engine_period_ps:
            Clock(dut.engine_clk, engine_period_ps, "ps", impl="gpi").start()
        await self.reset()
        cocotb.start_soon(self.memory.serve())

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
        await self._access(offset, writing=False)
        return int(self.dut.bus_DAT_MISO.value)

    async def write(self, offset, value):
        self.dut.bus_DAT_MOSI.value = value
        await self._access(offset, writing=True)

    async def _access(self, offset, writing):
        dut = self.dut
        if delay := self.random.randint(0, self.max_delay):
            await self.idle(delay)
        dut.bus_ADR.value, dut.bus_WE.value = offset // 4, writing
        dut.bus_CYC.value = dut.bus_STB.value = 1
        await self.idle(1 if writing else 2)
        assert dut.bus_ACK.value, "a write takes one cycle, and a read two"
        dut.bus_CYC.value = dut.bus_STB.value = 0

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
