"""The one firmware on the SoC of the ECPIX-5's 45F, at that board's clocks."""

import hashlib
import subprocess
from contextlib import closing
from random import Random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from boards import ecpix5_45f
from golden.bn254 import G1, G2, ORDER, pairing
from sealcore import demo_groupsc
from sealcore.device import Device
from sealcore.errors import CommandError
from sealcore.report import Report
from sealcore.simulator import Simulator
from sim.runner import ROOT


class Compact(Simulator):
    program = ROOT / "build" / "compact" / "sim" / "simulator"


@pytest.fixture(scope="module")
def compact():
    subprocess.run(["make", "compact"], cwd=ROOT, check=True)
    with closing(Compact("--seed", "compact")) as simulator:
        yield Device(simulator)


def test_a_pairing_equals_mcls_and_takes_under_2_ms(compact):
    assert (compact.cpu_mhz, compact.engine_mhz) == (ecpix5_45f.CPU_MHZ, ecpix5_45f.ENGINE_MHZ)
    random = Random(0)
    for _ in range(2):  # the first also loads the microcode
        p, q = (random.randrange(ORDER) * group.generator() for group in (G1, G2))
        reply = compact.call("bn254.pairing", pairs=p.encode() + q.encode())
        assert reply["out"] == pairing((p, q)).encode()
        print(f"{reply.cycles / compact.engine_mhz:.0f} us")
    assert reply.cycles < 2000 * compact.engine_mhz


def test_sha_and_aes_on_more_than_the_cache_holds(compact):
    random = Random(0).randbytes
    key, iv, message = random(16), random(16), random(20_001)
    assert compact.call("sha256", msg=message)["out"] == hashlib.sha256(message).digest()
    expected = Cipher(algorithms.AES(key), modes.CTR(iv)).encryptor().update(message)
    assert compact.call("aes_ctr", key=key, iv=iv, msg=message)["out"] == expected


@pytest.mark.full
def test_group_signcryption_agrees_with_mcl(compact):
    """The demo checks each step itself."""
    group = demo_groupsc.Group(compact, Report(compact, None, "groupsc"), "bn254")
    demo_groupsc.walk_through(group, b"a message")


def test_a_missing_core_is_refused_by_name(compact):
    with pytest.raises(CommandError, match="without the Keccak core"):
        compact.call("sha3_256", msg=b"")
