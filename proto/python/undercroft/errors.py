"""What can go wrong, the same in this process as on a server."""

from collections.abc import Sequence


class Error(Exception):
    """The base of this package's errors."""

    def __str__(self) -> str:
        return str(self.args[0])


class ApiError(Error):
    """A request was turned down. `code` is stable, and the text is for people."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message, code)
        self.code = code


class Refused(ApiError):
    """The rules do not allow a command just now. It has changed nothing."""


class Invalid(ApiError, ValueError):
    """Bad input. `errors` lists each mistake, with its JSON `pointer` and its `message`."""

    def __init__(self, message: str, errors: Sequence[dict[str, str]] = (), code: str = "invalid") -> None:
        super().__init__(message, code)
        self.args = (message, errors, code)
        self.errors = list(errors)
