"""Changing a club: its commands, a new key, erasing a person, and reading a member list."""

import asyncio

from typing_extensions import TypedDict

from topboard.club.changes.member_list import ListedPerson
from topboard.club.changes.people import BeginErasing
from topboard.club.changes.registry import AnyClubCommand, club_command_from
from topboard.club.changes.staff import AddStaff
from topboard.club.records import Name
from topboard.errors import RefusalError
from topboard.formats.entries.layout import Layout
from topboard.formats.entries.people import read_people
from topboard.log.protocol import StaffRole
from topboard.model.record import record
from topboard.model.shapes import from_plain
from topboard.views.club.people import PeoplePreview, people_preview
from topboard_server.access.keys import digest_of, new_staff_key
from topboard_server.access.rights import may
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, FILE, Endpoint


class ClubChanged(TypedDict):
    id: str
    written: list[str]  # the ids of the records; first that of the one that the command made or named


@record
class Invitation:
    name: Name
    role: StaffRole


class Invited(TypedDict):
    id: str
    key: str  # it is never shown again


class Erased(TypedDict):
    events: int  # that had the name or the number


async def change(call: Call) -> ClubChanged:
    data = await call.json()
    command = club_command_from(data)
    if not may(call.who, command.roles):
        raise RefusalError("forbidden", f"A {call.who.staff_role} may not send {data['type']}.")
    written = await call.services.clubs.change(call.club, command, call.who)
    await call.upkeep.end_sockets()
    call.upkeep.wake(call.club)
    return {"id": command.id, "written": [each.id for each in written]}


async def invite(call: Call) -> Invited:
    wanted, key = from_plain(Invitation, await call.json()), new_staff_key(call.club)
    command = AddStaff(name=wanted.name, role=wanted.role, digest=digest_of(key))
    (written,) = await call.services.clubs.change(call.club, command, call.who)
    return {"id": written.id, "key": key}


async def erase(call: Call, person: str, version: str) -> Erased:
    (hidden,) = await call.services.clubs.change(call.club, BeginErasing(person=person, version=version), call.who)
    try:
        return {"events": len(await call.upkeep.erase(call.club, hidden.id))}
    finally:
        call.upkeep.wake(call.club)  # which takes it up again, if it was cut short


async def preview_people(
    call: Call, file: str = "", encoding: str = "", columns: str = "", first_line: int | None = None
) -> PeoplePreview:
    layout = Layout(encoding, columns, first_line)
    read = await asyncio.to_thread(read_people, await call.body(), file[:200] or "the pasted text", layout=layout)
    listed = [ListedPerson(name=each.name, member=each.member, club=each.club) for each in read.people]
    return await call.show_club(lambda audience: people_preview(audience, listed, read.notes))


ENDPOINTS = [
    Endpoint("POST", f"{CLUB}/commands", "Change the club's records", change, body=AnyClubCommand),
    Endpoint("POST", f"{CLUB}/staff", "Make a key for one of the staff", invite, ("owner",), body=Invitation),
    Endpoint(
        "POST",
        CLUB + "/people/{person}/erase",
        "Take a person's name and number out of every event, for good",
        erase,
        ("owner",),
    ),
    Endpoint("POST", f"{CLUB}/previews/people", "What a member list would change", preview_people, body=FILE),
]
