"""The shapes of what a server sends on a socket, for the published description."""

from typing import Any, Literal

from topboard.log.protocol import Role, Verdict
from topboard.model.record import Id, record


@record
class Welcome:
    """The answer to a `hello` whose key is right. `time` is the server's, in seconds since 1970."""

    type: Literal["welcome"] = "welcome"
    role: Role
    table: str | None
    time: float


@record
class Page:
    """A whole page, which replaces any earlier one of its name. `data` is null if there is no such page."""

    type: Literal["page"] = "page"
    page: str
    data: Any


@record
class Stored:
    """The command is on disk. A quick verdict may come in its place."""

    type: Literal["stored"] = "stored"
    id: Id


@record
class Decided(Verdict):
    """What came of a command. `held` is followed by `accepted` or `refused`."""

    type: Literal["verdict"] = "verdict"


@record
class Error:
    """A message was not taken. With an `id`, that command was not stored, and never will be as it stands."""

    type: Literal["error"] = "error"
    id: str | None
    code: str
    reason: str
    details: dict[str, str | int]


@record
class Pong:
    """The answer to a `ping`."""

    type: Literal["pong"] = "pong"
    time: float


@record
class Failure:
    """The body of an HTTP error."""

    code: str
    reason: str
    details: dict[str, str | int]


ANSWERS = {"welcome": Welcome, "page": Page, "stored": Stored, "verdict": Decided, "error": Error, "pong": Pong}
