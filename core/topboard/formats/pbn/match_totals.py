"""Teams as Ruter writes them: one line for each match, with its IMPs and no boards."""

import re
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.pbn.conventions import by_topboard
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.match_scale import Match, infer_scale
from topboard.formats.pbn.rosters import Rosters
from topboard.formats.pbn.tables import TableRow
from topboard.formats.pbn.totals import is_ranked, unread_columns
from topboard.formats.plain import split_names
from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant, Player
from topboard.model.match import MatchRuling, MatchTotal

_NUMBER = r"[+-]?[0-9]{1,4}(?:\.[0-9]{1,6})?"


def read_match_totals(pbn: Pbn, event: EventFile, boards: int | None) -> None:
    rosters = read_teams(pbn, event)
    matches = [_match(row, rosters) for game in pbn.games for row in game.table("ScoreTable")]
    if not matches:
        raise InputError("there are no results in it: its ScoreTable is empty")
    if boards is None:
        boards = infer_scale(event, matches)
    seated: set[tuple[int, str]] = set()
    tables: dict[int, int] = {}
    for match in matches:
        for team in match.teams:
            if (match.round, team) in seated:
                raise match.row.error(f"team {team} plays twice in round {match.round}")
            seated.add((match.round, team))
        tables[match.round] = tables.get(match.round, 0) + 1
        seat_match(event, rosters, match, tables[match.round], boards)
    event.entrants = rosters.entrants()


def read_teams(pbn: Pbn, event: EventFile) -> Rosters:
    rosters, own = Rosters(), by_topboard(pbn)
    totals = [row for game in pbn.games for row in game.table("TotalScoreTable")]
    for row in totals:
        _read_team(event, rosters, row, own=own)
    event.notes += unread_columns(totals)
    return rosters


def _read_team(event: EventFile, rosters: Rosters, row: TableRow, *, own: bool) -> None:
    team = row.get("TeamId")
    if not team:
        raise row.error("a row of totals has no TeamId")
    if team in rosters:
        raise row.error(f"team {team} is listed twice")
    players = [_player(details.split(",")) for details in row.get("RosterDetails").split("|") if details]
    names = [name for part in row.get("Roster").split(";") for name in split_names(part) if name]
    entrant = Entrant(
        id=team,
        team=row.get("TeamName"),
        club=row.get("Club"),
        field=row.get("Field") or None,
        carry_over=row.amount("ScoreCarryOver"),
        ranked=is_ranked(row, own=own),
    )
    rosters.add(entrant, players or [Player(name=name) for name in names])
    if amount := row.amount("ScorePenalty"):
        event.adjustments.append(Adjustment(id=f"line-{row.line}", entrant=team, amount=amount))


def _player(details: list[str]) -> Player:
    """From a member's number, surname and first name."""
    return Player(name=" ".join(reversed(details[1:])).strip(), member=details[0].lstrip("+"))


def _match(row: TableRow, listed: Rosters) -> Match:
    teams = tuple(team for side in ("Home", "Away") if (team := row.get(f"TeamId_{side}")).lower() not in ("", "bye"))
    if not teams or len(set(teams)) < len(teams):
        raise row.error("a match needs two teams, or one for a bye")
    if not re.fullmatch(r"[1-9][0-9]{0,2}", row.get("Round")):
        raise row.error(f"Round should be a round's number, not {row.get('Round')!r}")
    details = row.get("MatchDetails") if len(teams) == 2 else ""
    total = re.search(rf"(?:^|\D)200,({_NUMBER}),({_NUMBER})$", details)
    if total is None and details and not details.endswith("200,,"):
        raise row.error(f"MatchDetails should end with 200 and the two teams' IMPs, not {details[-30:]!r}")
    if total is None and len(real := [team for team in teams if team in listed]) == 1:
        teams = (real[0],)  # the other is a phantom
    return Match(row, int(row.get("Round")), teams, (float(total[1]), float(total[2])) if total else None)


def seat_match(event: EventFile, rosters: Rosters, match: Match, number: int, length: int) -> None:
    label = f"{match.round}-{number}"
    boards = range((match.round - 1) * length + 1, match.round * length + 1)
    for team in match.teams:
        rosters.add(Entrant(id=team))
    if match.imps is None and (points := _awards(match)):
        event.match_rulings[label] = MatchRuling(points=points)
        event.notes.append(f"Line {match.row.line} has VPs but no IMPs, so they are taken as the director's award.")
    if len(match.teams) == 1:
        bye = Row(0, match.teams, (), None, match.round, 2 * number - 1, match=label, line=match.row.line)
        event.rows += [replace(bye, board=board) for board in boards]
        return
    home, away = match.teams
    seats = {home: _line_up(match.row.get("LineupDetails_Home")), away: _line_up(match.row.get("LineupDetails_Away"))}
    for table, room, ns, ew in ((2 * number - 1, "O", home, away), (2 * number, "C", away, home)):
        row = Row(0, (ns,), (ew,), None, match.round, table, match=label, line=match.row.line)
        row = replace(
            row,
            ns_players=rosters.pair(ns, [seats[ns].get(room + seat) for seat in "NS"]),
            ew_players=rosters.pair(ew, [seats[ew].get(room + seat) for seat in "EW"]),
        )
        event.rows += [replace(row, board=board) for board in boards]
    if match.imps:
        won, lost = (imps - min(0, *match.imps) for imps in match.imps)  # a fine can take a total below zero
        event.totals.append(MatchTotal(match=label, home=home, away=away, home_imps=won, away_imps=lost, version=label))


def _awards(match: Match) -> dict[str, float]:
    """Of a bye or a default. A match that is still to be played shows nothing, or noughts."""
    sides = {match.row.get(f"TeamId_{side}"): side for side in ("Home", "Away")}
    points = {team: match.points(sides[team]) for team in match.teams}
    return points if any(points.values()) else {}


def _line_up(details: str) -> dict[str, Player]:
    """By room and seat, where one line-up played the whole match."""
    seats = [cells for entry in details.split("|") if len(cells := entry.split(",")) > 3]
    return {cells[1] + cells[2]: _player(cells[3:]) for cells in seats} if len(seats) <= 4 else {}
