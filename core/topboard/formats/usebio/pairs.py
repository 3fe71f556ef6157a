"""The travellers of pairs and individuals: under BOARD, or in a Swiss under MATCH."""

from collections.abc import Iterator, Sequence

from topboard.formats.event_file import EventFile, Row
from topboard.formats.published import Figure
from topboard.formats.usebio.awards import Entry, rows_of
from topboard.formats.usebio.conventions import POINTS, adds_short_boards_as_printed
from topboard.formats.usebio.layout import SEAT_TAGS, Scope, board_number
from topboard.formats.usebio.points import Points
from topboard.formats.usebio.roster import Roster
from topboard.formats.usebio.swiss_pairs import match_figures, matches_in, seat_matches
from topboard.formats.usebio.traveller import outcome_of
from topboard.formats.usebio.tree import Element
from topboard.model.presets import overridden
from topboard.model.record import MAX_ROUNDS


def read_travellers(event: EventFile, found: Sequence[Scope], roster: Roster, *, own: bool) -> list[Figure]:
    heading = found[0].element
    matches = list(matches_in(found, roster)) if event.rules.matches.pairs_by_vp and event.form == "pairs" else []
    by_element = {match.element: match for match in matches}
    entries: list[Entry] = []
    for scope in found:
        for holder in (scope.element, *scope.element.all("MATCH")):
            if (match := by_element.get(holder)) is None or match.away:  # a bye's boards are nobody's results
                entries += _entries(event, scope, holder, roster, match.label if match and not own else "")
    column = _column(entries, event.rules.method)
    if not own:
        _check_once_each(entries)
    checked = entries if own else _read_points(event, entries, column, heading)
    event.rows = rows_of(entries, event)
    if matches and not own:
        seat_matches(event, matches, heading)
    return [figure for entry in checked for figure in _figures(entry, column)] + match_figures(matches)


def _entries(event: EventFile, scope: Scope, holder: Element, roster: Roster, match: str) -> Iterator[Entry]:
    tags = SEAT_TAGS[event.form]
    half = len(tags) // 2
    for board in holder.all("BOARD"):
        for line in board.all("TRAVELLER_LINE"):
            number = board_number(board)
            outcome = outcome_of(line, number, event.notes)
            naming = line if any(map(line.get, tags)) or holder.tag != "MATCH" else holder
            if outcome.status == "not_played" and not all(roster.lists(naming.get(tag)) for tag in tags):
                continue  # against the pair that a half table lacks
            sides = ["NS"] * half + ["EW"] * half
            seats = [roster.find(naming, tag, scope, side) for tag, side in zip(tags, sides, strict=True)]
            ids = tuple(seat.id for seat in seats)
            if len(set(ids)) < len(ids):
                raise line.error(f"{max(ids, key=ids.count)} cannot have two places at one table")
            for seat, side in zip(seats, sides, strict=True):
                seat.sat[side] += 1
            round_number = line.whole("ROUND_NUMBER", 1, MAX_ROUNDS) or holder.whole("ROUND_NUMBER", 1, MAX_ROUNDS)
            table = line.whole("TABLE_NUMBER", 0, 99_999) or None
            place = round_number, table, scope.section, scope.session
            yield Entry(Row(number, ids[:half], ids[half:], outcome, *place, match=match, line=line.line), line)


def _check_once_each(entries: Sequence[Entry]) -> None:
    played: dict[tuple[int, int, str], Entry] = {}
    for entry in entries:
        row = entry.row
        for who in row.ns + row.ew:
            if (earlier := played.setdefault((row.session, row.board, who), entry)) is not entry:
                raise entry.element.error(f"{who} has a result on board {row.board} on line {earlier.row.line} too")


def _column(entries: Sequence[Entry], method: str) -> str:
    """The method's own points if the file has them. Some programs call IMPs MATCH_POINTS."""
    tags = {child.tag for entry in entries for child in entry.element.children}
    return next((name for name in (POINTS[method], POINTS["matchpoints"]) if f"NS_{name}" in tags), "")


def _read_points(event: EventFile, entries: Sequence[Entry], column: str, heading: Element) -> list[Entry]:
    """Take the scale and the awards from the points, and give the entries whose points can be checked."""
    decimals = 0
    for entry in entries:
        ns, ew = (entry.element.number(f"{side}_{column}") for side in ("NS", "EW"))
        if ns is not None and ew is not None:
            entry.points = ns, ew
            decimals = max(decimals, *(2 if round(each, 1) != each else int(each % 1 > 0) for each in (ns, ew)))
    points = Points(entries, event.rules, decimals)
    if event.rules.method == "matchpoints" and (scale := points.scale()):
        event.rules = overridden(event.rules, {"matchpoint_scale": scale}, event.form)
    points.read_awards()
    short_boards = adds_short_boards_as_printed(heading)
    return [entry for entry in entries if points.count_as_printed(entry, short_boards=short_boards)]


def _figures(entry: Entry, column: str) -> Iterator[Figure]:
    row, line = entry.row, entry.element
    for tag, side in ((f"NS_{column}", row.ns), (f"EW_{column}", row.ew)):
        for who in side:
            yield Figure(line.line_of(tag), "board", who, line.get(tag), session=row.session, board=row.board)
