"""Where an event's upload stands. It follows from what is stored, so the page and the uploader always agree."""

from typing import Literal

from topboard.club.state import Club
from topboard_server.bridgewebs.records import Account, Copy, Position, Upload

Status = Literal["unlisted", "provisional", "empty", "earlier", "waiting", "uploaded", "retrying", "refused"]

FIRST_RETRY_S, LONGEST_RETRY_S = 10.0, 600.0


def status_of(account: Account, club: Club, event: str, upload: Upload | None, position: Position | None) -> Status:
    """`position` is that of the event's log now, or None if there is no reason to think that it has moved."""
    summary = club.events[event]
    if not club.records.is_listed(event):
        return "unlisted"
    if summary.progress != "final":
        return "provisional"
    if not summary.placings:
        return "empty"
    if upload is None or not is_followed(account, upload):
        is_new = summary.made_final >= account.since and not (upload and upload.made_final == summary.made_final)
        return "waiting" if is_new else "earlier"
    if upload.status != "uploaded" and upload.account_version != account.version:
        return "waiting"
    return upload.status if position in (None, upload.position) else "waiting"


def is_followed(account: Account, upload: Upload) -> bool:
    """Whether changes to the event are uploaded unasked. One that is safely on another site is left there."""
    return upload.status != "earlier" and not (upload.status == "uploaded" and copy_at(account, upload) is None)


def copy_at(account: Account, upload: Upload | None) -> Copy | None:
    copy = upload.copy if upload else None
    return copy if copy and copy.code.lower() == account.code.lower() else None


def retry_at(upload: Upload) -> float:
    return upload.at + min(FIRST_RETRY_S * 2.0 ** min(upload.outages - 1, 20), LONGEST_RETRY_S)


def is_due(status: Status, upload: Upload | None, now: float) -> bool:
    """A clock that is set back does not put a retry off."""
    if status == "retrying" and upload:
        return not upload.at <= now < retry_at(upload)
    return status == "waiting"
