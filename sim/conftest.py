import signal
import sys

import pytest

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=["wishbone", pytest.param("axi4lite", marks=pytest.mark.full)])
def bus(request):
    """A bench that takes this runs on both buses."""
    return request.param


def pytest_itemcollected():
    """Hypothesis inspects every module, and this stand-in of LiteX's then scolds and sleeps."""
    sys.modules.pop("litex.soc.interconnect.stream_sim", None)
