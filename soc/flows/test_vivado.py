"""The Arty's project, as far as it can be checked without Vivado."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_project_names_its_part_and_holds_all_that_it_reads(tmp_path):
    core, project = tmp_path / "Sealcore.v", tmp_path / "project"
    core.touch()
    command = sys.executable, "-m", "soc.flows.vivado", "arty", core, project
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)

    script, verilog = ((project / name).read_text() for name in ("top.tcl", "top.v"))
    assert "create_project -force -name top -part xc7a100tcsg324-1" in script
    sources = set(re.findall(r"read_verilog {(.*)}", script))
    assert sources == {"top.v", "Sealcore.v", "Cache128.v", "VexRiscv.v"}
    contents = re.findall(r'readmemh\("(.*?)"', verilog)
    assert {*sources, *contents, "top.xdc"} <= {file.name for file in project.iterdir()}
    assert (project / "top_rom.init").stat().st_size > 0
