"""The matches of Swiss pairs: their byes, awards and triples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from statistics import mode

from topboard.formats.event_file import EventFile, Row
from topboard.formats.published import Figure
from topboard.formats.usebio.layout import Scope
from topboard.formats.usebio.matches import (
    Match,
    assume_scale,
    check_due,
    in_victory_points,
    is_nobody,
    mark_triples,
    meet_twice_a_round,
)
from topboard.formats.usebio.roster import Roster
from topboard.formats.usebio.traveller import NOT_PLAYED
from topboard.formats.usebio.tree import Element


def matches_in(found: Sequence[Scope], roster: Roster) -> Iterator[Match]:
    """Those that name a pair."""
    labels = (f"m{number}" for number in count(1))
    for scope in found:
        for element in scope.element.all("MATCH"):
            sides = [side for side in ("NS", "EW") if not is_nobody(element, f"{side}_PAIR_NUMBER", roster)]
            pairs = [roster.find(element, f"{side}_PAIR_NUMBER", scope, side).id for side in sides]
            if pairs:
                if pairs[1:] == pairs[:1]:
                    raise element.error(f"{pairs[0]} cannot have two places at one table")
                away = pairs[1] if pairs[1:] else None
                yield Match(element, scope.session, next(labels), pairs[0], away, (sides[0], "EW"))


def seat_matches(event: EventFile, matches: Sequence[Match], heading: Element) -> None:
    """Give the rows their matches, and add rows for what was due and not played."""
    matches = _once_each(matches)
    played = _rows_by_match(event, matches)
    for match, rows in played.items():
        match.boards = sorted({row.board for row in rows})
    mark_triples(matches, heading.whole("BOARDS_PER_ROUND", 0, 200))
    rounds: dict[tuple[int, int | None], list[tuple[int, ...]]] = {}
    for match in (match for match in matches if match.boards and not match.triple):
        rounds.setdefault((match.session, match.round), []).append(tuple(match.boards))
    usual = {when: max(boards, key=len) for when, boards in rounds.items()}
    anywhere = mode(usual.values()) if usual else (1,)
    for match, rows in played.items():
        due = usual.get((match.session, match.round), anywhere)
        check_due(len(event.rows) + len(due))
        if not any(row.outcome and row.outcome.status == "played" for row in rows) and in_victory_points(match):
            match.award(event)
        if not rows:
            rows += map(match.row, due)
        elif match.round and not match.triple and set(match.boards) < set(due):  # its scale is that of the full match
            rows += [replace(rows[0], board=n, outcome=NOT_PLAYED) for n in sorted({*due} - {*match.boards})]
        event.rows += [
            replace(row, round=row.round or match.round, match=match.label, half_match=match.half) for row in rows
        ]
    if meet_twice_a_round(matches) or any(match.triple for match in matches):  # pairs are scored round by round
        event.rows = [replace(row, round=None) for row in event.rows]
    assume_scale(event, matches)


def match_figures(matches: Sequence[Match]) -> list[Figure]:
    return [figure for match in matches if in_victory_points(match) for figure in match.figures()]


def _once_each(matches: Sequence[Match]) -> list[Match]:
    """A match may be listed again from the other pair's side, with or without its boards."""
    once: dict[object, Match] = {}
    for match in matches:
        once.setdefault((match.session, match.round or match, frozenset(match.sides)), match)
    return list(once.values())


def _rows_by_match(event: EventFile, matches: Sequence[Match]) -> dict[Match, list[Row]]:
    """They are taken out of the event. A traveller outside every MATCH goes by its pairs, and its round if given."""
    meetings: dict[tuple[int, frozenset[str]], list[Match]] = {}
    for match in matches:
        meetings.setdefault((match.session, frozenset(match.sides)), []).append(match)
    played: dict[Match, list[Row]] = {match: [] for match in matches}
    others: list[Row] = []
    for row in event.rows:
        theirs = meetings.get((row.session, frozenset(row.ns + row.ew)), [])
        fitting = [each for each in theirs if row.match == each.label] or theirs
        fitting = [each for each in fitting if each.round == row.round] or fitting
        (played[fitting[0]] if fitting else others).append(row)
    event.rows = others
    return played
