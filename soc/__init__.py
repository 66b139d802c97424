"""The co-processor as a LiteX module, and the SoC around it."""
