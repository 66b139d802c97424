"""examples/litex, copied out of the checkout and built by LiteX's own flow."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys

import pytest
from litex.build.sim import SimPlatform
from litex.soc.integration.soc_core import SoCCore

from golden.bn254 import G1, G2, pairing
from sealcore.litex import add_sealcore
from sim.adopt import clang_as_gcc
from sim.e2e.client import ROOT


@pytest.fixture
def example(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples" / "litex", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    for name, value in clang_as_gcc.install(tmp_path).items():
        monkeypatch.setenv(name, value)
    return tmp_path


def test_the_program_runs_in_simulation(example):
    assert len((example / "main.c").read_text().splitlines()) < 50
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(["timeout", "1200", sys.executable, "simulate.py"], **pipes) as run:
        verdict = next((line for line in run.stdout if b"Sealcore: " in line), b"")
        os.killpg(run.pid, signal.SIGKILL)
    digest = hashlib.sha256(pairing((42 * G1.generator(), G2.generator())).encode()).hexdigest()
    assert verdict.decode().strip() == f"Sealcore: equal, SHA-256 {digest}"

    symbols = subprocess.check_output(["llvm-nm", "build/sim/main.elf"], text=True)
    assert "sc_bn254_pairing" in symbols
    assert not [name for name in ("groupsc", "p256", "bls12_381", "keccak") if name in symbols]


@pytest.mark.full
def test_the_stock_board_gets_a_clock_an_interrupt_and_a_region(example):
    subprocess.run([sys.executable, "board.py"], check=True)
    subprocess.run(["make"], check=True)
    board = example / "build" / "board"
    names = (board / "csr.csv").read_text()
    assert "constant,sealcore_interrupt," in names
    assert "memory_region,sealcore,0x80000000,262144,io" in names
    assert (board / "gateware" / "lambdaconcept_ecpix5.v").read_text().count("EHXPLLL #(") == 2
    assert (board / "main.bin").stat().st_size > 0


@pytest.mark.parametrize(
    ("device", "options", "cause"),
    [
        ("sim", {"engine_clock": 100e6}, "no PLL is known for sim"),
        ("LFE5U-85F", {"engine_clock": 100}, "engine_clock is in Hz"),
        ("sim", {"config": "tiny"}, "'tiny' is not one of default, compact"),
        ("sim", {"cores": ["engine", "md5"]}, "'md5' is not one of engine, sha"),
    ],
)
def test_bad_options_are_named(tmp_path, device, options, cause):
    soc = SoCCore(SimPlatform(device, []), 50_000_000, cpu_type=None, with_uart=False)
    with pytest.raises(ValueError, match=cause):
        add_sealcore(soc, tmp_path, **options)
