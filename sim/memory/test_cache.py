"""The cache, in front of LiteDRAM as each board has it."""

from random import Random
from types import SimpleNamespace

import cocotb
import pytest
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge
from litex.build.sim import SimPlatform
from migen import ClockDomain

from sim.memory.drams import Dram, ddr3, sdr
from sim.runner import ROOT, RTL, simulate
from soc.memory import CACHE_SIZE, Cache

WAYS, LINE_WORDS = 4, 16
WAY_WORDS = CACHE_SIZE // 4 // WAYS
PINS = "cyc", "stb", "we", "adr", "sel", "cti", "dat_w", "dat_r", "ack"
PATIENCE = 1000


@pytest.mark.parametrize("kind", [ddr3, pytest.param(sdr, marks=pytest.mark.full)])
def test_cache(kind):
    top, sources = Dram(kind, row_bits=7, with_refresh=True), []
    top.submodules.cache = Cache(SimpleNamespace(add_source=sources.append), RTL, top.port)
    top.clock_domains.cd_sys = ClockDomain()
    pins = {getattr(top.cache.bus, name): name for name in PINS}
    for pin, name in pins.items():
        pin.name_override = name
    ios = {*pins, top.cd_sys.clk, top.cd_sys.rst}
    text = SimPlatform("sim", []).get_verilog(top, ios=ios, name="top", regular_comb=False)

    verilog = ROOT / "build" / kind.__name__ / "top.v"
    verilog.parent.mkdir(exist_ok=True)

    quiet = "".join(
        f"// verilator lint_off {rule}\n"
        for rule in ("WIDTH", "COMBDLY", "INITIALDLY", "CASEINCOMPLETE", "UNOPTFLAT")
    )
    verilog.write_text(quiet + text.main_source + (RTL / sources[0]).read_text())
    simulate(__file__, verilog, "top", random_start=False)  # the DRAM is taken to hold zeros


class Master:
    """Checks every word that it reads against those that it wrote."""

    def __init__(self, dut):
        self.dut = dut
        self.words = {}

    async def start(self):
        Clock(self.dut.sys_clk, 10, "ns", impl="gpi").start()
        self.dut.cyc.value, self.dut.sys_rst.value = 0, 1
        await ClockCycles(self.dut.sys_clk, 4)
        self.dut.sys_rst.value = 0
        return self

    async def write(self, address, word, mask=0xF):
        kept = sum(0xFF << 8 * lane for lane in range(4) if not mask >> lane & 1)
        self.words[address] = self.words.get(address, 0) & kept | word & ~kept
        self.dut.dat_w.value, self.dut.sel.value = word, mask
        return await self._access(address, is_write=True, goes_on=False)

    async def read(self, address, count=1):
        """Both return the cycles that they took."""
        words = range(address, address + count)
        return sum([await self._access(at, False, at != words[-1]) for at in words])

    async def withdraw(self, address, cycles):
        self._request(address, is_write=False, goes_on=False)
        await ClockCycles(self.dut.sys_clk, cycles)
        self.dut.cyc.value = 0
        await RisingEdge(self.dut.sys_clk)

    def _request(self, address, is_write, goes_on):
        dut = self.dut
        dut.cyc.value = dut.stb.value = 1
        dut.adr.value, dut.we.value, dut.cti.value = address, is_write, 0b010 if goes_on else 0b111

    async def _access(self, address, is_write, goes_on):
        self._request(address, is_write, goes_on)
        for cycles in range(1, PATIENCE):
            await FallingEdge(self.dut.sys_clk)
            is_answered, word = self.dut.ack.value, int(self.dut.dat_r.value)
            await RisingEdge(self.dut.sys_clk)
            if is_answered:
                assert is_write or word == self.words.get(address, 0), hex(address)
                self.dut.cyc.value = 0
                return cycles
        raise AssertionError("no answer")


@cocotb.test()
async def hits_are_quick_until_a_fifth_line_comes(dut):
    master = await Master(dut).start()
    lines = [WAY_WORDS * way + 8 * LINE_WORDS for way in range(WAYS + 1)]
    for line in lines[:WAYS]:
        assert await master.read(line) > 20
    for line in lines[:WAYS]:
        assert await master.read(line, LINE_WORDS) == 2 + LINE_WORDS
    assert [await master.write(lines[0] + n, n + 1) for n in range(8)] == [1] * 8
    await master.read(lines[WAYS])
    assert await master.read(lines[1]) == 3
    assert await master.read(lines[0], 8) > 30


@cocotb.test()
async def random_traffic_over_a_few_crowded_sets(dut):
    master, random = await Master(dut).start(), Random(0)
    for _ in range(700):
        address = WAY_WORDS * random.randrange(WAYS + 2) + random.randrange(2 * LINE_WORDS)
        match random.randrange(6):
            case 0 | 1:
                await master.write(address, random.getrandbits(32), random.randrange(1, 16))
            case 2:
                for offset in range(random.randrange(40)):  # more than the queue holds
                    await master.write(address + offset, random.getrandbits(32))
            case 3:
                await master.withdraw(address, random.randrange(1, 5))
            case _:
                await master.read(address, random.randrange(1, 20))
