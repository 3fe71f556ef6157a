"""A club's account at Bridgewebs, and its uploads. No answer holds the password."""

import re
from dataclasses import field, replace
from datetime import date
from typing import Annotated

from annotated_types import Len
from typing_extensions import TypedDict

from topboard.club.state import Club
from topboard.errors import RefusalError
from topboard.model.record import record
from topboard.model.shapes import from_plain
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, Endpoint
from topboard_server.bridgewebs.answers import BridgewebsError, BridgewebsTrouble
from topboard_server.bridgewebs.client import calendar_of
from topboard_server.bridgewebs.records import Account, Records, Upload
from topboard_server.bridgewebs.status import Status, copy_at, is_followed, retry_at, status_of

LATEST_SHOWN = 10


@record
class BridgewebsLogin:
    code: Annotated[str, Len(0, 200)]
    password: Annotated[str, Len(0, 200)] = field(repr=False)


class BridgewebsSaved(TypedDict):
    code: str
    trouble: BridgewebsTrouble | None  # with asking for today's calendar. The account is saved all the same.


class BridgewebsUpload(TypedDict):
    event: str
    name: str
    day: date
    status: Status
    uploaded: float | None  # when Bridgewebs last accepted it
    trouble: BridgewebsTrouble | None  # if it is retrying or refused
    retry_at: float | None


class BridgewebsEvent(TypedDict):
    upload: BridgewebsUpload | None  # None if the club has no account


class BridgewebsClub(TypedDict):
    code: str | None  # None if the club has no account
    uploads: list[BridgewebsUpload]  # the latest; those that have failed come first


def _records(call: Call) -> Records:
    records: Records = call.request.app.state.bridgewebs.records
    return records


async def of_club(call: Call) -> BridgewebsClub:
    if (account := await _records(call).account(call.club)) is None:
        return {"code": None, "uploads": []}
    club, uploads = await call.services.clubs.club(call.club), await _records(call).uploads(call.club)

    def order(event: str) -> tuple[bool, float]:
        upload = uploads[event]
        return status_of(account, club, event, upload, None) in ("retrying", "refused"), upload.at or float("inf")

    followed = (event for event, each in uploads.items() if event in club.events and is_followed(account, each))
    latest = sorted(followed, key=order, reverse=True)[:LATEST_SHOWN]
    return {"code": account.code, "uploads": [await _shown(call, account, club, event) for event in latest]}


async def save(call: Call) -> BridgewebsSaved:
    login = from_plain(BridgewebsLogin, await call.json())
    code, password = login.code.strip(), login.password.strip()
    if not re.fullmatch(r"[A-Za-z0-9_-]+", code):
        reason = "The club's code is the word after bridgewebs.com/ in its site's address, with no spaces or slashes."
        raise RefusalError("bad_bridgewebs_code", reason)
    if not password or not password.isprintable():
        raise RefusalError("bad_bridgewebs_password", "Give the club's password at Bridgewebs, on one line.")
    account = await _records(call).save_account(call.club, code, password)
    try:
        await calendar_of(account, date.today())
    except BridgewebsError as error:
        return {"code": code, "trouble": error.trouble}
    return {"code": code, "trouble": None}


async def remove(call: Call) -> BridgewebsClub:
    await _records(call).remove_account(call.club)
    return await of_club(call)


async def of_event(call: Call, event: str) -> BridgewebsEvent:
    if (account := await _records(call).account(call.club)) is None:
        return {"upload": None}
    return {"upload": await _shown(call, account, await call.services.clubs.club(call.club), event)}


async def upload_now(call: Call, event: str) -> BridgewebsEvent:
    """Asking for one that is uploaded or on its way changes nothing."""
    if (shown := (await of_event(call, event))["upload"]) is None:
        raise RefusalError("no_bridgewebs", "The club has no Bridgewebs account here.")
    if shown["status"] in ("unlisted", "provisional", "empty"):
        raise RefusalError("not_for_bridgewebs", "Only a listed event with final results is uploaded to Bridgewebs.")
    if shown["status"] in ("earlier", "retrying", "refused"):
        await _records(call).change(
            event, lambda upload: replace(upload, status="waiting") if upload else Upload(status="waiting")
        )
    return await of_event(call, event)


async def _shown(call: Call, account: Account, club: Club, event: str) -> BridgewebsUpload:
    summary, upload = club.event(event), (await _records(call).uploads(club.id)).get(event)
    status, copy = (
        status_of(account, club, event, upload, await _records(call).position(event)),
        copy_at(account, upload),
    )
    return {
        "event": event,
        "name": summary.name,
        "day": summary.day,
        "status": status,
        "uploaded": copy.accepted if copy else None,
        "trouble": upload.trouble if upload and status in ("retrying", "refused") else None,
        "retry_at": retry_at(upload) if upload and status == "retrying" else None,
    }


_OF_CLUB, _OF_EVENT = f"{CLUB}/bridgewebs", CLUB + "/events/{event}/bridgewebs"
ENDPOINTS = [
    Endpoint("GET", _OF_CLUB, "The club's code at Bridgewebs, and its latest uploads", of_club),
    Endpoint(
        "POST", _OF_CLUB, "Save the club's Bridgewebs account, and try it", save, ("owner",), body=BridgewebsLogin
    ),
    Endpoint("GET", _OF_EVENT, "Where an event's upload to Bridgewebs stands", of_event),
    Endpoint("POST", _OF_EVENT, "Upload an earlier event to Bridgewebs, or try a failed upload again", upload_now),
    Endpoint("POST", f"{_OF_CLUB}/remove", "Forget the club's Bridgewebs account", remove, ("owner",)),
]
