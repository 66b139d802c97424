"""How `sealcore batch` reads lines, good and bad."""

import hashlib
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boards import ecpix5
from sealcore.batch import MAX_LINE
from sealcore.table import COMMANDS
from sim.e2e.client import SEALCORE

DIGEST = hashlib.sha256(b"\xab\xcd").hexdigest()
GOOD_LINE = b'{"op": "sha256", "msg": "abcd"}'


def line(**fields):
    return json.dumps(fields).encode()


BAD_LINES = {
    "not JSON": (b"sha256 abcd", "bad_json", "must be a JSON object"),
    "a comment": (b"// hashes", "bad_json", "no comment"),
    "cut short": (GOOD_LINE[:-1], "bad_json", "must end on the line where it starts"),
    "CR alone": (GOOD_LINE + b"\r" + GOOD_LINE, "bad_json", "LF or CRLF: column 33"),
    "a last comma": (b'{"op": "info", }', "bad_json", "comma comes before the closing"),
    "single quotes": (b"{'op': 'info'}", "bad_json", "double quotes: column 2"),
    "a quoted number": (line(op="random", len="8"), "bad_argument", "without quotes"),
    "not an object": (b"[1]", "bad_json", "JSON object"),
    "curly quotes": ("{\u201cop\u201d: 1}".encode(), "bad_json", "ASCII character: column 2"),
    "UTF-16": (GOOD_LINE.decode().encode("utf-16"), "bad_json", "UTF-16"),
    "repeated name": (b'{"op": "sha256", "msg": "", "msg": "00"}', "bad_json", "'msg'"),
    "no op": (b"{}", "missing_op", '"op"'),
    "op not a string": (line(op=["info"]), "missing_op", '"op"'),
    "unknown op": (line(op="frobnicate"), "unknown_op", "sealcore ops"),
    "op in capitals": (line(op="SHA256", msg=""), "unknown_op", "did you mean sha256?"),
    "lone surrogate": (line(op="\ud800"), "unknown_op", "ud800"),
    "unknown argument": (line(op="sha256", msg="", salt=""), "unknown_argument", "takes msg"),
    "missing argument": (line(op="hmac_sha256", msg=""), "missing_argument", "key:"),
    "null": (line(op="sha256", msg=None), "bad_argument", "msg: must be a hex string"),
    "huge number": (b'{"op": "sha1", "msg": ' + b"9" * 9999 + b"}", "bad_argument", "msg:"),
    "odd digits": (line(op="sha256", msg="abc"), "bad_hex", "msg:"),
    "not hex": (line(op="sha256", msg="hi"), "bad_hex", "msg:"),
    "key size": (
        line(op="aes_ctr", key="00" * 20, iv="00" * 16, msg=""),
        "bad_length",
        "key: must be 16, 24 or 32 bytes, not 20",
    ),
    "partial block": (
        line(op="tdes_cbc_encrypt", key="00" * 24, iv="00" * 8, msg="00" * 9),
        "bad_length",
        "msg: must be a multiple of 8",
    ),
}


def assert_refused(batch, bad_line, error, words):
    answer = batch.ask_line(bad_line)
    assert (answer["ok"], answer["error"]) == (False, error)
    assert words in answer["message"]
    assert batch.ask_line(GOOD_LINE)["out"] == DIGEST


@pytest.mark.parametrize("case", BAD_LINES)
def test_bad_line_is_refused_and_the_run_goes_on(batch, case):
    assert_refused(batch, *BAD_LINES[case])


def test_the_longest_line(batch):
    assert batch.ask_line(GOOD_LINE.ljust(MAX_LINE - 1))["out"] == DIGEST
    for size in (MAX_LINE, MAX_LINE + 1):
        assert_refused(batch, GOOD_LINE.ljust(size), "too_large", f"{MAX_LINE:,}")


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text() | st.binary(max_size=33).map(bytes.hex),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_arguments_get_an_answer(batch, data):
    command = data.draw(st.sampled_from([c for c in COMMANDS.values() if c.arguments]))
    values = {argument.name: data.draw(json_values) for argument in command.arguments}
    answer = batch.ask(op=command.name, **values)
    assert ("cycles" if answer["ok"] else "message") in answer


def test_file_saved_on_windows_from_any_folder_and_environment(tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('imported from the working folder')")
    spellings = [line(op="sha256", msg=text) for text in ("ABCD", "0xabCD", "0XABCD")]
    text = b"\xef\xbb\xbf" + b"\r\n \r\n\r\n".join(spellings)
    result = subprocess.run(
        [SEALCORE, "batch"], input=text, capture_output=True, check=True, cwd=tmp_path, env={}
    )
    assert [json.loads(answer)["out"] for answer in result.stdout.splitlines()] == [DIGEST] * 3
    assert result.stderr == b""


def test_info_gives_the_reference_clocks(batch):
    info = batch.ask(op="info")
    assert (info["engine_mhz"], info["cpu_mhz"]) == (ecpix5.ENGINE_MHZ, ecpix5.CPU_MHZ)


def test_zeroize_leaves_a_working_device(batch):
    assert batch.ask(op="zeroize")["ok"]
    assert batch.ask_line(GOOD_LINE)["out"] == DIGEST


def test_ops_describes_every_command():
    manual = subprocess.check_output([SEALCORE, "ops"], text=True)
    assert all(f"## {name}\n" in manual for name in COMMANDS)
    assert "- `key`: an AES key; 16, 24 or 32 bytes." in manual


def test_a_point_of_the_other_bn254_is_refused_with_the_curves_name(batch):
    ethereums_generator = (1).to_bytes(32) + (2).to_bytes(32)
    message = "point: a point is not on its curve; the curve is mcl's BN254"
    batch.refuses(
        "not_on_curve", message, op="bn254.g1_mul", scalar=bytes(32), point=ethereums_generator
    )
