"""Topboard's own layout of matches, read without its notes: score tables and a MatchTable."""

from collections import defaultdict
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.match_scale import Match, choose_scale, infer_scale
from topboard.formats.pbn.match_totals import read_teams, seat_match
from topboard.formats.pbn.outcomes import Outcomes, board_of
from topboard.formats.pbn.rosters import Rosters
from topboard.formats.pbn.travellers import Travellers
from topboard.model.entrant import Entrant
from topboard.model.match import MatchRuling

_SIDES = ("Home", "Away")


def read_team_tables(pbn: Pbn, event: EventFile, boards: int | None) -> None:
    """`boards` is the length of the matches that have a total and no boards."""
    rosters, matches = read_teams(pbn, event), _matches(pbn, "TeamId")
    _read_boards(pbn, event, rosters, matches)
    if not (event.rows or matches):
        raise InputError("there are no results in it: its ScoreTable is empty")
    played: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for row in event.rows:
        played[row.match].add((row.session, row.board))
    matches = [replace(match, boards=len(played[f"m{place}"]) or None) for place, match in enumerate(matches)]
    matches = [m if m.boards or any(m.imps or ()) else replace(m, imps=None) for m in matches]  # 0-0 is a default
    usual = _usual_length(pbn, event, matches, boards)
    sessions = dict(sorted((row.round, row.session) for row in event.rows if row.round))
    table, known = max((row.table or 0 for row in event.rows), default=0), len(event.rows)
    for match in (match for match in matches if not match.boards):
        table += 1
        seat_match(event, rosters, match, table, usual)
    for place in range(known, len(event.rows)):
        number = event.rows[place].round or 1
        session = max((session for begun, session in sessions.items() if begun <= number), default=1)
        event.rows[place] = replace(event.rows[place], session=session)
    event.entrants = rosters.entrants()


def read_pairs_matches(pbn: Pbn, event: EventFile) -> None:
    """Pairs who are ranked by victory points. A bye keeps the points that it was given."""
    if not (matches := _matches(pbn, "PairId")):
        return
    if not event.has_rounds:
        event.notes.append("The file has matches but no rounds, so the pairs are not ranked by victory points.")
        return
    ranking = replace(event.rules.matches, pairs_by_vp=True)
    event.rules = replace(event.rules, totals_per_board=False, matches=ranking)
    cards: dict[tuple[int | None, str], list[Row]] = defaultdict(list)
    for row in event.rows:
        for who in row.ns + row.ew:
            cards[row.round, who].append(row)
    usual = {number: rows for (number, _), rows in sorted(cards.items(), key=lambda each: len(each[1]))}
    for bye in (match for match in matches if len(match.teams) == 1 and match.round in usual):
        if not cards[bye.round, bye.teams[0]]:
            event.rows += [replace(row, ns=bye.teams, ew=(), outcome=None, table=None) for row in usual[bye.round]]
        event.match_rulings[f"{bye.round}:{bye.teams[0]}"] = MatchRuling(points={bye.teams[0]: bye.points("Home")})
    if event.rules.method != "matchpoints":
        choose_scale(event, [replace(m, boards=len(cards[m.round, m.teams[0]])) for m in matches])


def _matches(pbn: Pbn, kind: str) -> list[Match]:
    matches = []
    for row in (row for game in pbn.games for row in game.table("MatchTable")):
        sides = tuple(filter(None, (row.get(f"{kind}_{side}") for side in _SIDES)))
        if not sides or len(set(sides)) < len(sides):
            raise row.error("a match needs two teams, or one for a bye")
        if not (number := row.whole("Round")):
            raise row.error(f"Round should be a round's number, not {row.get('Round')!r}")
        imps = (row.amount("IMP_Home"), row.amount("IMP_Away")) if len(sides) == 2 else None
        matches.append(Match(row, number, sides, imps))
    return sorted(matches, key=lambda match: match.round)


def _read_boards(pbn: Pbn, event: EventFile, rosters: Rosters, matches: list[Match]) -> None:
    """A match is listed under its last round, so a board belongs to the first one from its own round on."""
    between: dict[frozenset[str], list[int]] = defaultdict(list)
    for index, match in enumerate(matches):
        between[frozenset(match.teams)].append(index)
    outcomes = Outcomes()
    for session, game, row in Travellers.of(pbn).lines:
        ns, ew, number = row.get("TeamId_NS"), row.get("TeamId_EW"), row.whole("Round") or None
        if not (ns and ew):
            raise row.error("a match needs two teams, or one for a bye")
        for team in (ns, ew):
            rosters.add(Entrant(id=team))
        place = next((n for n in between[frozenset((ns, ew))] if matches[n].round >= (number or 0)), None)
        where = number, row.whole("Table") or None, row.get("Section"), session
        label = f"{session}:{min(ns, ew)}-{max(ns, ew)}"[:64] if place is None else f"m{place}"
        event.rows.append(Row(board_of(game), (ns,), (ew,), outcomes.of(row, game), *where, label, line=row.line))
    event.notes += outcomes.notes()


def _usual_length(pbn: Pbn, event: EventFile, matches: list[Match], boards: int | None) -> int:
    """The scale is settled on the way."""
    lengths = [match.boards for match in matches if match.boards]
    usual, rules = boards or max(lengths, default=1), event.rules.matches
    if event.rules.method == "board_a_match":
        shared = sum(match.points(side) for match in matches if match.boards for side in _SIDES)
        event.rules = replace(
            event.rules, matches=replace(rules, board_win=1 if 0 < shared < 1.5 * sum(lengths) else 2)
        )
    elif pbn.has_column("TotalScoreTable", "TotalScoreIMP"):
        event.rules = replace(event.rules, matches=replace(rules, scale="imps"))
    elif pbn.has_column("TotalScoreTable", "TotalScoreMP"):
        event.rules = replace(event.rules, matches=replace(rules, scale="imps"))
        event.notes.append("PBN cannot say how a knockout is ranked, so the teams are ranked by their IMPs.")
    elif boards or lengths:
        choose_scale(event, [replace(match, boards=match.boards or usual) for match in matches])
    else:
        return infer_scale(event, matches)
    return usual
