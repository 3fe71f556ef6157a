"""Errors that are the user's to mend. Anything else that is raised is a fault in Topboard."""

from collections.abc import Mapping
from types import MappingProxyType


class InputError(ValueError):
    """Input that cannot be used. The message names the cause in a director's words."""

    details: Mapping[str, str | int] = MappingProxyType({})


class RefusalError(InputError):
    """A command that is not carried out. Pages translate `code` and fill in `details`."""

    def __init__(self, code: str, reason: str, **details: str | int) -> None:
        super().__init__(reason)
        self.code = code
        self.details: dict[str, str | int] = details


def code_of(error: InputError) -> str:
    """As a message on the wire names it."""
    return error.code if isinstance(error, RefusalError) else "malformed"
