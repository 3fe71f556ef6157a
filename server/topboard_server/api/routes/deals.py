"""Dealing, deal files and their analysis. A request's body is the file, and `name` is what messages call it."""

import asyncio
import secrets
from dataclasses import replace
from typing import Literal

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.exports.kinds import Download
from topboard.formats.deals import DealFile, read_deals, write_deals
from topboard.formats.plain import day_of
from topboard.model.fingerprint import SALT_BYTES
from topboard.model.record import MAX_ROUNDS
from topboard.model.shapes import to_plain
from topboard.model.shuffle import MOST_SHUFFLED, USUAL_BOARDS, shuffled
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.state import Tournament
from topboard.views.club.played_deals import PlayedBefore, played_before
from topboard.views.club.summary import event_summary
from topboard.views.deals import Dealing, DealView, dealing, open_deals
from topboard.views.fingerprints import text_of
from topboard.wire.server_messages import CommandAnswer
from topboard_server.access.rights import READERS
from topboard_server.analysis.analyst import AnalysisProgress, Analyst, installed
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint, YesOrNo

DealFormat = Literal["pbn", "dup", "bri", "dge", "dlm"]
_BYTES = "application/octet-stream"


class DealsSummary(TypedDict):
    """All that a director who also plays may safely be told."""

    boards: list[int]
    replaces: list[int]
    missing: list[int]
    played_before: list[PlayedBefore]  # at this club
    notes: list[str]


class DealsPreview(DealsSummary):
    deals: list[DealView]


class DealsStored(CommandAnswer, DealsSummary):
    analysis: AnalysisProgress


class Dealt(CommandAnswer, Dealing):
    """The session as it is afterwards."""


def analyst_of(call: Call) -> Analyst:
    analyst: Analyst = call.request.app.state.analyst
    return analyst


def _check_session(session: int) -> None:
    if not 1 <= session <= MAX_ROUNDS:
        raise InputError(f"`session` must be from 1 to {MAX_ROUNDS}.")


async def _read(call: Call, name: str, session: int) -> DealFile:
    _check_session(session)
    return await asyncio.to_thread(read_deals, await call.body(), name, session)


async def _summary(call: Call, found: DealFile) -> DealsSummary:
    club, tournament = await call.services.clubs.club(call.club), call.tournament

    def summary(state: Tournament) -> DealsSummary:
        stored = state.deals
        given = {(deal.session, deal.board) for deal in found.deals}
        sessions = {session for session, _ in given}
        due = {(s.session, board) for s in state.seating.sittings() if s.session in sessions for board in s.boards}
        others = (each for each in club.newest_first if each.id != tournament and not club.records.is_deleted(each.id))
        events = [event_summary(tournament, state), *others]  # its stored summary may be a round behind
        return {
            "boards": [deal.board for deal in found.deals],
            "replaces": [d.board for d in found.deals if (stored.get(d.session, d.board) or d).hands != d.hands],
            "missing": [board for _, board in sorted(due - given - stored.boards.keys())],
            "played_before": played_before(found.deals, tournament, events),
            "notes": found.notes,
        }

    return await call.services.ask(tournament, summary)


async def _store(call: Call, command: SetDeals, analyse: str) -> CommandAnswer:
    salted = replace(command, salt=secrets.token_hex(SALT_BYTES))
    verdict = await call.services.submit(call.tournament, to_plain(salted), call.who)
    if verdict["status"] == "accepted" and installed() and analyse != "no":
        await analyst_of(call).start(call.tournament)
    return verdict


async def preview(call: Call, name: str = "the file", session: int = 1) -> DealsPreview:
    found = await _read(call, name, session)
    deals = await call.services.show(call.tournament, call.who, lambda audience: open_deals(audience, found.deals))
    return {**await _summary(call, found), "deals": deals}


async def upload(call: Call, name: str = "the file", session: int = 1, analyse: str = "yes") -> DealsStored:
    found = await _read(call, name, session)
    summary = await _summary(call, found)
    verdict = await _store(call, SetDeals(deals=tuple(found.deals)), analyse)
    return {**verdict, **summary, "analysis": await progress(call)}


async def overview(call: Call, session: int = 1) -> Dealing:
    _check_session(session)
    return await call.services.show(call.tournament, call.who, lambda audience: dealing(audience, session))


async def shuffle(
    call: Call, session: int = 1, boards: int | None = None, again: YesOrNo = "no", analyse: YesOrNo = "yes"
) -> Dealt:
    if boards is not None and not 1 <= boards <= MOST_SHUFFLED:
        raise InputError(f"`boards` must be from 1 to {MOST_SHUFFLED}.")
    due = (await overview(call, session))["due"]
    wanted = due if due and boards is None else range(1, (boards or USUAL_BOARDS) + 1)
    deals = await asyncio.to_thread(shuffled, wanted, secrets.randbits, session)
    verdict = await _store(call, SetDeals(deals=tuple(deals), keep="played" if again == "yes" else "stored"), analyse)
    return {**verdict, **await overview(call, session)}


async def machine_file(call: Call, format: DealFormat = "pbn", session: int = 1, blind: YesOrNo = "no") -> Download:
    """The one answer that holds cards which a playing director is still to play: the boards must be made from it."""
    _check_session(session)

    def write(state: Tournament) -> Download:
        deals = (deal for deal in state.deals.in_order() if deal.session == session)
        content = write_deals(deals, format, blind=blind == "yes" or state.reveal.playing_director is not None)
        parts = "deals", day_of(state.date_of(session)), session > 1 and session
        return Download(f"{'-'.join(str(part) for part in parts if part)}.{format}", _BYTES, content)

    return await call.services.ask(call.tournament, write)


async def fingerprint_file(call: Call, fingerprint: str) -> Download:
    text = await call.services.show(call.tournament, call.who, lambda audience: text_of(audience, fingerprint))
    return Download(f"fingerprint-{fingerprint[:8]}.txt", "text/plain", text.encode())


async def start_analysis(call: Call) -> AnalysisProgress:
    await analyst_of(call).start(call.tournament)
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
    Endpoint("GET", f"{ONE}/dealing", "A session's boards and fingerprints, without a card", overview, READERS),
    Endpoint(
        "POST",
        f"{ONE}/dealing",
        "Deal the boards that are due, or the first so many `boards`. Stored deals stay unless `again=yes`, "
        "and played boards always do",
        shuffle,
        gives_verdict=True,
    ),
    Endpoint(
        "GET",
        f"{ONE}/dealing/file",
        "A session's deals for the dealing machine. A playing director's DUP is always `blind`",
        machine_file,
        gives=_BYTES,
    ),
    Endpoint(
        "GET",
        f"{ONE}/dealing/fingerprints/{{fingerprint}}",
        "The text of a fingerprint, once its boards have been played or the results are final",
        fingerprint_file,
        gives="text/plain",
    ),
    Endpoint(
        "POST",
        f"{ONE}/analysis",
        "Work out double-dummy tricks, par and leads for the deals that lack them",
        start_analysis,
    ),
    Endpoint("GET", f"{ONE}/analysis", "How far the analysis has come, in all or in one `session`", progress),
]
