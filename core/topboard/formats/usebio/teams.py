"""The matches of a teams event. A line's DIRECTION is that of the match's TEAM."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from topboard.formats.event_file import EventFile, Row
from topboard.formats.published import Figure
from topboard.formats.usebio.layout import Scope, board_number
from topboard.formats.usebio.roster import Roster, player_of
from topboard.formats.usebio.traveller import outcome_of
from topboard.formats.usebio.tree import Element
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.record import MAX_BOARD, MAX_ROUNDS

Pairs = dict[tuple[str, str], tuple[int, ...] | None]  # by team and PAIR_NUMBER: the players' places in its list


@dataclass(frozen=True, slots=True)
class _Match:
    element: Element
    session: int
    round: int | None
    home: str
    away: str | None  # None for a bye
    label: str

    def row(self, board: int, *, home_north: bool = True) -> Row:
        sides = (self.home,), (self.away,) if self.away else ()
        ns, ew = sides if home_north else sides[::-1]
        return Row(board, ns, ew, None, self.round, session=self.session, match=self.label, line=self.element.line)


def read_matches(event: EventFile, found: Sequence[Scope], roster: Roster, *, own: bool) -> list[Figure]:
    matches, pairs = list(_matches(found, roster, own=own)), _pairs(roster)
    figures: list[Figure] = []
    for match in matches:
        rows = list(_rows(match, pairs, own=own))
        if rows or own:
            event.rows += sorted(rows, key=lambda row: row.ns != (match.home,))
        else:
            _without_travellers(event, match)
        figures += _figures(match)
    if event.match_rulings and not event.totals and not any(row.outcome for row in event.rows):
        raise matches[0].element.error("the matches give only their points: there are no boards or IMPs to score")
    busy = Counter((m.session, m.round, team) for m in matches for team in (m.home, m.away) if team)
    if max(busy.values(), default=0) > 1:  # in a multiple-teams movement, ROUND_NUMBER is no team's real round
        event.rows = [replace(row, round=None) for row in event.rows]
    return figures


def _matches(found: Sequence[Scope], roster: Roster, *, own: bool) -> Iterator[_Match]:
    seen: dict[tuple[object, ...], Element] = {}
    for scope in found:
        for element in scope.element.all("MATCH"):
            home = roster.find(element, "TEAM", scope).id
            bye = element.get("OPPOSING_TEAM").upper() in ("", "0", "BYE") and not roster.lists(
                element.get("OPPOSING_TEAM")
            )
            away = None if bye else roster.find(element, "OPPOSING_TEAM", scope).id
            if home == away:
                raise element.error(f"team {home} cannot play itself")
            number = element.whole("ROUND_NUMBER", 1, MAX_ROUNDS)
            when = scope.session, number, tuple(board.get("BOARD_NUMBER") for board in element.all("BOARD"))
            if not own and (twin := seen.get((when, home, away))):
                raise element.error(f"this match is given on line {twin.line} too")
            if own or (when, away, home) not in seen:  # a match may be listed again from the other team's side
                seen[when, home, away] = element
                yield _Match(element, scope.session, number, home, away, f"m{len(seen)}")


def _pairs(roster: Roster) -> Pairs:
    lists = {team.id: team.players for team in roster.firsts}
    pairs: Pairs = {}
    for team in roster.listed:
        for pair in team.element.all("PAIR"):
            players = [player_of(each) for each in pair.all("PLAYER")]
            places = tuple(lists[team.id].index(each) + 1 for each in players if each in lists[team.id])
            pairs[team.id, pair.get("PAIR_NUMBER")] = places if len(set(places)) == 2 == len(places) else None
    return pairs


def _rows(match: _Match, pairs: Pairs, *, own: bool) -> Iterator[Row]:
    seen: dict[tuple[int, bool], int] = {}
    for board in match.element.all("BOARD"):
        for line in board.all("TRAVELLER_LINE"):
            number, home_north = board_number(board), _home_sits_north(line, match, pairs)
            if not own and (number, home_north) in seen:
                raise line.error(f"this table has a result on board {number} on line {seen[number, home_north]} too")
            seen[number, home_north] = line.line
            row = match.row(number, home_north=home_north)
            ns, ew = (
                pairs.get((side[0], line.get(tag)))
                for side, tag in ((row.ns, "NS_PAIR_NUMBER"), (row.ew, "EW_PAIR_NUMBER"))
            )
            yield replace(row, outcome=outcome_of(line, number), ns_players=ns, ew_players=ew, line=line.line)
    for number, home_north in () if own else seen:
        if (number, not home_north) not in seen:
            yield match.row(number, home_north=not home_north)


def _home_sits_north(line: Element, match: _Match, pairs: Pairs) -> bool:
    if match.away is None:
        raise line.error("this match has a result but no OPPOSING_TEAM")
    direction = line.get("DIRECTION").upper().replace("/", "").replace("-", "")
    if direction in ("NS", "EW"):
        return direction == "NS"
    owners = [team for team in (match.home, match.away) if (team, line.get("NS_PAIR_NUMBER")) in pairs]
    if direction or len(owners) != 1:
        raise line.error(f"DIRECTION should say whether team {match.home} sat NS or EW", "DIRECTION")
    return owners == [match.home]


def _without_travellers(event: EventFile, match: _Match) -> None:
    """The IMPs of its boards, or of the whole match, are the raw result; failing those, its points are an award."""
    element, boards = match.element, match.element.all("BOARD")
    first = element.whole("START_BOARD_NUMBER", 1, MAX_BOARD) or 1
    last = element.whole("END_BOARD_NUMBER", first, min(first + 199, MAX_BOARD)) or first
    numbers = list(dict.fromkeys(map(board_number, boards))) or range(first, last + 1)
    event.rows += [match.row(n, home_north=north) for north in (True, False)[: 1 + bool(match.away)] for n in numbers]
    scores = {match.home: "TEAM_SCORE"} | ({match.away: "OPPOSING_TEAM_SCORE"} if match.away else {})
    points = {team: element.amount(tag) for team, tag in scores.items() if element.get(tag)}
    swings = [board.amount("IMPS") for board in boards if board.get("IMPS")]
    if match.away and event.rules.method == "imps" and (swings or (event.rules.matches.scale == "imps" and points)):
        home = sum(max(0, swing) for swing in swings) if swings else points.get(match.home, 0)
        away = sum(max(0, -swing) for swing in swings) if swings else points.get(match.away, 0)
        if max(abs(home), abs(away)) > 10_000:
            raise element.error("a team wins at most 10,000 IMPs in a match")
        home, away = max(home, 0), max(away, 0)  # a margin may be given as +12 and -12
        label = match.label
        event.totals.append(
            MatchTotal(match=label, home=match.home, away=match.away, home_imps=home, away_imps=away, version=label)
        )
    elif points:
        event.match_rulings[match.label] = MatchRuling(points=points, reason="Awarded in the results file")


def _figures(match: _Match) -> Iterator[Figure]:
    element, away = match.element, match.away or ""
    yield Figure(element.line, "match", match.home, element.get("TEAM_SCORE"), away, round=match.round)
    yield Figure(element.line, "match", away, element.get("OPPOSING_TEAM_SCORE"), match.home, round=match.round)
    for board in element.all("BOARD"):
        printed = board.get("IMPS") or board.get("TEAM_POINTS")
        yield Figure(board.line, "board", match.home, printed, away, match.session, board_number(board))
