"""Every wait in the driver ends, with a status, whatever value the device is stuck at."""

import re
import subprocess
from pathlib import Path

import pytest

from sim.bench import REG
from sim.runner import ROOT, RTL

DRIVER, MICROCODE = ROOT / "sw" / "driver", ROOT / "build" / "ucode"
STATUSES = re.findall(r"^ +SC_(\w+)(?: = 0)?,", (DRIVER / "sealcore.h").read_text(), re.M)
PORT = """
    #include <stdint.h>
    extern uint32_t sealcore_registers[];
    uint32_t sc_port_cycles(void);
    #define SC_PORT_BASE sealcore_registers
    #define sc_port_invalidate(start, size)
"""
QUEUED = "random_seed sha256 sha256_xmd hmac_sha256 sha3_256 aes_ctr tdes_cbc_decrypt"
QUEUED = [*QUEUED.split(), "aes_gcm_decrypt"]
SILENT, BUSY, ONES = 0, REG.ENGINE_STATUS_BUSY, 0xFFFF_FFFF
QUEUE_CYCLES, ENGINE_CYCLES = 1 << 21, 1 << 16  # the driver's patience with short work
NOISE_CYCLES = 2 * REG.NOISE_WINDOW * REG.NOISE_SAMPLE_CYCLES


@pytest.fixture(scope="module")
def stuck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stuck")
    (folder / "sealcore_port.h").write_text(PORT)
    parts = "device engine call queue hash xmd keccak cipher gcm noise random secret x25519"
    sources = [DRIVER / f"{part}.c" for part in parts.split()]
    sources += [MICROCODE / "x25519_microcode.c", Path(__file__).with_name("stuck_device.c")]
    flags = [f"-I{path}" for path in (folder, DRIVER, RTL, MICROCODE)]
    flags += ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
    subprocess.run(["gcc", *flags, *sources, "-o", folder / "stuck"], check=True)

    def call(name, word, sleeps=False):
        command = [folder / "stuck", name, str(word), str(int(sleeps))]
        status, cycles, first = map(int, subprocess.check_output(command).split())
        return STATUSES[status], cycles, first

    return call


@pytest.mark.parametrize("sleeps", [False, True])
@pytest.mark.parametrize(
    ("name", "word", "status", "patience"),
    [
        *((name, word, "TIMEOUT", QUEUE_CYCLES) for name in QUEUED for word in (SILENT, BUSY)),
        *(
            (name, word, "TIMEOUT", ENGINE_CYCLES)
            for name in ("x25519", "zeroize")
            for word in (BUSY, ONES)
        ),
        ("x25519", SILENT, "TIMEOUT", ENGINE_CYCLES),
        ("noise_read", SILENT, "NOISE_FAILED", NOISE_CYCLES),
    ],
)
def test_a_wait_runs_out_once(stuck, name, word, status, patience, sleeps):
    result, cycles, _ = stuck(name, word, sleeps)
    assert result == status
    assert patience < cycles < 1.1 * patience


@pytest.mark.parametrize(
    ("name", "word", "status"),
    [
        *(("init", word, "WRONG_HARDWARE") for word in (SILENT, ONES)),
        *((name, ONES, "BUS_ERROR") for name in QUEUED),
        ("noise_read", ONES, "NOISE_FAILED"),
        ("x25519", REG.ENGINE_STATUS_DONE | REG.ENGINE_STATUS_OVERRAN, "TIMEOUT"),
        ("x25519", REG.ENGINE_STATUS_DONE | REG.ENGINE_STATUS_BLANK, "TIMEOUT"),
        ("x25519", REG.ENGINE_STATUS_MISSING, "NO_ENGINE"),
    ],
)
def test_a_failure_needs_no_wait(stuck, name, word, status):
    result, cycles, _ = stuck(name, word)
    assert result == status
    assert cycles < 1000


@pytest.mark.parametrize("core", ["SHA", "KECCAK", "AES", "TDES", "GCM"])
def test_a_missing_core_is_named_and_costs_no_data(stuck, core):
    missing = getattr(REG, f"FEATURES_{core}") << REG.STATUS_MISSING_SHIFT
    refused = REG.STATUS_DONE | REG.STATUS_REFUSED
    assert stuck("tdes_cbc_decrypt", refused | missing)[::2] == (f"NO_{core}", 1)
    assert stuck("tdes_cbc_decrypt", refused)[::2] == ("REFUSED", 0)
