"""The ways in which a call fails."""


class CommandError(Exception):
    """A request was refused. The next one works."""

    def __init__(self, error: str, message: str, cycles: int = 0) -> None:
        super().__init__(message)
        self.error = error
        self.message = message
        self.cycles = cycles


class FileError(Exception):
    """A file or an option cannot be used. The message never quotes a file's content."""

    def __init__(self, culprit: str, cause: str) -> None:
        super().__init__(f"{culprit}: {cause}")


class LinkError(Exception):
    """The device cannot be reached, or its answers cannot be trusted."""
