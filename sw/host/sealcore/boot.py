"""The serial boot of LiteX's BIOS."""

BAUD_RATE = 2_000_000
