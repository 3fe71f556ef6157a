"""An event from the tables of a .bws file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from topboard.bridge.board import direction_of
from topboard.errors import InputError
from topboard.formats.bws.entrants import Numbering, directions_of, players_of
from topboard.formats.bws.movement import (
    Meeting,
    Results,
    is_teams_movement,
    latest_results,
    meetings_of,
    sides_of,
    without_missing_pairs,
)
from topboard.formats.bws.outcomes import is_not_played, outcome_of, sat_the_other_way
from topboard.formats.bws.tables import Record, Tables
from topboard.formats.event_file import SECTIONS_ASSUMED, EventFile, Row
from topboard.formats.limits import checked
from topboard.formats.plain import day_of
from topboard.model.deal import SEAT_NAMES, Deal, checked_hands
from topboard.model.entrant import Entrant
from topboard.model.presets import overridden
from topboard.model.record import number_order
from topboard.model.result import Outcome
from topboard.model.rules import PRESETS, Form

_METHODS = {1: "matchpoints", 2: "butler", 3: "cross_imps", 4: "imps"}  # by ScoringType
_SUITS = ("Spades", "Hearts", "Diamonds", "Clubs")
_MOST_NOTES = 20


def event_in(tables: Tables) -> EventFile:
    if not (results := latest_results(tables)):
        raise InputError("this Bridgemate database has no results yet")
    individual = any(each.number("South") for each in (*tables["RoundData"], *results.values()))
    meetings = without_missing_pairs(meetings_of(tables, results, individual=individual), tables, results)
    event = _heading(tables, results, meetings, individual=individual)
    numbering = Numbering(tables, meetings, event.form)
    notes: list[str] = []
    event.rows = list(_rows(event.form, meetings, results, numbering, notes))
    event.notes += notes[:_MOST_NOTES]
    event.final = not any(row.outcome and row.outcome.status == "pending" for row in event.rows)
    if unplayed := sum(
        not (row.outcome and row.outcome.status != "pending") for row in event.rows if row.ns and row.ew
    ):
        event.notes.append(f"Boards of the movement that have no score: {unplayed}.")
    _add_entrants(event, tables, meetings, numbering)
    _add_deals(event, tables, set(numbering.letters))
    return event


def _heading(tables: Tables, results: Results, meetings: Sequence[Meeting], *, individual: bool) -> EventFile:
    in_play = {each.place.section for each in meetings}
    stated = (each.number("ScoringType") for each in tables["Section"] if each.number("ID") in in_play)
    methods = {_METHODS[each] for each in stated if each in _METHODS}
    if len(methods) > 1:
        raise InputError("its sections are scored by different methods, so they are not one event")
    notes = []
    if methods:
        method = methods.pop()
    elif not individual and is_teams_movement(meetings):
        method = "imps"
        notes.append("The file does not say how it is scored. It has a movement for teams.")
    else:
        method = "matchpoints"
        notes.append("The file does not say how it is scored. Unless you choose a method, it is by matchpoints.")
    form: Form = "individual" if individual else "teams" if method == "imps" else "pairs"
    if form == "teams":
        notes.append("The file names no VP scale. Unless you choose one, it is the WBF's continuous scale.")
    session = tables["Session"][0] if tables["Session"] else Record({})
    stamps = [session.text("Date"), *sorted(each.text("DateLog") for each in results.values())]
    day = next((day for stamp in stamps if (day := day_of(stamp[:10])) and day.year > 1900), None)
    rules = overridden(PRESETS["standard"], {"method": method}, form)
    return EventFile(session.text("Name"), form, rules, day.isoformat() if day else "", notes=notes)


def _rows(
    form: Form, meetings: Sequence[Meeting], results: Results, numbering: Numbering, notes: list[str]
) -> Iterator[Row]:
    """A result's `line` is its ID."""
    entered: dict[object, list[int]] = {}
    for place, board in results:
        entered.setdefault(place, []).append(board)
    for meeting in meetings:
        place, seated = meeting.place, numbering.sides(meeting)
        section = numbering.letters[place.section].rstrip("-")
        for board in dict.fromkeys((*meeting.boards, *entered.get(place, ()))):
            row = Row(board, seated["NS"], seated["EW"], None, place.round, place.table, section)
            result = results.get((place, board))
            if result and not (is_not_played(result) and not (row.ns and row.ew)):
                remarks: list[str] = []
                row = _with_result(row, result, meeting, numbering, form, remarks)
                table = f"{numbering.letters[place.section]}{place.table}"
                notes += [f"Table {table}, round {place.round}, board {board}: {remark}." for remark in remarks]
            if row.ns or row.ew:
                yield row


def _with_result(
    row: Row, result: Record, meeting: Meeting, numbering: Numbering, form: Form, remarks: list[str]
) -> Row:
    """A result names its own pairs, and does so as the movement has them even if they sat the other way."""
    ns, ew = sides_of(result, "PairNS", "PairEW", individual=form == "individual")
    ns, ew = ns or meeting.ns, ew or meeting.ew
    if not (ns and ew):
        remarks.append("the result is left out, as it has no opponents")
        return row
    turned = sat_the_other_way(result)
    if turned and (ew, ns) == (meeting.ns, meeting.ew):
        ns, ew = ew, ns
    if (ns, ew) != (meeting.ns, meeting.ew) or row.board not in meeting.boards:
        remarks.append("the result does not follow the movement, and counts as it was entered")
    try:
        outcome = outcome_of(result)
    except InputError as error:
        outcome = Outcome(status="pending")
        remarks.append(f"{error}, so the board awaits a score")
    if outcome.declarer and form != "individual" and not turned and ns != ew:
        defenders = ew if direction_of(outcome.declarer) == "NS" else ns
        if result.number("Declarer") in defenders:
            remarks.append("the declarer's seat and pair do not agree, and the seat counts")
    sides = [numbering.side(meeting.place, "NS", ns), numbering.side(meeting.place, "EW", ew)]
    return replace(row, ns=sides[turned], ew=sides[not turned], outcome=outcome, line=result.number("ID"))


def _add_entrants(event: EventFile, tables: Tables, meetings: Sequence[Meeting], numbering: Numbering) -> None:
    seated = sorted({who for row in event.rows for who in row.ns + row.ew}, key=number_order)
    played = {who for row in event.rows if row.outcome and row.outcome.status == "played" for who in row.ns + row.ew}
    players = players_of(tables, meetings, numbering, event.form)
    fields = directions_of(tables, meetings, numbering) if event.form == "pairs" else {}
    event.entrants = [
        checked(Entrant(id=who, players=tuple(players.get(who, ())), field=fields.get(who), ranked=who in played))
        for who in seated
    ]
    if fields:
        event.notes.append("No pair changes direction, so North-South and East-West are ranked apart.")
    if idle := [who for who in seated if who not in played]:
        event.notes.append(f"Listed with no results, and so not ranked: {', '.join(idle[:20])}.")


def _add_deals(event: EventFile, tables: Tables, sections: set[int]) -> None:
    """Sections that play other deals cannot be compared, and an event holds only one set."""
    deals: dict[int, set[tuple[str, ...]]] = {}
    for each in tables["HandRecord"]:
        hands = tuple(".".join(each.text(name + suit) for suit in _SUITS) for name in SEAT_NAMES.values())
        if each.number("Section") in sections and "".join(hands).strip("."):
            deals.setdefault(each.number("Board"), set()).add(hands)
    differ = any(len(versions) > 1 for versions in deals.values())
    sessions = {each.number("Session") for each in tables["Section"] if each.number("ID") in sections}
    if len(sections) > 1 and event.form != "teams":
        if differ or len(sessions) > 1:
            event.rules = replace(event.rules, sections="apart")
            event.notes.append("The sections have their own deals or sessions, so boards are compared within each.")
        else:
            event.notes.append(SECTIONS_ASSUMED)
    with event.unless_faulty_deals():
        event.deals = [_deal(board, versions) for board, versions in sorted(deals.items())]


def _deal(board: int, versions: set[tuple[str, ...]]) -> Deal:
    if len(versions) > 1:
        raise InputError(f"board {board} has more than one deal")
    try:
        return checked(Deal(board=board, hands=checked_hands(dict(zip(SEAT_NAMES, min(versions), strict=True)))))
    except InputError as error:
        raise InputError(f"board {board}: {error}") from None
