"""The benchmark's software libraries on the SoC's CPU."""

from dataclasses import replace

import pytest

from sealcore.bench import software
from sealcore.errors import LinkError

CHEAP = "sha1_16k"


@pytest.fixture
def runs(monkeypatch, tmp_path):
    """The simulator's runs, from an empty cache."""
    commands, run = [], software._run

    def record(purpose, command, *given):
        if command[0] == software.SIMULATOR:
            commands.append(command)
        return run(purpose, command, *given)

    monkeypatch.setattr(software, "_run", record)
    monkeypatch.setattr(software, "CACHE", tmp_path)
    return commands


def change_case(monkeypatch, case):
    monkeypatch.setitem(software.OPERATIONS, CHEAP, replace(software.OPERATIONS[CHEAP], case=case))


def test_a_run_is_cached_by_its_inputs(runs, monkeypatch, tmp_path):
    baseline = software.measure(CHEAP)
    rounds = 80 * software.MESSAGE_SIZE // 64
    assert 10 * rounds < baseline.cycles < 50 * rounds
    assert baseline.library.startswith("wolfSSL 5.")
    assert software.measure(CHEAP) == baseline
    assert len(runs) == 1

    another_soc = tmp_path / "simulator"
    another_soc.write_bytes(software.SIMULATOR.read_bytes() + b"\0")
    another_soc.chmod(0o700)
    monkeypatch.setattr(software, "SIMULATOR", another_soc)
    assert software.measure(CHEAP) == baseline
    assert len(runs) == 2


def test_a_wrong_result_does_not_count(runs, monkeypatch):
    change_case(monkeypatch, lambda _: (bytes(software.MESSAGE_SIZE), bytes(20)))
    with pytest.raises(LinkError, match="wolfssl gave a wrong result for sha1_16k"):
        software.measure(CHEAP)
    assert not list(software.CACHE.iterdir())


def test_a_failed_build_names_its_cause(monkeypatch):
    monkeypatch.setitem(software.OPERATIONS, "md4", software.OPERATIONS[CHEAP])
    with pytest.raises(LinkError, match=r"(?s)build wolfssl for md4: .*undeclared"):
        software.measure("md4")


@pytest.mark.full
@pytest.mark.parametrize("name", software.OPERATIONS)
def test_every_operation_is_right(name):
    assert software.measure(name).cycles > 100_000
