"""What `make asic` lets into its netlist, on designs of a few lines."""

import subprocess
from pathlib import Path

import pytest

from soc.flows.asic import cell_area, critical_paths, macros

ROOT = Path(__file__).parents[2]
DESIGN = """
module top(input clk, input [8:0] at, input [7:0] in, output reg [7:0] out, output [7:0] few_out);
  reg [7:0] many [0:511], few [0:3], table_ [0:511], looked_up;
  integer i;
  initial for (i = 0; i < 512; i = i + 1) table_[i] = i * i;
  always @(posedge clk) begin
    looked_up <= table_[at];
    many[at] <= in * looked_up;
    few[at[1:0]] <= in;
    out <= many[~at];
  end
  assign few_out = few[at[3:2]];
  %s
endmodule
"""


def synthesize(folder, addition=""):
    (folder / "top.v").write_text(DESIGN % addition)
    script = "script constraints/asic/portable.ys; write_verilog -noattr -"
    command = "yosys", "-q", folder / "top.v", "-p", script
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_only_a_large_ram_stays_a_macro(tmp_path):
    result = synthesize(tmp_path)
    assert (result.returncode, macros(result.stdout)) == (0, [512 * 8])
    assert "initial" not in result.stdout


@pytest.mark.parametrize(
    ("addition", "culprit"),
    [
        ("LUT4 gate(.A(clk));", "LUT4"),
        ("initial looked_up = 1;", "top/looked_up"),
        ("initial few[2] = 1;", "top/few[2]"),
        ("initial many[7] = 1;", "top/many"),
    ],
)
def test_a_primitive_or_a_power_up_value_fails(tmp_path, addition, culprit):
    result = synthesize(tmp_path, addition)
    assert result.returncode != 0
    assert culprit in result.stderr


def test_the_figures_come_from_the_library_and_the_slack():
    liberty = 'cell (NAND2X11) { area : 9; } cell ("NAND2X1") { cell_leakage : 1; area : 2.5; }'
    assert cell_area(liberty, "NAND2X1") == 2.5
    log = "Path Group: clk\n 1.0 data\n 95.5 slack (MET)\nPath Group: other\n -1.0 slack (VIOLATED)"
    assert critical_paths(log) == {"clk": 4.5, "other": 101.0}
    with pytest.raises(SystemExit, match="syntax error"):
        critical_paths(f"Error: syntax error\n{log}")
