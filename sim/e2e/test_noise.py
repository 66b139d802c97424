"""Random numbers with a sound noise source, and with broken ones."""

import hashlib
import subprocess
from contextlib import closing

import pytest

from golden.drbg import SEED_SIZE, CtrDrbg
from sealcore.device import Device, simulated_device
from sealcore.errors import CommandError
from sealcore.simulator import FIRMWARE, SIMULATOR, Simulator
from sim.e2e.c_program import initialiser, shown

SILENT = pytest.param("silent", marks=pytest.mark.full)  # it waits out every timeout


@pytest.mark.parametrize("model", ["0", "1", "0.04", "0.96", "alternating", SILENT])
def test_a_broken_source_stops_what_needs_randomness_and_nothing_else(model):
    with closing(Simulator("--noise", model)) as simulator:
        device = Device(simulator)
        for op, arguments in ("random", {"len": 1}), ("zeroize", {}), ("groupsc.setup", {}):
            with pytest.raises(CommandError, match="noise source") as refusal:
                device.call(op, **arguments)
            assert refusal.value.error == "noise_failed"
        assert device.call("sha256", msg=b"abc")["out"] == hashlib.sha256(b"abc").digest()


def test_a_source_within_the_claim_is_accepted():
    with closing(Simulator("--noise", "0.75")) as simulator:
        device = Device(simulator)
        ones = int.from_bytes(device.call("noise", len=1000)["out"]).bit_count()
        assert 5600 < ones < 6400  # ten standard deviations
        assert any(device.call("random", len=32)["out"])


def test_zeroize_seeds_anew_in_constant_time(device):
    outputs, cycles = set(), []
    for _ in range(4):
        cycles.append(device.call("zeroize").cycles)
        outputs.add(device.call("random", len=16)["out"])
    assert len(outputs) == 4
    assert len(set(cycles[1:])) == 1


def test_a_seed_replaces_the_noise():
    expected = CtrDrbg(b"text".ljust(SEED_SIZE, b"\0")).generate(33)
    with simulated_device(seed="text") as device:
        for _ in range(2):
            assert device.call("random", len=33)["out"] == expected
            device.call("zeroize")


def test_the_seed_is_the_digest_of_the_samples():
    """The driver's source, on a recording in place of the registers."""
    results = shown(
        """
        OK(seed_from_recording());
        show((uint8_t *)recording, sizeof recording);
        OK(sc_random(out, 32));
        show(out, 32);

        verdict = SC_NOISE_FAILED;
        CHECK(seed_from_recording() == SC_NOISE_FAILED && sc_random(out, 1) == SC_NOISE_FAILED);
        OK(sc_random_seed_from_noise());
        OK(sc_random(out, 1));""",
        """
        static uint32_t recording[96];
        static sc_status verdict;
        static sc_status record(uint32_t samples[], size_t count) {
            if (count != 96 || sc_noise_read(recording, count)) __builtin_trap();
            memcpy(samples, recording, sizeof recording);
            return verdict;
        }
        #define sc_noise_read record
        #define sc_random_seed_from_noise seed_from_recording
        #include "seed.c"
        #undef sc_random_seed_from_noise""",
    )
    samples, output = results
    digests = b"".join(hashlib.sha256(half).digest() for half in (samples[:192], samples[192:]))
    assert output == CtrDrbg(digests[:SEED_SIZE]).generate(32)


def test_a_generator_that_failed_is_wiped_until_it_is_seeded():
    seed = bytes(range(SEED_SIZE))
    results = shown(f"""
        static const uint8_t seed[] = {initialiser(seed)};
        OK(sc_random_seed(seed));
        CHECK(sc_random_seed((const void *)0x30000000) != SC_OK); /* no memory is there */
        CHECK(sc_random(out, 1) == SC_NOT_SEEDED);
        OK(sc_random_seed(seed));
        OK(sc_random(out, 32));
        show(out, 32);""")
    assert results == [CtrDrbg(seed).generate(32)]


@pytest.mark.parametrize("model", ["", "stuck", "1.1", "-0.1", "nan", "0.5x"])
def test_an_unknown_model_is_refused(model):
    result = subprocess.run([SIMULATOR, "--noise", model, FIRMWARE], capture_output=True, input=b"")
    assert result.returncode == 1
    assert b"--noise takes a number from 0 to 1" in result.stderr
