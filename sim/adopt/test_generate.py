"""`sealcore generate`, and the tools that users give its folder to."""

import subprocess

import pytest

from sim.e2e.client import ROOT, SEALCORE

STRICT = "-std=c99 -pedantic -Wall -Wextra -Wshadow -Wvla -Wstrict-prototypes -Werror -O2"


def generate(folder, *options):
    return subprocess.run([SEALCORE, "generate", folder, *options], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("options", "has", "lacks"),
    [
        ([], "bus_CYC", "bus_awvalid"),
        (["--bus", "AXI4Lite"], "bus_awvalid", " bus_CYC,"),
        pytest.param(["--config", "compact"], "FieldEngine", "Keccak", marks=pytest.mark.full),
        pytest.param(["--cores", "SHA, aes"], "HashCore", "FieldEngine", marks=pytest.mark.full),
    ],
)
def test_fusesoc_lints_it(tmp_path, options, has, lacks):
    assert generate(tmp_path / "ip", *options).returncode == 0
    verilog = (tmp_path / "ip" / "rtl" / "Sealcore.v").read_text()
    assert (has in verilog, lacks in verilog) == (True, False)
    fusesoc = "fusesoc --config /dev/null --cores-root ip run --target lint sealcore"
    subprocess.run(fusesoc.split(), cwd=tmp_path, check=True)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_driver_is_clean_c99_with_no_heap(tmp_path, compiler):
    """Its port is the manual's."""
    generate(tmp_path)
    manual = (ROOT / "docs" / "integrating.md").read_text()
    port = manual[manual.index("/* sealcore_port.h") :].partition("```")[0]
    (tmp_path / "include" / "sealcore_port.h").write_text(port)
    library = "sealcore-objects/libsealcore.a"
    command = ["make", "-s", "-f", "sealcore.mk", library, f"CC={compiler}", f"CFLAGS={STRICT}"]
    subprocess.run(command, cwd=tmp_path, check=True)

    def symbols(kind):
        listing = subprocess.check_output(["llvm-nm", "-j", kind, tmp_path / library], text=True)
        return {name for name in listing.split() if not name.startswith("_") and ":" not in name}

    needed = symbols("--undefined-only") - symbols("--defined-only")
    assert "read_cycle_counter" in needed
    assert needed - {"read_cycle_counter", "flush_data_cache"} <= {
        *("bcmp", "memcmp", "memcpy", "memmove", "memset", "strlen")
    }


def test_a_second_run_removes_only_what_another_version_wrote(tmp_path):
    generate(tmp_path)
    with (tmp_path / ".sealcore-files").open("a") as manifest:
        manifest.write("driver/retired.c\n")
    (tmp_path / "driver" / "mine.c").touch()
    expected = set(tmp_path.rglob("*"))
    (tmp_path / "driver" / "retired.c").touch()
    assert generate(tmp_path).returncode == 0
    assert set(tmp_path.rglob("*")) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--bus", "apb"], "invalid choice: 'apb'"),
        (["--cores", "engine,md5"], "'md5' is not one of"),
        (["--cores", ""], "'' is not one of"),
        (["--cores", "sha,gcm"], "the core gcm needs the core aes"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, cause):
    result = generate(tmp_path / "ip", *options)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
