"""`sealcore demo`, and that its self-check can fail."""

import argparse
import re
import subprocess

import pytest

from sealcore import demo
from sealcore.schema import MAX_MESSAGE
from sim.e2e.client import ROOT, SEALCORE
from sim.e2e.shell import each_scheme


def run_demo(*file, **options):
    return subprocess.run([SEALCORE, "demo", *file], capture_output=True, text=True, **options)


@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 9], ids=["empty", "binary"])
def test_demo_tells_the_whole_story(tmp_path, content):
    file = tmp_path / "a file"
    file.write_bytes(content)
    done = run_demo(file)
    assert done.returncode == 0, done.stderr
    assert re.search(r"signcrypts the file +[\d,]+ +[\d.]+ ms +969.5 ms +< 200 ms\n", done.stdout)
    assert re.search(r"opens it +[\d,]+ +[\d.]+ ms +< 40 ms\n", done.stdout)
    for words in "sender is member 2", "revoked (", "physical board", "Self-check passed":
        assert words in done.stdout


def test_the_readme_is_the_default_in_any_folder(tmp_path):
    done = run_demo(cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert f"README.md' ({(ROOT / 'README.md').stat().st_size:,} bytes)" in done.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "No such file"), (".", "Is a directory"), ("huge", "over the limit of 8 MiB")],
)
def test_a_bad_file_is_named(tmp_path, name, cause):
    (tmp_path / "huge").write_bytes(bytes(MAX_MESSAGE + 1))
    done = run_demo(tmp_path / name)
    assert done.returncode != 0
    assert cause in done.stderr
    assert str(tmp_path / name) in done.stderr
    assert "Traceback" not in done.stderr


def test_the_self_check_notices_a_wrong_key(device, monkeypatch):
    """The device is made to enrol the members in another group."""
    call, other = device.call, device.call("groupsc.setup")

    def faulty(operation, **arguments):
        if operation == "groupsc.join":
            arguments |= {"authority": other["pk"], "sk": other["sk"]}
        return call(operation, **arguments)

    monkeypatch.setattr(device, "call", faulty)
    with pytest.raises(SystemExit, match=r"self-check failed.*wrong_group"):
        run_on(device, "groupsc")


def run_on(device, scheme, curve="bn254"):
    file = demo.File("name", b"content")
    demo.run(device, argparse.Namespace(file=file, port=None, scheme=scheme, curve=curve))


@pytest.mark.parametrize("scheme", each_scheme(quick=["blmq", "zheng_ec"])[1:])
def test_every_other_scheme_has_a_demo(device, capsys, scheme):
    run_on(device, scheme)
    shown = capsys.readouterr().out
    assert "rejected (" in shown
    assert "Self-check passed" in shown
    assert "published" not in shown


@pytest.mark.parametrize(
    "scheme",
    ["schnorr_gt", *(pytest.param(s, marks=pytest.mark.full) for s in ("groupsc", "clsc"))],
)
def test_on_bls12_381_nothing_is_compared_with_the_paper(device, capsys, scheme):
    run_on(device, scheme, "bls12_381")
    shown = capsys.readouterr().out
    assert "on BLS12-381" in shown
    assert "Self-check passed" in shown
    assert "published" not in shown


def test_the_self_check_notices_a_forgiving_device(device, monkeypatch):
    call = device.call

    def faulty(operation, **arguments):
        return call(operation, **arguments | ({"msg": b"content"} if "msg" in arguments else {}))

    monkeypatch.setattr(device, "call", faulty)
    with pytest.raises(SystemExit, match=r"self-check failed.*missed the change"):
        run_on(device, "schnorr_gt")
