"""Creating and listing tournaments, sending commands, and reading pages and codes."""

import hashlib
import math
from typing import Any, cast

from typing_extensions import TypedDict

from topboard.club.addresses import id_in
from topboard.club.changes.office import StartUnlisted
from topboard.errors import RefusalError
from topboard.store.summaries import summarise
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.offline import play
from topboard.tournament.registry import AnyCommand, command_from
from topboard.tournament.room.links import LINK_SUFFIX, sits_at
from topboard.tournament.state import Tournament
from topboard.views.entrant import known_entrant
from topboard.views.event import EventPage
from topboard.views.pages import COPY, AnyPage
from topboard.views.policy import EVERYONE, may_watch
from topboard.wire.codec import unpack
from topboard.wire.server_messages import CommandAnswer
from topboard_server.access.keys import PROJECTOR
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ALL, ONE, Endpoint, YesOrNo


class Created(CommandAnswer):
    tournament: str


class ListedTournament(EventPage):
    id: str


class Tournaments(TypedDict):
    tournaments: list[ListedTournament]


class Codes(TypedDict):
    projector: str
    tables: dict[str, str]


class Link(TypedDict):
    key: str


def tournament_id(club: str, command_id: str) -> str:
    return id_in(club, hashlib.sha256(command_id.encode()).hexdigest()[:10])


async def create_tournament(call: Call, data: dict[str, Any], *, unlisted: bool = False) -> Created:
    """The verdict, with the new tournament's id. That follows from the command's, so a retry makes no second one."""
    command = command_from(data)
    play([command])  # a refusal leaves nothing behind
    services, tournament = call.services, tournament_id(call.club, command.id)
    if (await services.clubs.records(call.club)).is_deleted(tournament):
        raise RefusalError("deleted", "This event has been deleted. Bring it back from the list of deleted events.")
    if unlisted:
        await services.clubs.change(call.club, StartUnlisted(event=tournament), call.who)
    await services.store.register(tournament)
    verdict = await services.submit(tournament, data, call.who)
    await summarise(services.store, tournament)  # so that it is on the club's list when the answer comes
    return {**verdict, "tournament": tournament}


async def create(call: Call, unlisted: YesOrNo = "no") -> Created:
    data = {**await call.json(), "type": "create_tournament"}
    return await create_tournament(call, data, unlisted=unlisted == "yes")


async def listing(call: Call) -> Tournaments:
    store, clubs = call.services.store, call.services.clubs
    tournaments, records = await clubs.tournaments(call.club), await clubs.records(call.club)
    found: list[ListedTournament] = []
    for tournament in reversed(tournaments):
        if records.is_deleted(tournament) or not (records.is_listed(tournament) or call.who.role == "director"):
            continue
        (page,) = await store.read_pages(tournament, ["event"])
        if page:
            event: EventPage = unpack(page)
            found.append({"id": tournament, **event})
    if merged := await call.merged_club():
        for tournament in merged.rows:
            if copied := await call.services.copies.event_folder(call.club, tournament).page("event"):
                found.append(cast("ListedTournament", {**copied, "id": tournament}))
        made = {each.id: each.made for each in merged.club.events.values()}
        found.sort(key=lambda each: -made.get(each["id"], math.inf))
    return {"tournaments": found}


async def command(call: Call) -> CommandAnswer:
    return await call.services.submit(call.tournament, await call.json(), call.who)


async def read_page(call: Call, page: str) -> object:
    if not may_watch(call.who, page):
        raise RefusalError("forbidden", f"A {call.who.role} may not see this page.")
    if call.copy and page == COPY:
        return await call.services.copies.freshness(call.copy)
    (body,) = await call.services.store.read_pages(call.copy.folder.key if call.copy else call.tournament, [page])
    if body is None:
        raise RefusalError("not_found", "There is no such page.")
    return unpack(body)


async def codes(call: Call) -> Codes:
    tables, generations = await call.services.ask(
        call.tournament, lambda s: (s.seating.tables(), dict(s.tables.generations))
    )
    found = {t: call.services.keys.code(call.tournament, t, generations.get(t, 0)) for t in (PROJECTOR, *tables)}
    return {"projector": found.pop(PROJECTOR), "tables": found}


async def link(call: Call, entrant: str) -> Link:
    """A table gets it while the entrant sits there, once it has sent `show_link`."""
    name, table = entrant + LINK_SUFFIX, call.who.table

    def generation(state: Tournament) -> int:
        known_entrant(state, entrant)
        shown_here = (number for number, at in state.links.get(entrant, ()) if at == table)
        if table and not any(sits_at(state, entrant, number, table) for number in shown_here):
            raise RefusalError("forbidden", f"Table {table} may not show the link of {entrant} now.")
        return state.tables.generations.get(name, 0)

    return {"key": call.services.keys.code(call.tournament, name, await call.services.ask(call.tournament, generation))}


ENDPOINTS = [
    Endpoint("GET", ALL, "All of a club's tournaments, newest first", listing, EVERYONE, takes_club=True),
    Endpoint("POST", ALL, "Create a tournament", create, body=CreateTournament, takes_club=True, gives_verdict=True),
    Endpoint(
        "POST",
        f"{ONE}/commands",
        "Send a command and wait for its verdict",
        command,
        ("director", "scorer", "table"),
        queued=False,
        body=AnyCommand,
        gives_verdict=True,
    ),
    Endpoint("GET", ONE + "/pages/{page:path}", "A page as it stands", read_page, EVERYONE, gives=AnyPage),
    Endpoint("GET", f"{ONE}/codes", "The codes of the tables and the projectors", codes),
    Endpoint("GET", ONE + "/entrants/{entrant}/link", "The key of a private link", link, ("director", "table")),
]
