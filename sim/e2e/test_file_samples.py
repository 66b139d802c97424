"""Each scheme's files, freshly made and as every release has stored them in samples/."""

import stat
from pathlib import Path

import pytest

from golden.schemes import PAIRING_SCHEMES
from sealcore.files import armour
from sealcore.files.objects import BLS12_381, BN254, SCHEMES, Kind
from sealcore.table import COMMANDS
from sim.e2e.shell import SAMPLES, each_scheme

PUBLIC_SUFFIXES = ".pub", ".request", ".sealed", ".sig", ""
ON_A_CURVE = "groupsc", *PAIRING_SCHEMES


def has(scheme, op):
    return f"{scheme}.{op}" in COMMANDS


def make_keys(sh, scheme, *options):
    choice = " ".join(["--scheme", scheme, *options])
    if has(scheme, "setup"):
        sh(f"setup {choice} boss")
    if scheme == "groupsc":
        for line in "enrol -k boss.key alice", "enrol -k boss.key eve", "revoke -k boss.key eve":
            sh(line)
        sh("keygen -a boss.pub bob")
        return
    only_signs = not (has(scheme, "signcrypt") or has(scheme, "encrypt"))
    for name in ["alice"] if only_signs else ["alice", "bob"]:
        if has(scheme, "keygen"):
            sh(f"keygen {choice} {name}")
        elif has(scheme, "extract") and (name == "bob" or not has(scheme, "request")):
            sh(f"enrol -k boss.key {name}")
        else:
            sh(f"request -a boss.pub --id {name} {name}")
            sh(f"issue -k boss.key --id {name} -o {name}.issued {name}.request")
            sh(f"accept {name} {name}.issued")


def send(sh, scheme):
    if has(scheme, "sign"):
        sh("sign -k alice.key -fo message.sig message")
    if has(scheme, "encrypt"):
        sh("encrypt -a boss.pub -r bob.pub -fo message.sealed message")
    if has(scheme, "share"):
        sh("signcrypt -k alice.key -r alice.pub -r bob.pub -fo message.sealed message")
        for name in "alice", "bob":
            sh(f"share -k {name}.key -r bob.pub -r alice.pub -fo {name}.share message.sealed")
    elif has(scheme, "signcrypt"):
        sh("signcrypt -k alice.key -r bob.pub -fo message.sealed message")


def receive(sh, scheme):
    authority = "-a boss.pub" * has(scheme, "setup")
    if scheme == "groupsc":
        sh.opens(
            "unsigncrypt -k bob.key --revoked boss.revoked message.sealed --save-evidence seen"
        )
    elif has(scheme, "share"):
        holders = "-r alice.pub -r bob.pub --share alice.share --share bob.share"
        sh.opens(f"combine {holders} --from alice.pub message.sealed --save-signature seen")
    elif has(scheme, "unsigncrypt"):
        sh.opens("unsigncrypt -k bob.key --from alice.pub message.sealed")
    if has(scheme, "decrypt"):
        sh.opens("decrypt -k bob.key message.sealed")
    if Path("message.sig").exists():
        sh(f"verify {authority} --from alice.pub -x message.sig message")


@pytest.mark.parametrize("scheme", each_scheme(quick=["groupsc", "blmq", "zheng_ec"]))
def test_new_keys_work_and_secrets_are_private(sh, scheme):
    make_keys(sh, scheme, *["--curve bn254"] * (scheme in ON_A_CURVE))
    send(sh, scheme)
    receive(sh, scheme)
    for path in Path().iterdir():
        if path.suffix not in PUBLIC_SUFFIXES or path.name in ("opened", "seen"):
            assert stat.S_IMODE(path.stat().st_mode) == 0o600, path


@pytest.mark.full
@pytest.mark.parametrize("scheme", ON_A_CURVE)
def test_new_keys_work_on_the_default_curve(sh, scheme):
    for step in make_keys, send, receive:
        step(sh, scheme)
    assert {curve_of(path) for path in Path().glob("*.*")} == {BLS12_381}


def curve_of(path):
    return armour.decode(Path(path).read_bytes(), "")[0].group


def test_new_keys_are_on_bls12_381_unless_told_otherwise(sh):
    sh("setup --scheme groupsc --curve BN254 old")
    sh("keygen -a old.pub bob")
    sh("setup --scheme groupsc new")
    sh("keygen --scheme zheng_gt alice")
    sh("keygen --scheme zheng_gt --curve BLS12-381 carol")
    curves = [curve_of(f"{name}.pub") for name in ("old", "bob", "new", "alice", "carol")]
    assert curves == [BN254] * 2 + [BLS12_381] * 3
    sh.refuses("keygen -a new.pub --curve bn254 dave", "new.pub: on another curve")
    sh.refuses("keygen --curve bn254 dave", "--curve: does not apply to the scheme seg")


def test_files_of_two_curves_are_refused_together(sh):
    sh.copy("groupsc", "old")
    sh.copy("groupsc", "new", "bls12_381/v1")
    for line, culprit in [
        ("signcrypt -k old/alice.key -r new/bob.pub message", "bob.pub"),
        ("unsigncrypt -k old/bob.key new/message.sealed", "message.sealed"),
        (
            "unsigncrypt -k old/bob.key --revoked new/boss.revoked old/message.sealed",
            "boss.revoked",
        ),
        ("trace -k old/boss.key --evidence new/message.evidence old/message.sealed", "evidence"),
    ]:
        sh.refuses(line, f"{culprit}: is on the curve bls12_381, but old/")


@pytest.mark.parametrize(
    ("scheme", "version"),
    [
        *((scheme, path.name) for path in SAMPLES.glob("v*") for scheme in SCHEMES),
        *(
            pytest.param(s, "bls12_381/v1", marks=pytest.mark.full if s == "clsc" else ())
            for s in ON_A_CURVE
        ),
    ],
)
def test_stored_files_still_open(sh, capfd, scheme, version):
    sh.copy(scheme, version=version)
    receive(sh, scheme)
    if scheme == "groupsc":
        capfd.readouterr()
        sh("trace -k boss.key --evidence message.evidence message.sealed")
        assert capfd.readouterr().out == "alice\n"
        sh("enrol -k boss.key carol")
    if has(scheme, "issue"):
        sh("issue -k boss.key --id alice -o again alice.request")
        sh("accept -f alice alice.issued")
    if has(scheme, "extract"):
        sh("enrol -k boss.key carol")


@pytest.mark.parametrize(
    "scheme", each_scheme(quick=["blmq", "schnorr_gt", "schnorr_e521", "qdsa"])
)
def test_stored_keys_still_send(sh, scheme):
    sh.copy(scheme)
    send(sh, scheme)
    receive(sh, scheme)


def stored(scheme, name):
    return armour.decode((SAMPLES / "v1" / scheme / name).read_bytes(), name)


def test_a_stored_key_exchange_still_finishes(device):
    offer, answer, confirmation, hers, his = (item.data for item in stored("certfree", "exchange"))
    alice, authority = (item.data for item in stored("certfree", "alice.key"))
    bob, to_bob, to_alice = (
        stored("certfree", n)[0].data for n in ("bob.key", "bob.pub", "alice.pub")
    )

    def call(op, **arguments):
        return device.call(f"certfree.{op}", authority=authority, **arguments)

    call("answer", sk=bob, peer=to_alice, msg=offer)
    finished = call("finish", sk=alice, peer=to_bob, state=hers, msg=answer)
    assert finished["key"] == call("confirm", state=his, msg=confirmation)["key"]


def test_the_samples_hold_every_kind_and_are_described_rightly():
    kinds = set()
    for path in SAMPLES.glob("**/v1/*/*"):
        for item in armour.decode(path.read_bytes(), path.name):
            kinds.add(item.kind)
            assert item.scheme == path.parent.name
            assert (item.group == BLS12_381) == ("bls12_381" in path.parts)
            assert item.identity in (None, path.stem.encode())
    assert kinds == set(Kind)
