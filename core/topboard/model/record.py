"""Immutable values. Their annotations also say what the edges accept, so each shape is stated once."""

import re
from dataclasses import dataclass, field
from typing import Annotated, TypeVar, dataclass_transform

from annotated_types import Interval, Len

T = TypeVar("T")

MAX_NEWCOMERS = 200  # at once
MAX_ENTRANTS = 20_000
MAX_ROUNDS = 500
MAX_BOARD = 9_999

Id = Annotated[str, Len(1, 64)]
Label = Annotated[str, Len(0, 64)]
Text = Annotated[str, Len(0, 1000)]
RoundNumber = Annotated[int, Interval(ge=1, le=MAX_ROUNDS)]
BoardNumber = Annotated[int, Interval(ge=1, le=MAX_BOARD)]
Count = Annotated[int, Interval(ge=0, le=1_000_000)]
Amount = Annotated[float, Interval(ge=-1e6, le=1e6)]
Percent = Annotated[float, Interval(ge=0, le=100)]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass that refuses unknown fields when read from outside."""
    cls.__pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False}  # type: ignore[attr-defined]
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)


def is_blank(text: str) -> bool:
    """Whether nothing of it would be seen."""
    return not any(char.isprintable() and not char.isspace() for char in text)


def number_order(label: str) -> tuple[str | int, ...]:
    """Sort key that puts `2` before `10`, and `A2` before `A10`."""
    if label.isascii() and label.isdigit():  # as most are
        return "", int(label), ""
    return tuple(int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"([0-9]+)", label)))
