"""Reading what Bridgewebs answers: text with a line `message = …`, and for a download some JSON."""

import html
import json
import re
from typing import Literal
from urllib.parse import quote, quote_plus

from topboard.formats.plain import one_line
from topboard.model.record import record

Cause = Literal["unreachable", "server_error", "message", "message_withheld", "redirect", "unreadable", "fault"]

_SUCCESS = re.compile(r"\bUpload Successful\b", re.IGNORECASE)  # whole words: "unsuccessful" holds "successful"
_PLACEHOLDER = "create new event"
_MAX_MESSAGE = 300  # characters
_SHORT_PASSWORD = 6


@record
class BridgewebsTrouble:
    """Why a call to Bridgewebs failed."""

    cause: Cause
    message: str = ""  # the service's own words, as plain text

    @property
    def is_outage(self) -> bool:
        return self.cause in ("unreachable", "server_error")


class BridgewebsError(Exception):
    def __init__(self, trouble: BridgewebsTrouble) -> None:
        super().__init__(trouble.cause)  # never the message, since an exception may be logged
        self.trouble = trouble


def is_success(answer: str) -> bool:
    return bool(_SUCCESS.search(_message(answer)))


def events_in(answer: str) -> dict[str, str] | None:
    """The titles of a day's calendar events, by id. None if the answer is no such list."""
    named = re.search(r"^[ \t]*json[ \t]*=", answer, re.MULTILINE)
    try:
        events = json.JSONDecoder().raw_decode(answer[named.end() if named else 0 :].lstrip())[0]["events"]
        titles = {key: one_line(html.unescape(each["title"])) for key, each in events.items()}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return {key: title for key, title in titles.items() if key.isprintable() and title.casefold() != _PLACEHOLDER}


def refusal_in(answer: str, password: str) -> BridgewebsTrouble:
    """The service may repeat the password. Hiding a short one would spell it out in the gaps of ordinary words."""
    spellings = sorted(_spellings(password), key=len, reverse=True)
    message, hidden = re.subn("|".join(map(re.escape, spellings)), "[hidden]", _message(answer), flags=re.IGNORECASE)
    if hidden and len(password) < _SHORT_PASSWORD:
        return BridgewebsTrouble(cause="message_withheld")
    message = one_line(message)[:_MAX_MESSAGE]
    return BridgewebsTrouble(cause="message", message=message) if message else BridgewebsTrouble(cause="unreadable")


def _message(answer: str) -> str:
    found = re.search(r"^[ \t]*message[ \t]*=(.*)", answer, re.MULTILINE)
    return found[1] if found else ""


def _spellings(password: str) -> set[str]:
    """As typed, as an address, a page or JSON would hold it, and with UTF-8 and Latin-1 mistaken for each other."""
    return {
        password,
        one_line(password),
        quote(password),
        quote(password, safe=""),
        quote_plus(password),
        html.escape(password),
        html.escape(password).replace("&#x27;", "&#39;"),
        html.escape(password, quote=False),
        json.dumps(password)[1:-1],
        password.encode().decode("latin-1"),
        password.encode("latin-1", "replace").decode(errors="replace"),
    }
