"""Fixtures for tests of the whole product. They use what `make` has built."""

import pytest

from sealcore.device import simulated_device
from sim.e2e.client import Batch
from sim.e2e.shell import Shell


@pytest.fixture(scope="session")
def device():
    with simulated_device() as device:
        yield device


@pytest.fixture(scope="session")
def batch():
    with Batch() as batch:
        yield batch


@pytest.fixture
def sh(device, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(device)
