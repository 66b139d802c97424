"""The co-processor's two ports on each bus: what a CPU does to one, and memory to the other."""

import logging

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiLiteSlave, AxiResp


class WishbonePorts:
    """Checks that a write takes one cycle and a read two, and that bursts keep the rules."""

    is_quick = True

    def __init__(self, dut, memory):
        self.dut, self.memory, self.memory_data = dut, memory, dut.dma_DAT_MISO
        dut.bus_CYC.value = dut.bus_STB.value = dut.dma_ACK.value = dut.dma_ERR.value = 0
        cocotb.start_soon(self._serve())

    async def read(self, offset, delay):
        await self._access(offset, delay, writing=False)
        return int(self.dut.bus_DAT_MISO.value)

    async def write(self, offset, value, delay):
        self.dut.bus_DAT_MOSI.value = value
        await self._access(offset, delay, writing=True)

    async def _access(self, offset, delay, writing):
        dut = self.dut
        if cycles := delay():
            await ClockCycles(dut.clk, cycles)
        dut.bus_ADR.value, dut.bus_WE.value = offset // 4, writing
        dut.bus_CYC.value = dut.bus_STB.value = 1
        await ClockCycles(dut.clk, 1 if writing else 2)
        assert dut.bus_ACK.value
        dut.bus_CYC.value = dut.bus_STB.value = 0

    async def _serve(self):
        dut = self.dut
        await FallingEdge(dut.reset)
        while True:
            dut.dma_ACK.value = dut.dma_ERR.value = 0
            await RisingEdge(dut.dma_CYC)
            await FallingEdge(dut.clk)
            await self._burst()

    async def _burst(self):
        dut, memory = self.dut, self.memory
        address, writing = 4 * int(dut.dma_ADR.value), bool(dut.dma_WE.value)
        while dut.dma_CYC.value:
            assert dut.dma_STB.value
            assert (4 * int(dut.dma_ADR.value), bool(dut.dma_WE.value)) == (address, writing)
            ready, inside = memory.is_ready(), address in memory
            ending = ready and int(dut.dma_CTI.value) == 0b111
            dut.dma_ACK.value, dut.dma_ERR.value = ready and inside, ready and not inside
            if ready and inside:
                (self._write if writing else self._read)(address)
                address += 4
            await FallingEdge(dut.clk)
            assert not (ending and dut.dma_CYC.value), "the bus was kept after a burst"

    def _read(self, address):
        self.memory_data.value = int.from_bytes(self.memory.get(address, 4), "little")

    def _write(self, address):
        mask, word = int(self.dut.dma_SEL.value), int(self.dut.dma_DAT_MOSI.value)
        for lane, byte in enumerate(word.to_bytes(4, "little")):
            if mask >> lane & 1:
                self.memory.store(address + lane, byte)
            else:
                assert byte == 0, "an unused byte lane carries data"


class AxiLitePorts:
    """cocotbext-axi's master and slave, with each channel delayed by itself."""

    is_quick = False  # a word of DMA takes several cycles, so memory sets the cores' pace

    def __init__(self, dut, memory):
        self.dut, self.memory, self.memory_data = dut, memory, dut.dma_rdata
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.ERROR)
        self.cpu = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "bus"), dut.clk, dut.reset)
        self.slave = AxiLiteSlave(AxiLiteBus.from_prefix(dut, "dma"), dut.clk, dut.reset)
        self.slave.read_if._read, self.slave.write_if._write = self._load, self._store

    async def read(self, offset, delay):
        self._delay(delay, self.cpu.read_if.ar_channel, self.cpu.read_if.r_channel)
        answer = await self.cpu.read(offset, 4)
        assert answer.resp == AxiResp.OKAY
        return int.from_bytes(answer.data, "little")

    async def write(self, offset, value, delay):
        port = self.cpu.write_if
        self._delay(delay, port.aw_channel, port.w_channel, port.b_channel)
        assert (await self.cpu.write(offset, value.to_bytes(4, "little"))).resp == AxiResp.OKAY

    def _delay(self, delay, *channels):
        async def pause(channel, cycles):
            channel.pause = True
            await ClockCycles(self.dut.clk, cycles)
            channel.pause = False

        for channel in channels:
            if cycles := delay():
                cocotb.start_soon(pause(channel, cycles))

    async def _reach(self, address):
        """The slave answers an exception with SLVERR."""
        memory, writes = self.memory, self.slave.write_if
        while not memory.is_ready():
            await RisingEdge(self.dut.clk)
        channels = self.slave.read_if.ar_channel, writes.aw_channel, writes.w_channel
        self._delay(lambda: 0 if memory.is_ready() else memory.random.randint(4, 9), *channels)
        assert address in memory

    async def _load(self, address, size):
        await self._reach(address)
        return self.memory.get(address, size)

    async def _store(self, address, data):
        await self._reach(address)
        for offset, byte in enumerate(data):
            self.memory.store(address + offset, byte)


def connect(dut, memory):
    return (WishbonePorts if hasattr(dut, "bus_CYC") else AxiLitePorts)(dut, memory)
