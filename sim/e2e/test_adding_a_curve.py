"""The manual's worked example, against `cryptography`."""

import re

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256

from sim.e2e.client import ROOT, run_program
from ucode import emit


def test_the_example_signs_on_secp256k1(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "adding-a-curve.md").read_text()
    parameters, driver, program = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    exec(parameters, module := {})
    image = module["microcode"]().image
    (tmp_path / "secp256k1_microcode.h").write_text(emit.header("secp256k1", image, {}))
    monkeypatch.setenv("CPATH", str(tmp_path))

    result = run_program(emit.source("secp256k1", image, {}) + driver + program)
    assert result.returncode == 0, result.stderr
    key, signature = map(bytes.fromhex, result.stdout.split())
    der = utils.encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256K1(), b"\4" + key)
    public.verify(der, b"abc", ec.ECDSA(SHA256()))
