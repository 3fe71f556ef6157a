"""An event from USEBIO: its raw results, and apart from them the numbers that it publishes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.own.read import Notes
from topboard.formats.plain import day_of
from topboard.formats.published import Figure
from topboard.formats.usebio.conventions import form_of, rules_of, zero_based
from topboard.formats.usebio.handset import deals_in
from topboard.formats.usebio.layout import event_element, scopes
from topboard.formats.usebio.pairs import read_travellers
from topboard.formats.usebio.rankings import overall, ranking_figures, read_lists
from topboard.formats.usebio.roster import Roster
from topboard.formats.usebio.teams import read_matches
from topboard.formats.usebio.tree import Element, parse_xml
from topboard.model.adjustment import Adjustment
from topboard.model.publication import Publication

_MOST_ALIKE = 10  # notes that begin alike, such as one for each doubtful contract


def read_usebio(data: bytes, encoding: str | None = None) -> tuple[EventFile, list[Figure]]:
    root = parse_xml(data, encoding)
    heading, club = event_element(root), root.one("CLUB") or Element("CLUB")
    notes = Notes(root.instructions) if root.instructions else None
    form = notes.heading.form if notes else form_of(heading)
    day = day_of(heading.get("DATE"))
    event = EventFile(
        name=" ".join((heading.get("EVENT_DESCRIPTION") or heading.get("TITLE")).split()),
        form=form,
        rules=notes.rules if notes else rules_of(heading, form),
        date=day.isoformat() if day else heading.get("DATE"),
        club=club.get("CLUB_NAME"),
        publication=_publication(heading, club),
    )
    found = list(scopes(heading))
    roster = Roster(found, form)
    figures = (read_matches if form == "teams" else read_travellers)(event, found, roster, own=notes is not None)
    event.notes = list(_a_few_of_each(event.notes))
    event.entrants = roster.entrants(two_winners=heading.get("WINNER_TYPE") == "2" and form != "teams", own=bool(notes))
    with event.unless_faulty_deals():
        event.deals = deals_in(root, found)
    figures += ranking_figures(event, overall(roster, heading))
    if notes:
        notes.restore(event)
        if zero_based(event.rules):  # its matchpoints are written as 2/1/0
            unlike = ("board",) if event.rules.matches.pairs_by_vp else ("board", "total")
            figures = [each for each in figures if each.kind not in unlike]
    else:
        _complete(event, roster, heading)
    return event, figures


def _a_few_of_each(notes: Sequence[str]) -> Iterator[str]:
    kinds: dict[str, list[str]] = {}
    for note in notes:
        kinds.setdefault(note[:20], []).append(note)
    for alike in kinds.values():
        yield from alike[:_MOST_ALIKE]
        if len(alike) > _MOST_ALIKE:
            yield f"More notes of this kind: {len(alike) - _MOST_ALIKE}."


def _publication(heading: Element, club: Element) -> Publication:
    contact = heading.one("CONTACT") or Element("CONTACT")
    return Publication(
        club_number=club.get("CLUB_ID_NUMBER"),
        event_code=heading.get("EVENT_IDENTIFIER"),
        charge_code=heading.get("P2P_CHARGE_RATE"),
        master_point_scale=heading.get("MASTER_POINT_SCALE"),
        master_point_type=next((each.text for each in heading.below("MASTER_POINT_TYPE")), ""),
        contact_name=contact.get("FULL_NAME"),
        contact_email=contact.get("EMAIL"),
    )


def _complete(event: EventFile, roster: Roster, heading: Element) -> None:
    """What another program's file leaves to be assumed."""
    if not any(row.outcome for row in event.rows) and not event.totals:
        raise InputError("there are no results to score in it: it has no TRAVELLER_LINE")
    _number_rounds_through(event)
    read_lists(event, roster, heading)
    if roster.unlisted:
        event.notes.append(f"Not among the PARTICIPANTS, and so not ranked: {', '.join(list(roster.unlisted)[:20])}.")
    last_rounds = {row.session: row.round for row in sorted(event.rows, key=lambda row: row.round or 0)}
    for each in roster.listed:
        if amount := each.element.amount("ADJUSTMENT"):
            since = last_rounds.get(each.scope.session) or 1
            event.adjustments.append(
                Adjustment(id=f"line-{each.element.line}", entrant=each.id, amount=amount, round=since)
            )
    if event.adjustments:
        event.notes.append("ADJUSTMENT is taken to be on the event's own scale: matchpoints, IMPs or victory points.")


def _number_rounds_through(event: EventFile) -> None:
    """A session whose rounds start again follows on from the one before."""
    if not event.has_rounds:
        return
    rows: list[Row] = []
    for session in sorted({row.session for row in event.rows}):
        own = [row for row in event.rows if row.session == session]
        last = max((row.round or 0 for row in rows), default=0)
        shift = last if min(row.round or 0 for row in own) <= last else 0
        rows += [replace(row, round=(row.round or 0) + shift) for row in own]
    event.rows = rows
