"""The matches of a teams event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import multimode

from topboard.formats.event_file import EventFile, Row
from topboard.formats.published import Figure
from topboard.formats.usebio.awards import rows_of
from topboard.formats.usebio.conventions import teams_of_eight
from topboard.formats.usebio.layout import Scope, board_number
from topboard.formats.usebio.matches import Match, assume_scale, check_due, is_nobody, mark_triples, meet_twice_a_round
from topboard.formats.usebio.roster import Roster, player_of
from topboard.formats.usebio.team_boards import Boards, Pairs, lines_of, read_awards, with_two_tables
from topboard.formats.usebio.traveller import NOT_PLAYED
from topboard.formats.usebio.tree import Element
from topboard.model.match import MatchTotal
from topboard.model.presets import overridden
from topboard.model.record import MAX_BOARD

_SIDES = ("TEAM", "OPPOSING_TEAM")


def read_matches(event: EventFile, found: Sequence[Scope], roster: Roster, *, own: bool) -> list[Figure]:
    matches, pairs = list(_matches(found, roster, own=own)), _pairs(roster)
    played = {match: lines_of(match, pairs, event.notes) for match in matches if match.away or _has_scores(match)}
    if own:
        event.rows = rows_of((entry for boards in played.values() for at in boards.values() for entry in at), event)
    else:
        _seat(event, matches, played, found[0].element.whole("BOARDS_PER_ROUND", 0, 200))
    return [figure for match in matches for figure in _figures(match)]


def _seat(event: EventFile, matches: Sequence[Match], played: dict[Match, Boards], length: int | None) -> None:
    _schedule(matches, length)
    mark_triples(matches, length)
    _assume_board_win(event, matches)
    assume_scale(event, matches)
    played = {match: with_two_tables(match, boards, event.notes) for match, boards in played.items() if boards}
    read_awards(played, event.rules)
    rows: dict[str, list[Row]] = {}
    for row in rows_of((entry for boards in played.values() for at in boards.values() for entry in at), event):
        rows.setdefault(row.match, []).append(row)
    for match in matches:
        own = rows.get(match.label) or _unplayed_rows(match)
        if not any(row.outcome and row.outcome.status == "played" for row in own):
            _without_travellers(event, match)
        else:
            own = _with_gaps_closed(match, own)
        own.sort(key=lambda row: row.ns != (match.home,))
        event.rows += [replace(row, half_match=match.half, segment=_segment(match, row)) for row in own]
    if event.match_rulings and not event.totals and not any(row.outcome for row in event.rows):
        raise matches[0].element.error("the matches give only their points: there are no boards or IMPs to score")
    if meet_twice_a_round(matches):
        event.rows = [replace(row, round=None) for row in event.rows]


def _matches(found: Sequence[Scope], roster: Roster, *, own: bool) -> Iterator[Match]:
    seen: dict[tuple[object, ...], Element] = {}
    for scope in found:
        for element in scope.element.all("MATCH"):
            tags = [tag for tag in _SIDES if not is_nobody(element, tag, roster)] or _SIDES[:1]
            home, *others = (roster.find(element, tag, scope).id for tag in tags)
            if [home] == others:
                raise element.error(f"team {home} cannot play itself")
            away = others[0] if others else None
            match = Match(element, scope.session, f"m{len(seen) + 1}", home, away, (tags[0], _SIDES[1]))
            when = scope.session, match.round, tuple(board.get("BOARD_NUMBER") for board in element.all("BOARD"))
            if not own and (twin := seen.get((when, home, away))):
                if _scores(twin) != _scores(element):
                    raise teams_of_eight(element)
                raise element.error(f"this match is given on line {twin.line} too")
            if own or not (twin := seen.get((when, away, home))):  # it may be listed again from the other team's side
                seen[when, home, away] = element
                yield match
            elif _scores(twin) != _scores(element):
                raise teams_of_eight(element)


def _scores(match: Element) -> list[float]:
    """Without their signs, which may be either side's."""
    return sorted(abs(line.number("SCORE") or 0) for line in match.below("TRAVELLER_LINE"))


def _has_scores(match: Match) -> bool:
    return any(_scores(match.element))


def _pairs(roster: Roster) -> Pairs:
    lists = {team.id: team.players for team in roster.firsts}
    pairs: Pairs = {}
    for team in roster.listed:
        for pair in team.element.all("PAIR"):
            players = [player_of(each) for each in pair.all("PLAYER")]
            places = tuple(lists[team.id].index(each) + 1 for each in players if each in lists[team.id])
            pairs[team.id, pair.get("PAIR_NUMBER")] = places if len(set(places)) == 2 == len(places) else None
    return pairs


def _schedule(matches: Sequence[Match], length: int | None) -> None:
    """The VP scale goes by the boards that were due, and a file may leave out one that was not played."""
    for match in matches:
        match.boards = list(dict.fromkeys(map(board_number, match.element.all("BOARD"))))
    usual = length or max(multimode(len(match.boards) for match in matches if match.boards), default=0)
    results = 0
    for match in matches:
        first = match.element.whole("START_BOARD_NUMBER", 0, MAX_BOARD) or 1
        last = match.element.whole("END_BOARD_NUMBER", 0, MAX_BOARD)
        due = range(first, min(last or first + (usual or 1) - 1, first + 199, MAX_BOARD) + 1)
        if not match.boards or (last and len(due) <= usual and set(match.boards) < set(due)):
            match.boards = list(due) or [first]
        check_due(results := results + len(match.sides) * len(match.boards))


def _assume_board_win(event: EventFile, matches: Sequence[Match]) -> None:
    """Point-a-board is counted 2/1/0 or 1/½/0."""
    boards = (board for match in matches for board in match.element.all("BOARD"))
    shared = [sum(b.number(f"{side}_POINTS") or 0 for side in _SIDES) for b in boards if b.get("OPPOSING_TEAM_POINTS")]
    if event.rules.method == "board_a_match" and shared.count(1) > shared.count(2):
        event.rules = overridden(event.rules, {"matches": {"board_win": 1}}, "teams")


def _unplayed_rows(match: Match) -> list[Row]:
    return [match.row(n, home_north=north) for north in (True, False)[: len(match.sides)] for n in match.boards]


def _with_gaps_closed(match: Match, rows: Sequence[Row]) -> list[Row]:
    """Once a match has its points, a result that it lacks was not played. Until then it may still come."""
    over = any(map(match.element.get, match.tags.values()))
    return [replace(row, outcome=NOT_PLAYED) if over and not row.outcome else row for row in rows]


def _segment(match: Match, row: Row) -> int | None:
    """In a triple each team is at home to the next, and then to the one before."""
    if not match.triple:
        return None
    return (match.triple.index(row.ew[0]) - match.triple.index(row.ns[0])) % 3


def _without_travellers(event: EventFile, match: Match) -> None:
    """The IMPs of its boards, or of the whole match, are the raw result; failing those, its points are an award."""
    element = match.element
    swings = [board.amount("IMPS") for board in element.all("BOARD") if board.get("IMPS")]
    scores, points = [element.number(f"{side}_SCORE") for side in _SIDES], list(match.points().values())
    if not any(swings) and len(set(points)) > 1:  # a default, with its boards listed as flat
        swings = []
    # TEAM_SCORE is in IMPs if the event is ranked on them, or if the victory points stand beside it.
    in_imps = points if event.rules.matches.scale == "imps" else any(scores) and scores[: len(points)] != points
    if match.away and event.rules.method == "imps" and (swings or in_imps):
        home = sum(max(0, swing) for swing in swings) if swings else scores[0] or 0
        away = sum(max(0, -swing) for swing in swings) if swings else scores[1] or 0
        if max(abs(home), abs(away)) > 10_000:
            raise element.error("a team wins at most 10,000 IMPs in a match")
        home, away = max(home, 0), max(away, 0)  # a margin may be given as +12 and -12
        label = match.label
        event.totals.append(
            MatchTotal(match=label, home=match.home, away=match.away, home_imps=home, away_imps=away, version=label)
        )
    else:
        match.award(event)


def _figures(match: Match) -> Iterator[Figure]:
    yield from match.figures()
    for board in match.element.all("BOARD"):
        printed = board.get("IMPS") or board.get("TEAM_POINTS")
        yield Figure(board.line, "board", match.home, printed, match.away or "", match.session, board_number(board))
