"""Results files and award tables. The request's body is the file, and `name` in the query string is for messages."""

import asyncio
import hashlib
import secrets
from dataclasses import replace
from typing import Any

from topboard.errors import InputError
from topboard.files.awards import read_awards
from topboard.files.check import check
from topboard.files.event_file import EventFile
from topboard.files.report import Report
from topboard.files.results import published_in, read_results
from topboard.files.script import script_of, tournament_of
from topboard.model.shapes import to_plain
from topboard.tournament.event.publication import SetPublication
from topboard.views.query import whole_number
from topboard.views.standings import standings_rows
from topboard.wire.codec import decode
from topboard_server.bulk import carry_out_all
from topboard_server.http import Call, Endpoint
from topboard_server.routes.tournaments import ONE, create_tournament, verdict_response


def _examine(call: Call, data: bytes) -> tuple[EventFile, dict[str, Any]]:
    """Score the file in memory first, so that one which would be refused halfway leaves nothing on the server."""
    params = call.request.query_params
    name = params.get("name", "the file")
    event = read_results(data, name, match_boards=whole_number(params, "match_boards"))
    overrides = decode(params.get("rules", "{}").encode(errors="replace"), "json")
    if not isinstance(overrides, dict):
        raise InputError("`rules` must be a JSON object of settings.")
    event.change_rules(params.get("preset"), overrides)
    state = tournament_of(event)
    return event, {
        "name": event.name,
        "date": event.date,
        "club": event.club,
        "form": event.form,
        "method": event.rules.method,
        "entrants": len(event.entrants),
        "results": len(state.results),
        "deals": len(event.deals),
        "notes": event.notes,
        "standings": standings_rows(state, state.standings()),
        "differences": [to_plain(each) for each in check(published_in(data), Report(state)).differences],
    }


async def preview(call: Call) -> object:
    return (await asyncio.to_thread(_examine, call, await call.body()))[1]


async def open_file(call: Call) -> object:
    """Every command's id follows from `id` and the file, so that a repeated request completes the same tournament."""
    data = await call.body()
    given = call.request.query_params.get("id") or secrets.token_urlsafe()
    event, summary = await asyncio.to_thread(_examine, call, data)
    stem = hashlib.sha256(given.encode(errors="replace") + data).hexdigest()[:24]
    create, *rest = await asyncio.to_thread(
        lambda: [to_plain(replace(c, id=f"{stem}-{n}")) for n, c in enumerate(script_of(event).commands())]
    )
    verdict = await create_tournament(call, create)
    tournament = verdict["tournament"]
    verdict = await carry_out_all(call.services, tournament, rest, call.who) or verdict
    return verdict_response({**verdict, **summary, "tournament": tournament})


async def awards(call: Call) -> object:
    bands = await asyncio.to_thread(read_awards, await call.body(), call.request.query_params.get("name", "the table"))
    settings = {"awards": [to_plain(band) for band in bands]}
    verdict = await call.services.carry_out(call.tournament, to_plain(SetPublication(settings=settings)), call.who)
    return verdict_response({**verdict, **settings})


ENDPOINTS = [
    Endpoint("POST", "/api/v1/imports/preview", "Score a PBN or USEBIO results file, storing nothing", preview),
    Endpoint("POST", "/api/v1/imports", "Open a PBN or USEBIO results file as a new tournament", open_file),
    Endpoint("POST", f"{ONE}/awards", "Set the master point table from CSV, xlsx or pasted text", awards),
]
