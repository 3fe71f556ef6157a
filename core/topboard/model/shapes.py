"""Between records and plain data (dicts, lists, text, numbers), with readable errors."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from topboard.errors import InputError

T = TypeVar("T")


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def from_plain(shape: type[T], data: object) -> T:
    try:
        value: T = _adapter(shape).validator.validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)[:3]
        raise InputError("; ".join(_describe(fault["loc"], fault["msg"]) for fault in faults) + ".") from None
    return value


def to_plain(value: object) -> Any:
    return _adapter(type(value)).serializer.to_python(value, mode="json")  # type: ignore[arg-type]


def _describe(path: tuple[int | str, ...], message: str) -> str:
    message = message.replace("Unexpected keyword argument", "No such field")
    place = ".".join(str(part)[:40] for part in path)
    return f"{place}: {message}" if place else message
