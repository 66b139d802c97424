"""Sealcore in a LiteX SoC: `add_sealcore(soc)`."""

from sealcore.litex.integration import add_sealcore

__all__ = ["add_sealcore"]
