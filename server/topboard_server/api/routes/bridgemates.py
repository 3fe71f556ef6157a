"""Bridgemates: the director's controls, and what a link needs. No answer holds the licence key."""

from dataclasses import field
from typing import Annotated

from annotated_types import Len
from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.exports.words import Language
from topboard.model.member import Member, member_key
from topboard.model.record import Id, record
from topboard.model.shapes import from_plain, to_plain
from topboard.tournament.bridgemates.outgoing import UseBridgemates
from topboard.tournament.state import Tournament
from topboard.views.bridgemates.batch import UnitBatch
from topboard.views.bridgemates.plan import UnitPlan, unit_plan
from topboard.views.bridgemates.status import LinkStatus
from topboard.views.club.suggestions import numbered_members
from topboard_clients.bridgemate.address import connector_address
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, ONE, Endpoint
from topboard_server.bridgemates.batches import take
from topboard_server.bridgemates.links import Account, Linked, Links
from topboard_server.live.link_status import report

Short = Annotated[str, Len(0, 200)]


@record
class BridgemateLogin:
    club_id: Short
    licence: Short = field(default="", repr=False)  # if empty, the one that is saved stays
    connector: Short = ""  # if empty, the Data Connector on the server's own computer


class BridgemateAccount(TypedDict):
    club_id: str
    connector: str


class BridgemateClub(TypedDict):
    account: BridgemateAccount | None
    event: str | None  # that this server runs a link for


@record
class StartLink:
    language: Language = "en"


@record
class LinkReport:
    link: Id  # a name that it has made up
    status: LinkStatus | None  # None when it stops


class LinkAnswer(TypedDict):
    may_work: bool  # not while another link has the event


class PlanAnswer(TypedDict):
    plan: UnitPlan | None  # None if its `edition` would be the one given as `unless`


class BatchTaken(TypedDict):
    heard: int


class UnitMembers(TypedDict):
    members: list[Member]


def _links(call: Call) -> Links:
    links: Links = call.request.app.state.bridgemates
    return links


async def of_club(call: Call) -> BridgemateClub:
    account, linked = await _links(call).account(call.club), await _links(call).linked(call.club)
    return {
        "account": {"club_id": account.club_id, "connector": account.connector} if account else None,
        "event": linked.event if linked else None,
    }


async def save(call: Call) -> BridgemateClub:
    login, before = from_plain(BridgemateLogin, await call.json()), await _links(call).account(call.club)
    account = Account(
        club_id=login.club_id.strip(),
        licence=login.licence.strip() or (before.licence if before else ""),
        connector=login.connector.strip() and connector_address(login.connector),
    )
    await _links(call).save_account(call.club, account)
    return await of_club(call)


async def start(call: Call) -> BridgemateClub:
    asked, linked = from_plain(StartLink, await call.json()), await _links(call).linked(call.club)
    if await _links(call).account(call.club) is None:
        raise RefusalError("no_bridgemates", "The club's Bridgemate licence has not been saved here.")
    if linked and linked.event != call.tournament and await call.services.has(call.club, linked.event):
        await call.services.ask(linked.event, _check_done_with)
    await _use(call, on=True)
    await _links(call).link(call.club, Linked(event=call.tournament, language=asked.language))
    return await of_club(call)


async def stop(call: Call) -> BridgemateClub:
    await _use(call, on=False)
    if (linked := await _links(call).linked(call.club)) and linked.event == call.tournament:
        await _links(call).link(call.club, None)
    return await of_club(call)


def _check_done_with(state: Tournament) -> None:
    if state.bridgemates.on and not state.final:
        raise RefusalError("bridgemates_in_use", f"The Bridgemates are in use for {state.name}. Stop them there first.")


async def _use(call: Call, *, on: bool) -> None:
    verdict = await call.services.submit(call.tournament, to_plain(UseBridgemates(on=on)), call.who)
    if verdict["status"] == "refused":
        raise RefusalError(verdict["code"], verdict["reason"])


async def status(call: Call) -> LinkAnswer:
    sent = from_plain(LinkReport, await call.json())
    return {"may_work": await report(call.services.store, call.tournament, sent.link, sent.status)}


async def plan(call: Call, unless: str = "") -> PlanAnswer:
    event = call.tournament
    return {"plan": await call.services.show(event, call.who, lambda to: unit_plan(to.indexes, event, unless))}


async def members(call: Call) -> UnitMembers:
    own = await call.services.ask(call.tournament, lambda state: dict(state.members))
    register = numbered_members(await call.services.clubs.records(call.club))
    return {"members": list({**{member_key(each.member): each for each in register}, **own}.values())}


async def batch(call: Call) -> BatchTaken:
    return {"heard": await take(call.services, call.tournament, call.who, from_plain(UnitBatch, await call.json()))}


_OF_CLUB, _OF_EVENT = f"{CLUB}/bridgemates", f"{ONE}/bridgemates"
ENDPOINTS = [
    Endpoint("GET", _OF_CLUB, "The club's Bridgemate account, and the event that is linked", of_club),
    # It makes the server connect to another address, which is not for a club's staff to choose.
    Endpoint("POST", _OF_CLUB, "Save the club's Bridgemate account", save, ("server",), body=BridgemateLogin),
    Endpoint("POST", f"{_OF_EVENT}/start", "Have this server link the event to Bridgemates", start, body=StartLink),
    Endpoint("POST", f"{_OF_EVENT}/stop", "Stop the event's Bridgemate link, wherever it runs", stop),
    Endpoint("POST", f"{_OF_EVENT}/status", "For the link: say how it stands, every second", status, body=LinkReport),
    Endpoint("POST", f"{_OF_EVENT}/plan", "For the link: what the units are to hold", plan),
    Endpoint("GET", f"{_OF_EVENT}/members", "For the link: the members whom the units know by number", members),
    Endpoint("POST", f"{_OF_EVENT}/batches", "For the link: take in what it has polled", batch, body=UnitBatch),
]
