"""What passes between a server and one of its processes."""

import pickle
import struct
import traceback
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from topboard.errors import InputError

SIZE = struct.Struct("!Q")  # before each message


class Job(NamedTuple):
    work: Callable[..., object]
    arguments: tuple[object, ...]
    tournament: str | None


class Read(NamedTuple):
    """The process has no store of its own, and asks the server to read for it."""

    method: Literal["read_log", "read_pages"]
    argument: object


class Answer(NamedTuple):
    value: Any = None
    error: tuple[type[Exception], tuple[object, ...], dict[str, object]] | None = None

    @classmethod
    def of_error(cls, error: Exception) -> "Answer":
        """In parts, since pickle cannot rebuild an exception whose constructor has arguments of its own."""
        if isinstance(error, InputError):
            return cls(error=(type(error), error.args, vars(error)))
        return cls(error=(RuntimeError, ("".join(traceback.format_exception(error)),), {}))

    def value_or_raise(self) -> Any:
        if self.error is None:
            return self.value
        kind, arguments, attributes = self.error
        error = kind.__new__(kind, *arguments)
        vars(error).update(attributes)
        raise error


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return SIZE.pack(len(data)) + data
