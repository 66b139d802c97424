"""models.v must understand the cells as Yosys does, so that it shares no mistake with Ecp5.scala.

Yosys maps a plain memory of each shape, and plain products, and the models must make them work.
"""

import subprocess
from random import Random

import cocotb
import pytest
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, RisingEdge

from sim.netlist.gates import read_module, simulate_netlist

ADDRESS_BITS = {1: 14, 2: 13, 4: 12, 9: 11, 18: 10, 36: 9}
MEMORY = """
    (* no_rw_check *) reg [{width}-1:0] words{width}[2**{bits}];
    always @(posedge clk) begin
        if (write) words{width}[to[{bits}-1:0]] <= data;
        if (read) word{width} <= words{width}[from[{bits}-1:0]];
    end"""
PLAIN = f"""
    module Plain(input clk, write, read, input [13:0] to, from, input [35:0] data,
                 output [35:0] unsigned_product, signed_product,
                 {", ".join(f"output reg [{width}-1:0] word{width}" for width in ADDRESS_BITS)});
        assign unsigned_product = data[35:18] * data[17:0];
        assign signed_product = $signed(data[35:18]) * $signed(data[17:0]);
        {"".join(MEMORY.format(width=width, bits=bits) for width, bits in ADDRESS_BITS.items())}
    endmodule"""


@pytest.mark.full
def test_models(tmp_path):
    (tmp_path / "plain.sv").write_text(PLAIN)
    command = ["yosys", "-q", "plain.sv", "-p", "synth_ecp5 -json plain.json"]
    subprocess.run(command, cwd=tmp_path, check=True)
    cells = read_module(tmp_path / "plain.json", "Plain")["cells"].values()
    widths = [int(c["parameters"]["DATA_WIDTH_A"], 2) for c in cells if c["type"] == "DP16KD"]
    assert sorted(widths) == list(ADDRESS_BITS)
    assert sum(cell["type"] == "MULT18X18D" for cell in cells) == 2
    simulate_netlist(__file__, tmp_path / "plain.json", "Plain")


def signed(number):
    return number - (number >> 17 << 18)


@cocotb.test
async def memories_and_products(dut):
    random = Random(0)
    addresses = [0, *(1 << bit for bit in range(14)), *random.sample(range(1 << 14), 20)]
    memories = {width: [0] * 2**bits for width, bits in ADDRESS_BITS.items()}
    words = dict.fromkeys(memories, 0)
    Clock(dut.clk, 2, impl="gpi").start(start_high=False)
    for _ in range(2000):
        to, source, data = *random.sample(addresses, 2), random.getrandbits(36)
        write, read = random.getrandbits(1) and to % 512 != source % 512, random.getrandbits(1)
        dut.to.value, dut["from"].value, dut.data.value = to, source, data
        dut.write.value, dut.read.value = write, read
        await RisingEdge(dut.clk)
        await FallingEdge(dut.clk)
        for width, memory in memories.items():
            if read:
                words[width] = memory[source % len(memory)]
            if write:
                memory[to % len(memory)] = data % 2**width
            assert int(dut[f"word{width}"].value) == words[width], width
        a, b = divmod(data, 1 << 18)
        assert dut.unsigned_product.value == a * b
        assert dut.signed_product.value.to_signed() == signed(a) * signed(b)
