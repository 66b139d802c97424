"""All of a bitstream's build that needs no routing."""

import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

from boards import ecpix5

ROOT = Path(__file__).parents[1]
PARTS = {
    "ecpix5": (100, "--um5g-85k --speed 8 --package CABGA554"),
    "ecpix5_45f": (100, "--um5g-45k --speed 8 --package CABGA554"),
    "ulx3s": (25, "--85k --speed 6 --package CABGA381"),
}


def run(*command, cwd=ROOT, **options):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)


def pll_outputs(verilog, input_mhz):
    """The frequency of each PLL's first output, from its dividers."""
    for parameters in re.findall(r"^EHXPLLL #\((.*?)^\)", verilog, re.DOTALL | re.MULTILINE):
        divider = {n: int(d) for n, d in re.findall(r"CLK(\w+)_DIV +\(\d+'d(\d+)", parameters)}
        feedback = re.search(r'"INT_(\w+)"', parameters)[1]
        yield Fraction(input_mhz * divider["FB"] * divider[feedback], divider["I"] * divider["OP"])


@pytest.mark.parametrize("name", PARTS)
def test_a_board_generates_with_its_part_its_clocks_and_a_bios(name, tmp_path):
    run(sys.executable, "-m", "soc.board", name, tmp_path / "Sealcore.v", tmp_path, check=True)
    board, (input_mhz, part) = import_module(f"boards.{name}"), PARTS[name]
    verilog = (tmp_path / "top.v").read_text()

    assert (tmp_path / "device.txt").read_text().strip() == part
    cpu_pll_mhz = board.CPU_MHZ * (2 if "CLKDIVF" in verilog else 1)
    assert list(pll_outputs(verilog, input_mhz)) == [cpu_pll_mhz, board.ENGINE_MHZ]
    first_word = int.from_bytes((tmp_path / "bios.bin").read_bytes()[:4], "little")
    assert int((tmp_path / "top_rom.init").read_text().split()[0], 16) == first_word != 0


def report(sys=None, engine=None, crossing=("sys", "engine", 2.0), **others):
    """nextpnr's report. A clock is its constraint and what it achieves."""
    clocks = {"sys": sys or (ecpix5.CPU_MHZ, 190), "engine": engine or (ecpix5.ENGINE_MHZ, 195)}
    source, sink, delay = crossing
    cells = "TRELLIS_COMB", "TRELLIS_FF", "MULT18X18D", "DP16KD"
    return {
        "fmax": {
            f"$glbnet${name}_clk": dict(zip(("constraint", "achieved"), mhz, strict=True))
            for name, mhz in (clocks | others).items()
            if mhz != "missing"
        },
        "critical_paths": [
            {"from": "<async>", "to": "posedge $glbnet$sys_clk", "path": [{"delay": 99}]},
            {
                "from": f"posedge $glbnet${source}_clk",
                "to": f"posedge $glbnet${sink}_clk",
                "path": [{"delay": delay / 2}] * 2,
            },
        ],
        "utilization": {cell: {"used": 1234, "available": 5678} for cell in cells},
    }


@pytest.fixture
def make(tmp_path):
    """Runs make as if seed 7 had been routed, with a stand-in for openFPGALoader."""
    folder, programs = tmp_path / "board", tmp_path / "bin"
    (folder / "seed-7").mkdir(parents=True)
    (folder / "seed-7" / "top.bit").write_text("bits")
    programs.mkdir()
    (programs / "openFPGALoader").write_text('#!/bin/sh\necho "$@"\n')
    (programs / "openFPGALoader").chmod(0o755)

    def make(*arguments, report=None, holds=16):
        (folder / "seed-7" / "route.log").write_text(f"Info: {holds} Hold/min time violations")
        (folder / "seed-7" / "report.json").write_text(json.dumps(report))
        path = f"{programs}:{os.environ['PATH']}"
        options = f"BOARD_FOLDER={folder}", "SEED=7", "MAKE=true"
        return run("make", "-s", *options, *arguments, env=os.environ | {"PATH": path})

    make.bitstream = folder / "sealcore.bit"
    return make


def test_a_build_that_meets_timing_ends_with_the_table_and_can_be_loaded(make):
    built = make("bitstream", report=report())
    assert built.returncode == 0
    assert re.search(rf"engine clock +{ecpix5.ENGINE_MHZ}.0 MHz, closes 195.0", built.stdout)
    assert re.search(r"block RAMs +1,234 of 5,678\n$", built.stdout)

    assert make("load").stdout == f"--board ecpix5 {make.bitstream}\n"
    assert make("load", "LOADER_BOARD=other").stdout == f"--board other {make.bitstream}\n"
    assert make("load", "BOARD=ecpix5_45f").stdout == f"--board ecpix5 {make.bitstream}\n"
    flashed = make("flash", "BOARD=ulx3s").stdout
    assert flashed == f"--board ulx3s --write-flash --verify {make.bitstream}\n"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"engine": (ecpix5.ENGINE_MHZ, ecpix5.ENGINE_MHZ - 0.1)}, "engine runs at"),
        ({"sys": (ecpix5.CPU_MHZ * 0.995, 190)}, "the PLL gives sys"),
        ({"sys": "missing"}, "the clock sys was not timed"),
        ({"extra": (12, 150)}, "the clock extra has no constraint"),
        ({"crossing": ("sys", "engine", 15.0)}, "from sys to engine takes more than"),
        ({"crossing": ("extra", "sys", 1.0)}, "from extra to sys has no limit"),
    ],
)
def test_a_build_that_misses_timing_fails_and_leaves_nothing_to_load(make, changes, message):
    make.bitstream.write_text("an older one")
    built = make("bitstream", report=report(**changes))
    assert built.returncode != 0
    assert message in built.stderr
    assert "There is no bitstream yet" in make("load").stderr


def test_one_missed_hold_more_than_the_rings_fails(make):
    assert "misses its hold time" in make("bitstream", report=report(), holds=17).stderr
    assert not make.bitstream.exists()


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("BOARD=arty", "BOARD must be one of: ecpix5 ecpix5_45f ulx3s"),
        ("LOADER=no-such-program", "no-such-program is not on the PATH"),
    ],
)
def test_loading_names_what_is_wrong(make, argument, message):
    assert message in make("load", argument).stderr
