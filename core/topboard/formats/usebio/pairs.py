"""The travellers of pairs and individuals: under BOARD, or in a Swiss under MATCH."""

from collections.abc import Iterator, Sequence

from topboard.formats.event_file import EventFile, Row
from topboard.formats.published import Figure
from topboard.formats.usebio.layout import SEAT_TAGS, Scope, board_number
from topboard.formats.usebio.roster import Roster
from topboard.formats.usebio.traveller import outcome_of
from topboard.formats.usebio.tree import Element
from topboard.model.record import MAX_ROUNDS

_POINTS = ("MATCH_POINTS", "BUTLER_POINTS", "CROSS_IMP_POINTS")


def read_travellers(event: EventFile, found: Sequence[Scope], roster: Roster, *, own: bool) -> list[Figure]:
    figures: list[Figure] = []
    played: dict[tuple[int, int, str], int] = {}  # the line of each entrant's result on each board
    for scope in found:
        for holder in (scope.element, *scope.element.all("MATCH")):
            for line, row in _rows(event, scope, holder, roster):
                for who in () if own else row.ns + row.ew:
                    if (row.session, row.board, who) in played:
                        earlier = played[row.session, row.board, who]
                        raise line.error(f"{who} has a result on board {row.board} on line {earlier} too")
                    played[row.session, row.board, who] = line.line
                event.rows.append(row)
                figures += _points(line, row)
            if holder.tag == "MATCH":
                figures += _match(holder, scope, roster)
    return figures


def _rows(event: EventFile, scope: Scope, holder: Element, roster: Roster) -> Iterator[tuple[Element, Row]]:
    tags = SEAT_TAGS[event.form]
    half = len(tags) // 2
    for board in holder.all("BOARD"):
        for line in board.all("TRAVELLER_LINE"):
            number = board_number(board)
            outcome = outcome_of(line, number)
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
            yield line, Row(number, ids[:half], ids[half:], outcome, *place, line=line.line)


def _points(line: Element, row: Row) -> Iterator[Figure]:
    for child in line.children:
        side, _, name = child.tag.partition("_")
        if name in _POINTS:
            for who in {"NS": row.ns, "EW": row.ew}.get(side, ()):
                yield Figure(child.line, "board", who, child.text, session=row.session, board=row.board)


def _match(match: Element, scope: Scope, roster: Roster) -> Iterator[Figure]:
    if not all(roster.lists(match.get(tag)) for tag in SEAT_TAGS["pairs"]):
        return
    ns, ew = (roster.find(match, tag, scope, tag[:2]).id for tag in SEAT_TAGS["pairs"])
    for tag, who, opponent in (("NS_SCORE", ns, ew), ("EW_SCORE", ew, ns)):
        yield Figure(
            match.line, "match", who, match.get(tag), opponent, round=match.whole("ROUND_NUMBER", 1, MAX_ROUNDS)
        )
