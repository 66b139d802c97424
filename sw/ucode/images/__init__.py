"""One module for each image that the driver can load: its parameters, and its `microcode()`."""
