"""What can be wrong with a bot before it plays. The words are for its author."""


class PackageError(ValueError):
    """The files aren't a usable bot."""


class BuildError(Exception):
    """The source didn't build. `log` has the compiler's messages, and `reason` the gist."""

    def __init__(self, message: str, log: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.log, self.reason = log, reason
