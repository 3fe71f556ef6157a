"""Between records and plain data (dicts, lists, text, numbers), with readable errors."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from topboard.errors import InputError

T = TypeVar("T")


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def from_plain(shape: type[T], data: object) -> T:
    try:
        return cast("T", _adapter(cast("Any", shape)).validator.validate_python(data))
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)[:3]
        raise InputError("; ".join(_describe(fault["loc"], fault["msg"]) for fault in faults) + ".") from None


def to_plain(value: object) -> Any:
    return _adapter(cast("Any", type(value))).serializer.to_python(value, mode="json")


def _describe(path: tuple[int | str, ...], message: str) -> str:
    message = message.replace("Unexpected keyword argument", "No such field")
    place = ".".join(str(part)[:40] for part in path)
    return f"{place}: {message}" if place else message
