"""Teams as the standard and RealBridge write them: one game for each table and board."""

import re
from dataclasses import replace
from typing import NamedTuple

from topboard.bridge.board import direction_of
from topboard.bridge.contract import PASSED_OUT, is_passed_out
from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.pbn.games import Game, Pbn
from topboard.formats.pbn.outcomes import Outcomes
from topboard.formats.pbn.rosters import Rosters
from topboard.formats.pbn.spellings import averages_of, seat_of
from topboard.formats.pbn.tables import TableRow
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Artificial, Average, Outcome

_MARK = r"(NS|EW) +(\S+)"
_GRADES: dict[float, Average] = {3: "average_plus", 0: "average", -3: "average_minus"}
_UNNAMED = ("Home", "Visitors")


class _Table(NamedTuple):
    game: Game
    session: int
    home: str
    visitors: str


def read_team_games(pbn: Pbn, event: EventFile) -> None:
    matches: dict[tuple[object, ...], list[_Table]] = {}
    for table in _tables(pbn, event):
        match = table.game.get("Round"), frozenset((table.home, table.visitors))
        matches.setdefault(match, []).append(table)
    if not matches:
        raise InputError("there are no results in it: no game names two teams")
    rosters, outcomes, scored = Rosters(), Outcomes(), bool(pbn.first("Score"))
    for number, tables in enumerate(matches.values(), start=1):
        rows: dict[tuple[int, int, str], Row] = {}
        for table, swapped in zip(tables, _swapped(tables), strict=True):
            row = _row(table, rosters, str(number), swapped=swapped)
            row = replace(row, outcome=_outcome(table.game, outcomes, scored=scored))
            if rows.setdefault((row.session, row.board, row.ns[0]), row) is not row:
                cause = f"{row.ns[0]} has already sat North-South against {row.ew[0]} on this board"
                raise InputError(f"line {row.line}: {cause}")
        event.rows += [*rows.values(), *_lost_tables(event, rows)]
        if not any(row.outcome and row.outcome.status == "played" for row in rows.values()):
            teams_named = f"{tables[0].home} against {tables[0].visitors}"
            event.notes.append(f"{teams_named} has no board played, and counts as a draw.")
    if len({row.session for row in event.rows}) > 1:  # rounds may start again in each, so they are made up
        event.rows = [replace(row, round=None) for row in event.rows]
    event.notes += outcomes.notes() + pbn.repeats("Score", "Contract", "Declarer", "Result", "Room")
    event.entrants = rosters.entrants()


def _tables(pbn: Pbn, event: EventFile) -> list[_Table]:
    """A game that has a room and names no team goes on with the match before it."""
    teams, tables = ("", ""), []
    if not (pbn.first("HomeTeam") or pbn.first("VisitTeam")):
        rooms = [(game.get("Session"), game.get("Board"), game.get("Room")) for game in pbn.games if game.get("Room")]
        if len(set(rooms)) < len(rooms):
            raise InputError("it has several matches, and HomeTeam and VisitTeam are missing")
        teams = _UNNAMED
        event.notes.append("HomeTeam and VisitTeam are missing, so the open room's North-South are called Home.")
    for game, session in zip(pbn.games, pbn.sessions(), strict=True):
        named, played = (game.get("HomeTeam"), game.get("VisitTeam")), game.get("Score") or game.get("Result")
        teams = named if any(named) else teams
        if len(set(teams) - {""}) == 2 and (any(named) or game.get("Room") or game.get("Table")):
            tables += [_Table(game, session, *teams)] * bool(played or game.get("Board"))
        elif played:
            raise InputError(f"line {game.line}: this game has a score, but not two teams")
    return tables


def _swapped(tables: list[_Table]) -> list[bool]:
    """RealBridge calls North-South the home team at both tables. In plain PBN it is East-West in the closed room."""
    one_home, games = len({table.home for table in tables}) == 1, [table.game for table in tables]
    if any(game.get("Room") for game in games):
        return [one_home and game.get("Room").lower() == "closed" for game in games]
    return [one_home and game.get("Table") != games[0].get("Table") for game in games]


def _row(table: _Table, rosters: Rosters, match: str, *, swapped: bool) -> Row:
    game = table.game
    board = _whole(game, "Board")
    if not board:
        raise InputError(f"line {game.line}: this game has no board number")
    ns, ew = (table.visitors, table.home) if swapped else (table.home, table.visitors)
    for team in (ns, ew):
        rosters.add(Entrant(id=team[:64], team=team))
    ns, ew = ns[:64], ew[:64]
    return Row(
        board,
        (ns,),
        (ew,),
        None,
        _whole(game, "Round") or None,
        _whole(game, "Table") or None,
        session=table.session,
        match=match,
        line=game.line,
        ns_players=rosters.pair(ns, [_player(game.get(seat)) for seat in ("North", "South")]),
        ew_players=rosters.pair(ew, [_player(game.get(seat)) for seat in ("East", "West")]),
    )


def _outcome(game: Game, outcomes: Outcomes, *, scored: bool) -> Outcome:
    """`scored` says that the file has Score tags: RealBridge writes a board never reached as a pass-out with none."""
    cells = {name: game.get(name) for name in ("contract", "declarer", "result")}
    row = TableRow(game.line, cells | _scores(game))
    outcome = outcomes.of(row, game)
    unscored = not game.get("Score") and (outcome.status != "played" or (scored and outcome.contract == PASSED_OUT))
    try:
        return _awarded(game.get("ScoreIMP")) if unscored else outcome
    except InputError as error:
        raise row.error(str(error)) from None


def _scores(game: Game) -> dict[str, str]:
    """The Score tag as a score table's two cells. A bare score is declarer's."""
    text, declarer = game.get("Score").upper(), seat_of(game.get("Declarer"))
    if re.fullmatch(rf"({_MARK}( +{_MARK})?)?", text):
        marks = dict(re.findall(_MARK, text))
    elif (re.fullmatch(r"\^?[+-]?[0-9]+", text) and (declarer or not text.strip("+-0"))) or is_passed_out(text):
        marks = {direction_of(declarer or "N"): text}
    elif averages_of(text):
        marks = {"NS": text}
    else:
        raise InputError(f"line {game.line}: {game.get('Score')[:30]!r} is not a score")
    if len(marks) == 1 and len(lone := averages_of(*marks.values())) == 1 and lone[0] != Artificial():
        raise InputError(f"line {game.line}: one side has an average and the other has no score")
    return {f"score_{side.lower()}": "+0" if mark == "0" else mark for side, mark in marks.items()}


def _awarded(imps: str) -> Outcome:
    """IMPs on a board with no score can only be the director's award."""
    given = {side: float(value) for side, value in re.findall(r"(NS|EW) ([+-]?[0-9]{1,4}(?:\.[0-9]{1,6})?)", imps)}
    if not any(given.values()):
        return Outcome(status="not_played")
    ns, ew = given.get("NS", -given.get("EW", 0)), given.get("EW", -given.get("NS", 0))
    if ns not in _GRADES or ew not in _GRADES:
        raise InputError(f"this game has no score, and its award of {imps[:30]!r} IMPs is no average, plus or minus")
    return Outcome(ns_award=Artificial(grade=_GRADES[ns]), ew_award=Artificial(grade=_GRADES[ew]))


def _lost_tables(event: EventFile, rows: dict[tuple[int, int, str], Row]) -> list[Row]:
    """The other table of each board that has only one."""
    tables = {row.ns: row for row in rows.values()}
    lost = []
    for row in rows.values():
        if (row.session, row.board, row.ew[0]) not in rows:
            other = tables.get(row.ew) or Row(row.board, row.ew, row.ns, None, row.round, match=row.match)
            lost.append(replace(other, session=row.session, board=row.board, outcome=Outcome(status="not_played")))
            event.notes.append(f"Board {row.board} of {row.ns[0]} against {row.ew[0]} has one table, and is left out.")
    return lost


def _player(text: str) -> Player:
    name, _, member = text.partition("#")
    return Player(name=name.strip(), member=member.strip())


def _whole(game: Game, tag: str) -> int | None:
    """None for what is no number: tables and rounds may have names."""
    return int(game.get(tag)) if re.fullmatch(r"[0-9]{1,4}", game.get(tag)) else None
