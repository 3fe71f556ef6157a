"""The clubs on this server."""

from typing_extensions import TypedDict

from topboard.club.changes.office import ChangeSettings
from topboard.club.records import Name
from topboard.errors import RefusalError
from topboard.model.record import Label, is_blank, record
from topboard.model.shapes import from_plain
from topboard.views.policy import EVERYONE
from topboard_server.access.limits import MAX_CLUBS
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUBS, Endpoint
from topboard_server.services import RECORDS_MAX_AGE_S


@record
class NewClub:
    id: Label  # its address: its front page is at /c/ID
    name: Name


class ClubName(TypedDict):
    id: str
    name: str


class ClubList(TypedDict):
    clubs: list[ClubName]


async def listing(call: Call) -> ClubList:
    clubs = call.services.clubs
    every = [await clubs.records(club, RECORDS_MAX_AGE_S) for club in await clubs.all()]
    return {"clubs": [{"id": each.id, "name": await call.services.merged.name(each)} for each in every]}


async def create(call: Call) -> ClubName:
    """A repeat completes the same club."""
    clubs, new = call.services.clubs, from_plain(NewClub, await call.json())
    name, present = " ".join(new.name.split()), await clubs.all()
    if is_blank(name):
        raise RefusalError("bad_club", "A club needs a name.")
    if new.id not in present and len(present) >= MAX_CLUBS:
        raise RefusalError("too_large", f"A server holds at most {MAX_CLUBS:,} clubs.")
    await clubs.add(new.id)
    settings = (await clubs.records(new.id)).settings
    if settings.name != name:
        if settings.version or new.id == present[0]:
            raise RefusalError("address_taken", f"Another club has the address {new.id}.", address=new.id)
        await clubs.change(new.id, ChangeSettings(version="", name=name), call.who)
    return {"id": new.id, "name": name}


ENDPOINTS = [
    Endpoint("GET", CLUBS, "The clubs on this server", listing, EVERYONE),
    Endpoint("POST", CLUBS, "Make a club", create, ("server",), body=NewClub),
]
