"""Between records and plain data (dicts, lists, text, numbers), with readable errors."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from topboard.errors import InputError

T = TypeVar("T")

_LIMITS = ("min_length", "max_length", "ge", "gt", "le", "lt")
_UNKNOWN = ("unexpected_keyword_argument", "literal_error")


class UnknownFieldError(InputError):
    """Stored data has a field, or a choice for one, that this release does not know."""


class BadValueError(InputError):
    """The message gives a program the path. A page words the `field`, the `rule` that it breaks, and any `limit`."""

    def __init__(self, error: ValidationError) -> None:
        super().__init__(_explained(error))
        first = error.errors(include_url=False, include_input=False)[0]
        limits = first.get("ctx", {})
        rule = next((name for name in _LIMITS if name in limits), "type")
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
        self.details = {"field": field[:40], "rule": rule, "limit": f"{limits[rule]:.15g}" if rule in limits else ""}


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def from_plain(shape: type[T], data: object) -> T:
    try:
        value: T = _adapter(shape).validator.validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise BadValueError(error) from None
    return value


def from_stored(shape: type[T], data: object) -> T:
    """Like `from_plain`, but with no limits on sizes and numbers: what was once stored must stay readable."""
    try:
        value: T = _without_limits(shape).validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        unknown = all(fault["type"] in _UNKNOWN for fault in error.errors())
        raise (UnknownFieldError if unknown else InputError)(_explained(error)) from None
    return value


def check_json(shape: Any, text: str) -> None:
    """Raise unless it has the shape as it stands, with nothing converted. Its size is the caller's to limit."""
    try:
        _without_limits(shape).validate_json(text, strict=True)
    except ValidationError as error:
        raise InputError(_explained(error)) from None


@cache
def _without_limits(shape: Any) -> SchemaValidator:
    def lifted(schema: Any) -> Any:
        if isinstance(schema, list):
            return [lifted(each) for each in schema]
        if not isinstance(schema, dict):
            return schema
        return {key: lifted(value) for key, value in schema.items() if key not in _LIMITS}

    return SchemaValidator(lifted(_adapter(shape).core_schema))


def _explained(error: ValidationError) -> str:
    faults = error.errors(include_url=False, include_input=False)[:3]
    return "; ".join(_describe(fault["loc"], fault["msg"]) for fault in faults) + "."


def to_plain(value: object) -> Any:
    return _adapter(type(value)).serializer.to_python(value, mode="json")  # type: ignore[arg-type]


def all_to_plain(shape: Any, values: Sequence[object]) -> list[Any]:
    """Values of one shape, in one call."""
    plain: list[Any] = _adapter(list[shape]).serializer.to_python(values, mode="json")
    return plain


def _describe(path: tuple[int | str, ...], message: str) -> str:
    message = message.replace("Unexpected keyword argument", "No such field")
    place = ".".join(str(part)[:40] for part in path)
    return f"{place}: {message}" if place else message
