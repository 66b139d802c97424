"""Runs a module's cocotb tests under Verilator, from pytest."""

import fcntl
import hashlib
import os
from pathlib import Path
from unittest.mock import patch

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from sealcore.workspace import ROOT, build

RTL = ROOT / "build" / "rtl"
COVERAGE = ROOT / "build" / "coverage"

# The test's Python takes most of the time, so a quick build beats a quick model.
MAKE_FLAGS = "OPT_FAST=-O1 OPT_SLOW=-O0 OPT_GLOBAL=-O0"


def make(target):
    build(ROOT / target)
    return ROOT / target


def variant(**options):
    """The Verilog for these options of the generator, which runs only if the RTL has changed."""
    name = "-".join(options.values()).replace(",", "+")
    return make(f"build/variants/{name}/Sealcore.v")


def simulate(test_file, verilog, toplevel, *options, random_start=True, **environment):
    """Fails unless the file has cocotb tests and they all pass.

    The model is rebuilt, with Verilator's `options`, only when the Verilog's text changes.
    COCOTB_TEST_FILTER selects tests. With BENCH_COVERAGE set, Verilator counts what they reach.
    """
    module = ".".join(Path(test_file).relative_to(ROOT).with_suffix("").parts)
    folder = ROOT / "build" / "benches" / f"{verilog.parent.name}-{toplevel}"
    plusargs = ["+verilator+rand+reset+2", "+verilator+seed+1"] * random_start
    if "BENCH_COVERAGE" in os.environ:
        folder, options = COVERAGE / folder.name, (*options, "--coverage-line", "--coverage-toggle")
        plusargs = [f"+verilator+coverage+file+{module}.dat"]  # random bits would count as toggles
    folder.mkdir(parents=True, exist_ok=True)
    runner = get_runner("verilator")
    digest = hashlib.sha256(verilog.read_bytes()).hexdigest()

    with (folder / "built").open("a+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read() != digest:
            stamp.truncate(0)
            with patch.dict(os.environ, MAKEFLAGS=MAKE_FLAGS):
                runner.build(
                    sources=[verilog], hdl_toplevel=toplevel, build_dir=folder, build_args=options
                )
            stamp.write(digest)

    results = runner.test(
        test_module=module,
        hdl_toplevel=toplevel,
        hdl_toplevel_lang="verilog",
        build_dir=folder,
        seed=0,
        plusargs=plusargs,
        extra_env=environment,
    )
    tests, failures = get_results(results)
    assert tests and not failures
