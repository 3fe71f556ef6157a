"""The shape of a question about a tournament."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from topboard.errors import InputError
from topboard.log.protocol import Role, Stamp
from topboard.tournament.state import Tournament

EVERYONE: tuple[Role, ...] = ("viewer", "projector", "table", "director")


@dataclass(frozen=True, slots=True)
class Download:
    """An answer that is a file and not JSON."""

    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Query:
    """`answer` gets the path's and the query string's values together. It must leave the state as it is."""

    path: str  # below /api/v1/tournaments/{tournament}/
    summary: str
    answer: Callable[[Tournament, Stamp, Mapping[str, str]], object]
    roles: tuple[Role, ...] = ("director",)


def whole_number(params: Mapping[str, str], name: str) -> int | None:
    text = params.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"`{name}` must be a whole number, not {text[:20]!r}.")
    return None if text is None else int(text)
