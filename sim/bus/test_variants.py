"""Choices of bus, cores and technology: each is lint-clean, has the same map, and does its work."""

import os
import subprocess

import pytest

from sim import symmetric
from sim.bench import REG
from sim.bus.test_bus import REFUSED
from sim.cipher import test_gcm
from sim.hash import test_keccak
from sim.netlist.gates import LIBRARY
from sim.runner import ROOT, RTL, simulate, variant
from sim.symmetric import symmetric_test

CORES = [name[9:].lower() for name in vars(REG) if name.startswith("FEATURES_")][::2]
PRIMITIVES = {
    "ecp5": [LIBRARY / "cells_sim_ecp5.v", LIBRARY / "cells_bb_ecp5.v"],
    "xilinx": [LIBRARY.parent / "xilinx" / "cells_sim.v"],
}


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.mark.parametrize(
    "options",
    [
        {"bus": "axi4lite"},
        {"bus": "axi4lite", "cores": "keccak,tdes"},
        {"config": "compact", "technology": "portable"},
        *(full({"bus": "wishbone", "cores": core}) for core in CORES if core != "gcm"),
        *(full({"config": "compact", "bus": "axi4lite", "technology": t}) for t in PRIMITIVES),
        *(full({"technology": technology}) for technology in PRIMITIVES),
    ],
    ids=lambda options: "-".join(options.values()),
)
def test_lint_and_one_map(options, tmp_path):
    verilog = variant(**options)
    for name in "sealcore_regs.h", "registers.md", "engine.json":
        assert verilog.with_name(name).read_text() == (RTL / name).read_text()

    lint = ["verilator", "--lint-only", "--quiet", "--top-module", "Sealcore"]
    if models := PRIMITIVES.get(options.get("technology")):
        # The rings are loops, primitives have spare pins, and their models are not ours to mend.
        waivers = tmp_path / "vendor.vlt"
        waivers.write_text(f'`verilator_config\nlint_off -file "{LIBRARY.parent}/*"\n')
        lint += [
            "-Wno-UNOPTFLAT",
            "-Wno-PINMISSING",
            "-Wno-SPECIFYIGN",
            "-Wno-MODDUP",
            "--no-timing",
        ]
        lint += [waivers, f"-I{LIBRARY}", *(word for file in models for word in ("-v", file))]
    subprocess.run([*lint, verilog], check=True)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("--cores sha,gcm", "The core gcm needs the core aes."),
        ("--cores sha,md5", "Choose from engine, sha, keccak, aes, tdes, gcm."),
        ("--bus apb", "Choose from wishbone, axi4lite."),
        ("--config tiny", "Choose from default, compact."),
        ("--technology ice40", "Choose from portable, ecp5, xilinx."),
    ],
)
def test_a_bad_parameter_gets_a_sentence(arguments, sentence, tmp_path):
    rule = f"refused: ; $(GENERATE) {arguments} {tmp_path}"
    command = ["make", "--eval", rule, "refused"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode
    assert sentence in result.stderr
    assert "Exception" not in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("bus", "cores"),
    [
        ("axi4lite", "keccak,tdes"),
        *(full("wishbone", cores) for cores in ("sha", "keccak", "aes", "sha,aes,gcm", "aes,tdes")),
    ],
)
def test_cores(bus, cores):
    simulate(__file__, variant(bus=bus, cores=cores), "Sealcore", CORES=cores)


def test_some_benches_on_axi():
    """Their files run in full on both buses when the long tests do."""
    quick = "done|no_trace|bus_errors|last_byte|any_commands|before_a_wipe"
    for name in "test_bus.py", "test_faults.py":
        file = ROOT / "sim" / "bus" / name
        symmetric.run(file, "axi4lite", COCOTB_TEST_FILTER=quick, STRIDE="20")


def bit(core):
    return getattr(REG, f"FEATURES_{core.upper()}")


@symmetric_test
async def each_core_works_or_is_named(bench):
    present = os.environ["CORES"].split(",")
    assert await bench.read(REG.FEATURES) == sum(map(bit, present))

    def crypt(cipher):
        return bench.check_crypt(*bench.random_case(cipher, "cbc_decrypt", 40))

    uses = {
        "sha": ("sha256 absorb finish", lambda: bench.check_hash("sha256", b"abc")),
        "keccak": ("keccak keccak_squeeze", lambda: test_keccak.check(bench, "sha3_256", b"abc")),
        "aes": ("aes_key", lambda: crypt("aes")),
        "tdes": ("tdes_key", lambda: crypt("tdes")),
        "gcm": ("ghash_key ghash gcm_tag", lambda: test_gcm.check(bench, [b"a"], [b"bc"])),
    }
    for core, (commands, check) in [*uses.items()] * 2:
        if core in present:
            await check()
            continue
        for name in commands.split():
            await bench.target(bench.memory.BASE, 0)  # nothing may be written
            await bench.zeros(name, 16)
            await bench.zeros("ctr", 16)
            assert await bench.status() == REFUSED | bit(core) << REG.STATUS_MISSING_SHIFT
            await bench.wipe()


@symmetric_test
async def an_engine_that_is_left_out_says_so(bench):
    await bench.write(REG.ENGINE_START, 0)
    status = await bench.wait(REG.ENGINE_STATUS, max_cycles=10)
    assert status == REG.ENGINE_STATUS_DONE | REG.ENGINE_STATUS_MISSING
