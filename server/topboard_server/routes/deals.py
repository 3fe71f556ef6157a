"""Deal files, and their analysis. The request's body is the file; `name` and `session` go in the query string."""

import asyncio
from typing import Any

from topboard.errors import InputError
from topboard.files.pbn.deals import DealFile, read_deals
from topboard.model.record import MAX_ROUNDS
from topboard.model.shapes import to_plain
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.state import Tournament
from topboard.views.deals import deal_view
from topboard.views.query import whole_number
from topboard.views.reveal import director_may_see
from topboard_server.analysis.analyst import Analyst, installed
from topboard_server.http import Call, Endpoint
from topboard_server.routes.tournaments import ONE, verdict_response


def analyst_of(call: Call) -> Analyst:
    shared = call.request.app.state
    if not hasattr(shared, "analyst"):
        shared.analyst = Analyst(call.services)
    analyst: Analyst = shared.analyst
    return analyst


async def _read(call: Call) -> DealFile:
    params = call.request.query_params
    session = whole_number(params, "session")
    if session is not None and not 1 <= session <= MAX_ROUNDS:
        raise InputError(f"`session` must be from 1 to {MAX_ROUNDS}.")
    return await asyncio.to_thread(read_deals, await call.body(), params.get("name", "the file"), session or 1)


def _summary(state: Tournament, found: DealFile) -> dict[str, Any]:
    """All that a director who also plays may safely be told."""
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


async def preview(call: Call) -> object:
    found = await _read(call)

    def answer(state: Tournament) -> object:
        shown = [deal_view(deal) for deal in found.deals if director_may_see(state, deal.session, deal.board)]
        return {**_summary(state, found), "deals": shown}

    return await call.services.ask(call.tournament, answer)


async def upload(call: Call) -> object:
    found = await _read(call)
    summary = await call.services.ask(call.tournament, lambda state: _summary(state, found))
    verdict = await call.services.carry_out(call.tournament, to_plain(SetDeals(deals=tuple(found.deals))), call.who)
    if verdict["status"] == "accepted" and installed() and call.request.query_params.get("analyse") != "no":
        analyst_of(call).start(call.tournament)
    return verdict_response({**verdict, **summary, "analysis": await progress(call)})


async def analyse(call: Call) -> object:
    analyst_of(call).start(call.tournament)
    return await progress(call)


async def progress(call: Call) -> object:
    return await analyst_of(call).progress(call.tournament)


ENDPOINTS = [
    Endpoint("POST", f"{ONE}/deals/preview", "Check a PBN file of deals, storing nothing", preview),
    Endpoint("POST", f"{ONE}/deals", "Store the deals of a PBN file and, unless `analyse=no`, analyse them", upload),
    Endpoint("POST", f"{ONE}/analysis", "Work out double-dummy tricks and par for the deals that lack them", analyse),
    Endpoint("GET", f"{ONE}/analysis", "How far the analysis has come", progress),
]
