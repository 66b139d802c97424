"""The host side of Sealcore: the `sealcore` command, and the device that it talks to."""
