"""Results files and award tables. The request's body is the file, and `name` in the query string is for messages."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.exports.check import Difference, check
from topboard.exports.report import Report
from topboard.exports.totals import totals_note
from topboard.formats.awards import read_awards
from topboard.formats.event_file import EventFile
from topboard.formats.results import read_with_figures
from topboard.formats.script import script_of, tournament_of
from topboard.model.publication import AwardBand
from topboard.model.rules import Form, Rules
from topboard.model.shapes import to_plain
from topboard.tournament.event.publication import SetPublication
from topboard.views.ranking import StandingsRow, standings_rows
from topboard.wire.codec import decode
from topboard.wire.server_messages import CommandAnswer
from topboard_server.analysis.analyst import installed
from topboard_server.api.bulk import submit_all
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint
from topboard_server.api.routes.deals import analyst_of
from topboard_server.api.routes.tournaments import Created, create_tournament


class ImportPreview(TypedDict):
    name: str
    date: str
    club: str
    form: Form
    method: str
    rules: Rules  # that it was scored by
    entrants: int
    results: int
    deals: int
    notes: list[str]
    standings: list[StandingsRow]
    differences: list[Difference]


class Imported(Created, ImportPreview):
    """The verdict is the first that is not `accepted`, or else the last."""


class AwardsStored(CommandAnswer):
    awards: Sequence[AwardBand]


def _examine(
    data: bytes, name: str, preset: str | None, rules: str, match_boards: int | None, encoding: str
) -> tuple[EventFile, ImportPreview]:
    """Score the file in memory first, so that one which would be refused halfway leaves nothing on the server."""
    read = read_with_figures(data, name, match_boards, encoding)
    event, own_rules = read.event, read.event.rules
    overrides = decode(rules.encode(errors="replace"), "json")
    if not isinstance(overrides, dict):
        raise InputError("`rules` must be a JSON object of settings.")
    event.change_rules(preset, overrides)
    state = tournament_of(event)
    differing = totals_note(read.totals, state) if event.rules == own_rules else None  # `differences` has them anyway
    return event, {
        "name": event.name,
        "date": event.date,
        "club": event.club,
        "form": event.form,
        "method": event.rules.method,
        "rules": event.rules,
        "entrants": len(event.entrants),
        "results": len(state.results),
        "deals": len(event.deals),
        "notes": [*event.notes, differing] if differing else event.notes,
        "standings": standings_rows(state, state.standings()),
        "differences": check(read.figures(), Report.for_director(state)).differences,
    }


async def preview(
    call: Call,
    name: str = "the file",
    preset: str | None = None,
    rules: str = "{}",
    match_boards: int | None = None,
    encoding: str = "",
) -> ImportPreview:
    return (await asyncio.to_thread(_examine, await call.body(), name, preset, rules, match_boards, encoding))[1]


async def open_file(
    call: Call,
    name: str = "the file",
    preset: str | None = None,
    rules: str = "{}",
    match_boards: int | None = None,
    id: str = "",
    encoding: str = "",
) -> Imported:
    """Every command's id follows from `id` and the file, so that a repeated request completes the same tournament."""
    data = await call.body()
    given = id or secrets.token_urlsafe()
    event, summary = await asyncio.to_thread(_examine, data, name, preset, rules, match_boards, encoding)
    stem = hashlib.sha256(given.encode(errors="replace") + data).hexdigest()[:24]
    create, *rest = await asyncio.to_thread(
        lambda: [to_plain(replace(c, id=f"{stem}-{n}")) for n, c in enumerate(script_of(event).commands())]
    )
    created = await create_tournament(call, create)
    verdict: CommandAnswer = await submit_all(call.services, created["tournament"], rest, call.who) or created
    if event.deals and verdict["status"] == "accepted" and installed():
        await analyst_of(call).start(created["tournament"])
    return {**verdict, **summary, "tournament": created["tournament"]}


async def awards(call: Call, name: str = "the table") -> AwardsStored:
    bands = await asyncio.to_thread(read_awards, await call.body(), name)
    settings = {"awards": [to_plain(band) for band in bands]}
    verdict = await call.services.submit(call.tournament, to_plain(SetPublication(settings=settings)), call.who)
    return {**verdict, "awards": bands}


ENDPOINTS = [
    Endpoint(
        "POST",
        "/api/v1/imports/preview",
        "Score a PBN, USEBIO or Bridgemate results file, storing nothing",
        preview,
        body=FILE,
    ),
    Endpoint(
        "POST",
        "/api/v1/imports",
        "Open a PBN, USEBIO or Bridgemate results file as a new tournament",
        open_file,
        body=FILE,
        takes_club=True,
        gives_verdict=True,
    ),
    Endpoint(
        "POST",
        f"{ONE}/awards",
        "Set the master point table from CSV, xlsx or pasted text",
        awards,
        body=FILE,
        gives_verdict=True,
    ),
]
