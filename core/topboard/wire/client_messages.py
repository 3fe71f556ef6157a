"""What a client may send on a socket. `docs/reference/protocol.md` gives the answers."""

from typing import Annotated, Any, Literal

from annotated_types import Len

from topboard.errors import InputError
from topboard.model.record import Label, Text, record
from topboard.model.shapes import from_plain

MAX_PAGES = 1000  # that one socket may watch
PageNames = Annotated[tuple[Annotated[str, Len(1, 128)], ...], Len(0, MAX_PAGES)]


@record
class Hello:
    """Show the director's key or a table's code. A viewer need not say hello."""

    type: Literal["hello"] = "hello"
    key: Text = ""
    device: Label = ""


@record
class Subscribe:
    """Get these pages now, and again whenever they change.

    `paced` pages come at most every 9.5 seconds. On a JSON socket, large `compressed` ones come as binary frames.
    """

    type: Literal["subscribe"] = "subscribe"
    pages: PageNames
    paced: bool = False
    compressed: bool = False


@record
class Unsubscribe:
    """Stop getting these pages."""

    type: Literal["unsubscribe"] = "unsubscribe"
    pages: PageNames


@record
class Send:
    """Ask for a command to be carried out."""

    type: Literal["command"] = "command"
    command: dict[str, Any]


@record
class Ping:
    """Ask for the server's time. Browsers cannot see websocket pings, so they test the connection with this."""

    type: Literal["ping"] = "ping"


Message = Hello | Subscribe | Unsubscribe | Send | Ping
CLIENT_MESSAGES: dict[str, type[Message]] = {
    "hello": Hello,
    "subscribe": Subscribe,
    "unsubscribe": Unsubscribe,
    "command": Send,
    "ping": Ping,
}


def message_from(data: object) -> Message:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in CLIENT_MESSAGES:
        raise InputError(f"A message is an object whose `type` is one of {', '.join(CLIENT_MESSAGES)}.")
    return from_plain(CLIENT_MESSAGES[name], data)
