"""The notes for a tournament."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from topboard.exports.report import Report
from topboard.formats.own.shared import FORMAT, meetings
from topboard.formats.plain import day_of
from topboard.log.protocol import Command
from topboard.model.entrant import Entrant
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Outcome
from topboard.model.shapes import to_plain
from topboard.tournament.event.sessions import SetSessionDate
from topboard.tournament.matches.commands import RuleOnMatch, SetLineUp, SubmitMatchTotal
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.state import Tournament

_SHAPES: dict[type, TypeAdapter[Any]] = {}


def notes(report: Report, as_read: Callable[[Entrant], Entrant], said: Collection[str] = ()) -> Iterator[str]:
    """`as_read` gives what the reader makes of an entrant with no note; `said`, the settings that the format holds."""
    for kind, content in _notes(report, as_read, said):
        # In ASCII, and with nothing that could end an XML instruction.
        yield f"{kind} {json.dumps(content, separators=(',', ':'))}".replace(">", "\\u003e")


def _notes(
    report: Report, as_read: Callable[[Entrant], Entrant], said: Collection[str]
) -> Iterator[tuple[str, object]]:
    state = report.state
    event = {"format": FORMAT, "form": state.form, "final": state.final, "real_rounds": report.real_rounds}
    yield "event", event | ({} if day_of(state.date) and not state.session_dates else {"date": state.date})
    for name, value in to_plain(state.rules).items():
        yield "rule", {name: value}
    if settings := {name: value for name, value in _brief(report.publication).items() if name not in said}:
        yield "publication", settings
    for entrant in state.entrants.values():
        read = _for_a_file(replace(as_read(entrant), id=report.ids[entrant.id]))
        if beyond := {name: value for name, value in _for_a_file(entrant).items() if value != read[name]}:
            yield "entrant", {"number": report.ids[entrant.id], **beyond}
    sittings = list(state.seating.sittings())
    for sitting in sittings:
        yield "sitting", _brief(sitting)
    slots = meetings(sittings)
    for lines in report.boards.values():
        times = Counter((line.result.ns, line.result.ew) for line in lines)  # twice, and only notes tell which is which
        for result in (line.result for line in lines):
            as_seated = slots.get((result.session, result.board, result.ns, result.ew)) == [result.slot]
            if not (as_seated and times[result.ns, result.ew] == 1 and _fits_a_traveller(result.outcome)):
                place = {"round": result.round, "table": result.table, "board": result.board}
                yield "result", {**place, "ns": result.ns, "ew": result.ew, "outcome": _outcome(result.outcome)}
    for command in _commands(state):
        brief = _brief(command)
        yield "command", {"type": to_plain(command)["type"], **{k: v for k, v in brief.items() if k != "id"}}
    for deal in report.deals.values():
        if deal.analysis:
            analysis = {name: each for name, each in to_plain(deal.analysis).items() if name != "leads" or each}
            yield "analysis", {"session": deal.session, "board": deal.board, "analysis": analysis}


def _for_a_file(entrant: Entrant) -> dict[str, Any]:
    """Without what the club's register says of its players, which means nothing elsewhere."""
    plain: dict[str, Any] = to_plain(entrant)
    for player in (*plain["players"], *(each["player"] for each in plain["substitutes"])):
        del player["person"], player["private"]
    return plain


def _commands(state: Tournament) -> Iterator[Command]:
    """The sessions' dates, and all else that the director has entered and that bears on a score."""
    book = state.match_book
    yield from (SetSessionDate(session=session, date=date) for session, date in state.session_dates.items())
    for label, fixture in state.fixtures.items():
        yield from map(SubmitMatchTotal.of, fixture.totals(book).values())
        if fixture.ruling(book) != MatchRuling():
            yield RuleOnMatch(match=label, ruling=fixture.ruling(book))
        for s in (sitting for sitting in fixture.sittings if not sitting.sit_out):
            for team in s.entrants:
                pair = book.line_ups.get((s.round, s.table_id, s.segment, team))
                if pair and max(pair.players) <= len(state.entrants[team].players):
                    yield SetLineUp(round=s.round, table=s.table_id, segment=s.segment, team=team, players=pair.players)
    for each in state.adjustments.values():
        yield Adjust(entrant=each.entrant, amount=each.amount, round=each.round, reason=each.reason)


def _fits_a_traveller(outcome: Outcome) -> bool:
    awards = outcome.ns_award, outcome.ew_award
    if all(isinstance(award, Artificial) and award.percent is None for award in awards):
        return outcome == Outcome(ns_award=awards[0], ew_award=awards[1])
    played = Outcome(contract=outcome.contract, score=outcome.score)
    if outcome.contract:
        played = replace(played, declarer=outcome.declarer, tricks=outcome.tricks, lead=outcome.lead)
    return outcome == played and 0 <= (outcome.tricks or 0) <= 13


def _outcome(outcome: Outcome) -> dict[str, Any]:
    """Awards in full: their `kind` tells them apart."""
    whole = to_plain(outcome)
    return {name: whole[name] for name in _brief(outcome)}


def _brief(value: object) -> dict[str, Any]:
    """Without the fields that have their defaults, which never change."""
    if type(value) not in _SHAPES:
        _SHAPES[type(value)] = TypeAdapter(type(value))
    brief: dict[str, Any] = _SHAPES[type(value)].dump_python(value, mode="json", exclude_defaults=True)
    return brief
