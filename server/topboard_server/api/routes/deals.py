"""Deal files, and their analysis. The request's body is the file, and `name` is what messages call it."""

import asyncio

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.formats.deals import DealFile, read_deals
from topboard.model.record import MAX_ROUNDS
from topboard.model.shapes import to_plain
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.state import Tournament
from topboard.views.deals import DealView, open_deals
from topboard.views.policy import Audience
from topboard.wire.server_messages import CommandAnswer
from topboard_server.analysis.analyst import AnalysisProgress, Analyst, installed
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint


class DealsSummary(TypedDict):
    """All that a director who also plays may safely be told."""

    boards: list[int]
    replaces: list[int]
    missing: list[int]
    notes: list[str]


class DealsPreview(DealsSummary):
    deals: list[DealView]


class DealsStored(CommandAnswer, DealsSummary):
    analysis: AnalysisProgress


def analyst_of(call: Call) -> Analyst:
    shared = call.request.app.state
    if not hasattr(shared, "analyst"):
        shared.analyst = Analyst(call.services)
    analyst: Analyst = shared.analyst
    return analyst


async def _read(call: Call, name: str, session: int) -> DealFile:
    if not 1 <= session <= MAX_ROUNDS:
        raise InputError(f"`session` must be from 1 to {MAX_ROUNDS}.")
    return await asyncio.to_thread(read_deals, await call.body(), name, session)


def _summary(state: Tournament, found: DealFile) -> DealsSummary:
    stored = state.deals
    given = {(deal.session, deal.board) for deal in found.deals}
    sessions = {session for session, _ in given}
    due = {(s.session, board) for s in state.seating.sittings() if s.session in sessions for board in s.boards}
    return {
        "boards": [deal.board for deal in found.deals],
        "replaces": [d.board for d in found.deals if (stored.get(d.session, d.board) or d).hands != d.hands],
        "missing": [board for _, board in sorted(due - given - stored.boards.keys())],
        "notes": found.notes,
    }


async def preview(call: Call, name: str = "the file", session: int = 1) -> DealsPreview:
    found = await _read(call, name, session)

    def answer(audience: Audience) -> DealsPreview:
        return {**_summary(audience.state, found), "deals": open_deals(audience, found.deals)}

    return await call.services.show(call.tournament, call.who, answer)


async def upload(call: Call, name: str = "the file", session: int = 1, analyse: str = "yes") -> DealsStored:
    found = await _read(call, name, session)
    summary = await call.services.ask(call.tournament, lambda state: _summary(state, found))
    verdict = await call.services.submit(call.tournament, to_plain(SetDeals(deals=tuple(found.deals))), call.who)
    if verdict["status"] == "accepted" and installed() and analyse != "no":
        analyst_of(call).start(call.tournament)
    return {**verdict, **summary, "analysis": await progress(call)}


async def start_analysis(call: Call) -> AnalysisProgress:
    analyst_of(call).start(call.tournament)
    return await progress(call)


async def progress(call: Call, session: int | None = None) -> AnalysisProgress:
    return await analyst_of(call).progress(call.tournament, session)


ENDPOINTS = [
    Endpoint("POST", f"{ONE}/deals/preview", "Check a file of deals, storing nothing", preview, body=FILE),
    Endpoint(
        "POST",
        f"{ONE}/deals",
        "Store the deals of a file and, unless `analyse=no`, analyse them",
        upload,
        body=FILE,
        gives_verdict=True,
    ),
    Endpoint(
        "POST", f"{ONE}/analysis", "Work out double-dummy tricks and par for the deals that lack them", start_analysis
    ),
    Endpoint("GET", f"{ONE}/analysis", "How far the analysis has come, in all or in one `session`", progress),
]
