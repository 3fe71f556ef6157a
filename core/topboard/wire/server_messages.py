"""What a server sends on a socket, and in answer to a command. `docs/reference/protocol.md` says when."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from topboard.log.protocol import Role, Verdict
from topboard.model.record import Id, record


class CommandAnswer(TypedDict):
    """A verdict as the log holds it, which a server passes on as it is. With `stored`, no worker has given one yet."""

    id: str
    status: Literal["accepted", "refused", "held", "stored"]
    code: NotRequired[str]
    reason: NotRequired[str]
    details: NotRequired[dict[str, str | int]]
    table: NotRequired[str]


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


SERVER_MESSAGES = {"welcome": Welcome, "page": Page, "stored": Stored, "verdict": Decided, "error": Error, "pong": Pong}
