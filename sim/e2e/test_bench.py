"""`sealcore bench`: its table of rows, its checks, its files and its comparisons."""

import argparse
import csv
import json
import re
import subprocess
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golden.tests.scheme_world import flip
from sealcore.bench import experiments, host, page, results, software, tables
from sealcore.bench.measure import measure
from sealcore.bench.rows import FAMILIES, ROWS, TARGETS, select
from sealcore.bench.runner import run_rows
from sealcore.errors import CommandError, FileError, LinkError
from sealcore.published import FIGURES
from sealcore.table import COMMANDS
from sim.e2e.client import SEALCORE

SEED = "<script>&'\"é"
ONLY = "SHA256, sha256_16k,bn254.pairing"


def bench(*arguments):
    return subprocess.run([SEALCORE, "bench", *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench") / "new folder"
    done = bench("--only", ONLY, "--seed", SEED, "--out", folder, "--no-software")
    assert done.returncode == 0, done.stderr
    (folder / "terminal").write_text(done.stdout)
    return folder


@pytest.fixture
def measured(folder):
    return {row["operation"]: row for row in json.loads((folder / "results.json").read_text())}


# ---- The rows ----


def test_every_command_has_a_row():
    unmeasured = COMMANDS.keys() - {row.op for row in ROWS.values()}
    assert unmeasured == {"info", "zeroize", "random", "noise"}


def test_names_are_unique_and_other_tables_use_them():
    assert len(ROWS) == sum(map(len, FAMILIES.values()))
    published = (name for figure in FIGURES for name in figure.rows)
    assert ROWS.keys() >= {*TARGETS, *host.WORK, *software.OPERATIONS, *published}


def test_selecting():
    assert [row.name for row in select(["x25519", "SHA1_*", "sha1_65"])] == [
        "sha1_65",
        "sha1_16k",
        "x25519",
    ]
    assert {row.name for row in select(["headline"])} == TARGETS.keys()
    with pytest.raises(CommandError, match=r"did you mean bn254\.pairing\?"):
        select(["bn254.paring"])


class Faulty:
    """A device whose last answer to `op` has one wrong bit in `output`."""

    def __init__(self, device, op, output):
        self.device, self.op, self.output = device, op, output
        self.engine_mhz, self.cpu_mhz = device.engine_mhz, device.cpu_mhz

    def call(self, op, **arguments):
        reply = self.device.call(op, **arguments)
        if op != self.op:
            return reply
        return replace(
            reply,
            outputs=reply.outputs
            | {self.output: flip(reply[self.output], len(reply[self.output]) // 2)},
        )


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("aes256_gcm_decrypt", "out"),
        ("p256.ecdsa_sign", "out"),
        ("zheng_ec.keygen", "sk"),
        ("zheng_ec.signcrypt", "out"),
        ("zheng_ec.unsigncrypt", "out"),
        *(
            pytest.param(row.name, output.name, marks=pytest.mark.full)
            for row in select(["groupsc.*", "certfree.*", "joint_seg.*"])
            if row.name == row.op and not row.is_long
            for output in COMMANDS[row.op].outputs
            if not row.op.endswith("verify")
        ),
    ],
)
def test_a_wrong_result_is_not_timed(device, name, output):
    with pytest.raises(CommandError, match=f"^{name}, .* refuses the result"):
        measure(Faulty(device, ROWS[name].op, output), ROWS[name], "faulty")


def run_on_a_port(device, names, folder):
    options = argparse.Namespace(port="ttyUSB7", seed="", out=folder, no_software=False)
    run_rows(device, select(names), options)


def test_a_run_goes_on_without_a_row_that_fails(device, tmp_path):
    with pytest.raises(CommandError, match=r"these rows failed: sha256$"):
        run_on_a_port(Faulty(device, "sha256", "out"), ["sha256", "shake128"], tmp_path)
    (kept,) = json.loads((tmp_path / "results.json").read_text())
    assert (kept["operation"], kept["device"]) == ("shake128", "ttyUSB7")


def test_a_run_goes_on_without_a_library_that_fails(device, tmp_path, monkeypatch, capsys):
    def in_software(name):
        if name == "sha1_16k":
            raise LinkError("cannot fetch it")
        return software.Baseline(750_000, 10_000.0, "some library", "")

    monkeypatch.setattr(software, "measure", in_software)
    run_on_a_port(device, ["sha1_16k", "sha256_16k"], tmp_path)
    sha1, sha256 = (row["baselines"] for row in json.loads((tmp_path / "results.json").read_text()))
    assert (list(sha1), sha256["software"]["cycles"]) == (["host"], 750_000)
    printed = capsys.readouterr()
    assert re.search(r"without the co-processor.*some library.*This host", printed.out, re.S)
    assert "cannot fetch it" in printed.err


def test_inputs_are_fresh_unless_the_seed_repeats(device):
    first, again, other = (measure(device, ROWS["sha256"], seed).arguments for seed in "aab")
    assert first == again != other


def test_a_switch_of_curve_is_counted_each_time(device):
    switch = measure(device, ROWS["x25519.load"], SEED).result
    resident = measure(device, ROWS["x25519.scalar_decode"], SEED).result
    assert switch["cycles"] > 10 * resident["import_cycles"]


@pytest.mark.full
def test_every_row(device):
    for row in ROWS.values():
        if not row.is_long:
            measured = measure(device, row, SEED)
            assert measured.result["cycles"] > 0, row.name
            assert row.name not in host.WORK or host.measure(measured)["us"] > 0


# ---- The files ----


def test_json_csv_and_terminal_agree(folder, measured):
    assert list(measured) == ["sha256", "sha256_16k", "bn254.pairing"]
    lines = csv.DictReader((folder / "results.csv").read_text().splitlines())
    for (name, row), line in zip(measured.items(), lines, strict=True):
        assert row["us"] == pytest.approx(row["cycles"] / row["engine_mhz"], abs=0.001)
        assert sum(row["profile"].values()) == row["cycles"] == int(line["cycles"])
        assert (line["operation"], line["seed"]) == (name, SEED)
        assert re.search(rf"^{name} +{row['cycles']:,} ", (folder / "terminal").read_text(), re.M)


def test_each_kind_of_baseline_has_its_own_table(measured):
    published, on_host = tables.published(measured), tables.measured(measured, "host")
    gain = f"{5100 / measured['bn254.pairing']['us']:.1f}"
    assert ["Raspberry Pi 4 B", "7,650,000", "5,100", gain] in [row[3:7] for row in published.rows]
    assert [row[2][:3] for row in on_host.rows] == ["Ope", "mcl"]


def test_published_figures_convert():
    us = {(figure.operation, figure.platform): figure.us for figure in FIGURES}
    assert us["certfree.encrypt", "AVR ATmega2560"] == 736_852
    assert us["seg.signcrypt_to2", "unnamed PC (Java)"] == pytest.approx(316_740)
    assert us["x25519", "OpenTitan OTBN"] is None


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(file.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_one_file_and_escapes_the_seed(folder):
    report = Page(folder / "report.html")
    assert "script" not in report.tags
    assert repr(SEED) in report.text
    assert sum(address.startswith("data:image/svg") for address in report.addresses) == 2
    assert all(address.startswith(("data:", "#")) for address in report.addresses)


def test_the_experiments_are_drawn_from_the_rows_at_hand(measured, tmp_path):
    times = {"seg.signcrypt": 10, "seg.signcrypt_to2": 15, "kummer_seg.signcrypt": 7}
    rows = {name: measured["sha256"] | {"operation": name, "us": us} for name, us in times.items()}
    broadcast, forms = experiments.charts(rows)
    assert list(broadcast.series.values()) == [{"1": 10, "2": 15}, {"1": 10, "2": 20}]
    assert forms.series["Kummer"] == {"signcrypt": 7}
    page.write(rows, tmp_path / "report.html")
    assert "Edwards against Kummer" in Page(tmp_path / "report.html").text


def test_markdown(folder, measured):
    text, pairing = bench("markdown", folder / "results.json").stdout, measured["bn254.pairing"]
    assert f"bar [{round(pairing['us'])}]" in text
    assert re.search(rf"^\| bn254.pairing +\| +{pairing['cycles']:,} \|", text, re.M)


# ---- Comparing ----


def test_compare(tmp_path):
    def saved(name, **times):
        rows = [{"operation": op, "cycles": 2 * us, "us": us} for op, us in times.items()]
        (tmp_path / name).write_text(json.dumps(rows), "utf-8-sig")
        return tmp_path / name

    before = saved("before", same=5, faster=100, slower=100, old=1)
    after = saved("after", same=5, faster=50, slower=125, young=1)
    *lines, _, summary = bench("compare", before, after).stdout.splitlines()[2:]
    assert [(line.split()[0], line.split()[-1]) for line in lines] == [
        ("slower", "+25.0%"),
        ("faster", "-50.0%"),
        ("old", "gone"),
        ("young", "new"),
    ]
    assert summary.startswith("2 of the 3 rows")


VALUES = st.none() | st.integers() | st.floats() | st.text(max_size=2)
ROW = st.dictionaries(st.sampled_from(["operation", "cycles", "us"]), VALUES)
CONTENTS = (VALUES | st.lists(VALUES | ROW)).map(lambda value: json.dumps(value).encode())


@settings(deadline=None, derandomize=True, database=None)
@given(CONTENTS | st.binary())
def test_any_file_is_compared_or_named(tmp_path_factory, content):
    file = tmp_path_factory.getbasetemp() / "any.json"
    file.write_bytes(content)
    try:
        rows = {row["operation"]: row for row in results.read(file, ())}
    except FileError as refusal:
        assert str(refusal).startswith(str(file))
    else:
        assert tables.changes(rows, rows).rows == []
