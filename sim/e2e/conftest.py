"""Fixtures for tests of the whole product. They use what `make` has built.

Each file gets fresh SoCs, so that its counts of cycles do not depend on which files ran before it.
"""

import pytest

from sealcore.device import simulated_device
from sim.e2e.client import Batch
from sim.e2e.shell import Shell


@pytest.fixture(scope="module")
def device():
    with simulated_device() as device:
        yield device


@pytest.fixture(scope="module")
def batch():
    with Batch() as batch:
        yield batch


@pytest.fixture
def sh(device, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(device)
