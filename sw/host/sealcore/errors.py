"""The two ways in which a call fails."""


class CommandError(Exception):
    """A request was refused. The next one works."""

    def __init__(self, error: str, message: str, cycles: int = 0) -> None:
        super().__init__(message)
        self.error = error
        self.message = message
        self.cycles = cycles


class LinkError(Exception):
    """The device cannot be reached, or its answers cannot be trusted."""
