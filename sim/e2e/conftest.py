"""Fixtures for tests of the whole product. They use what `make` has built."""

import pytest

from sealcore.device import simulated_device
from sim.e2e.client import Batch


@pytest.fixture(scope="session")
def device():
    with simulated_device() as device:
        yield device


@pytest.fixture(scope="session")
def batch():
    with Batch() as batch:
        yield batch
