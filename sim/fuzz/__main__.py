"""Fuzz the decoders, one target at a time. docs/fuzzing.md describes the targets."""

import argparse
import re
import resource
import subprocess

from sim.fuzz.runner import FOLDER, FUZZER, TARGETS, fuzz, write_seeds


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def report_coverage():
    """Of the C, over all the runs so far."""
    merged = FOLDER / "all.profdata"
    subprocess.run(["llvm-profdata", "merge", *FOLDER.glob("*.profraw"), "-o", merged], check=True)
    columns = [f"--show-{kind}-summary=false" for kind in ("region", "branch")]
    subprocess.run(["llvm-cov", "report", FUZZER, f"--instr-profile={merged}", *columns, "sw"])


def main():
    parser = argparse.ArgumentParser(prog="python -m sim.fuzz", description=__doc__)
    parser.add_argument("--target", action="append", choices=TARGETS, help="by default, all")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--ops", default="", help="a pattern for the operations to start from")
    options = parser.parse_args()
    write_seeds(FOLDER, options.ops)
    for target in options.target or TARGETS:
        start = cpu_seconds()
        log = fuzz(FOLDER, target, f"-max_total_time={options.seconds}")
        runs = int(re.findall(r"Done (\d+) runs", log)[-1])
        print(f"{target}: {runs:,} runs in {cpu_seconds() - start:.0f} s of CPU", flush=True)
    if any(FOLDER.glob("*.profraw")):
        report_coverage()


if __name__ == "__main__":
    main()
