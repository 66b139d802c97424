import sys


def pytest_itemcollected():
    """Hypothesis inspects every module, and this stand-in of LiteX's then scolds and sleeps."""
    sys.modules.pop("litex.soc.interconnect.stream_sim", None)
