"""Flows for chips other than the ECP5. They end before placement."""
