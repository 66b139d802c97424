"""The Groth16 verifier: on a proof that snarkjs made, and on keys whose logarithms are known."""

import json
import subprocess
from random import Random

import pytest

from golden.ethereum import groth16_case
from golden.outsiders import curve_point
from golden.pairings import ALT_BN128
from sim.e2e.client import ROOT

ORDER, P = ALT_BN128.order, ALT_BN128.p
G2_AT = 64, 192, 320  # beta, gamma and delta in a key
MADE = "build/examples/groth16"
NAMES = "verification_key.json", "public.json", "proof.json"


@pytest.fixture(scope="module")
def made():
    subprocess.run(["make", f"{MADE}/proof.json"], cwd=ROOT, check=True)
    return {name: (ROOT / MADE / name).read_text() for name in NAMES}


@pytest.fixture
def verify(made, tmp_path):
    """Runs the example from another folder, on snarkjs's files with one of them changed."""

    def run(name=None, change=None, *, order=NAMES, encoding="utf-8"):
        for each, text in made.items():
            if each == name:
                text = json.dumps(change(json.loads(text)))
            (tmp_path / each).write_text(text, encoding, newline="\r\n")
        command = [ROOT / "examples/groth16/verify.py", *order]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return result.returncode, (result.stdout or result.stderr).strip()

    return run


def test_a_proof_from_snarkjs(made, verify):
    assert json.loads(made["public.json"]) == ["33", "14"]
    assert verify() == (0, "verified")
    assert verify("public.json", lambda _: [33, "0x0E"], encoding="utf-8-sig") == (0, "verified")


@pytest.mark.parametrize(
    ("name", "change", "status", "cause"),
    [
        ("public.json", lambda _: ["33", "15"], 1, "does not fit"),
        ("public.json", lambda _: ["33", str(14 + ORDER)], 1, "input is not below the order"),
        ("public.json", lambda _: ["33", str(2**256 + 14)], 2, "not below the order"),
        ("public.json", lambda _: ["33", "-1"], 2, "negative"),
        ("public.json", lambda _: ["33"], 2, "takes 2 public inputs, not 1"),
        ("proof.json", lambda f: f | {"pi_a": ["1", "3", "1"]}, 1, "proof is not on its curve"),
        ("proof.json", lambda f: f | {"pi_c": ["1", "2", "2"]}, 2, "z is neither"),
        ("proof.json", lambda f: f | {"pi_b": f["pi_a"]}, 2, "wrong number of coordinates"),
        ("proof.json", lambda f: f | {"curve": "bls12381"}, 2, "groth16 on bls12381"),
        (NAMES[0], lambda f: f | {"vk_alpha_1": ["0", "1", "0"]}, 1, "infinity in the key"),
        (NAMES[0], lambda _: {}, 2, "'vk_alpha_1' is missing"),
    ],
)
def test_a_changed_file_is_refused_with_its_cause(verify, name, change, status, cause):
    found, message = verify(name, change)
    assert (found, cause in message) == (status, True), message


def test_files_in_another_order(verify):
    status, message = verify(order=sorted(NAMES, key=len))
    assert (status, "the order is key, public inputs, proof" in message) == (2, True)


@pytest.mark.parametrize("inputs", [[], [0, ORDER - 1, 1], range(2**200, 2**200 + 17)], ids=len)
def test_any_number_of_inputs(batch, inputs):
    assert batch.out(op="groth16.verify", **groth16_case(Random(0), inputs)) == b""


def test_each_fault_names_its_cause(batch):
    good = groth16_case(Random(1), [5])
    key, proof, outsider = good["pk"], good["proof"], curve_point(ALT_BN128.G2, 1).encode()
    for error, culprit, change in [
        ("rejected", "proof", {"inputs": [(6).to_bytes(32)]}),
        ("rejected", "proof", {"proof": bytes(256)}),
        ("large_input", "", {"inputs": [ORDER.to_bytes(32)]}),
        ("wrong_count", "", {"inputs": []}),
        ("wrong_count", "", {"inputs": good["inputs"] * 2}),
        ("not_canonical", "proof", {"proof": P.to_bytes(32) + proof[32:]}),
        ("not_in_group", "proof", {"proof": proof[:64] + outsider + proof[192:]}),
        ("not_on_curve", "pk", {"pk": key[:-32] + bytes(32)}),
        *(("not_in_group", "pk", {"pk": key[:n] + outsider + key[n + 128 :]}) for n in G2_AT),
        *(("identity", "pk", {"pk": key[:n] + bytes(128) + key[n + 128 :]}) for n in G2_AT),
    ]:
        batch.refuses(error, culprit, op="groth16.verify", **good | change)
    assert batch.out(op="groth16.verify", **good) == b""
