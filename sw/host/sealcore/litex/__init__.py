"""Sealcore in a LiteX SoC."""
