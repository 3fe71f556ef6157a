"""The places, totals and points that a PBN file publishes."""

import re
from collections.abc import Iterator

from topboard.formats.pbn.syntax import Game, Pbn, TableRow
from topboard.formats.published import Figure, Kind

_IDS = ("PairId", "PlayerId", "TeamId")
_SEATS = ("NS", "EW", "North", "South", "East", "West")


def figures_in_pbn(pbn: Pbn) -> Iterator[Figure]:
    for game in pbn.games:
        for row in game.table("TotalScoreTable"):
            yield from _totals(row)
        for row in (*game.table("ScoreTable"), *game.table("MatchTable")):
            yield from _points(game, row)
        yield from _board_imps(game)


def _totals(row: TableRow) -> Iterator[Figure]:
    """A later session's file is scored as that session alone."""
    span = "Session" if any(column.startswith("sessionscore") for column in row.cells) else "Total"
    columns: dict[Kind, list[str]] = {
        "place": ["SessionRank" if span == "Session" else "Rank"],
        "percent": [f"{span}Percentage"],
        "total": [f"{span}Score{unit}" for unit in ("VP", "MP", "IMP")],
    }
    for kind, names in columns.items():
        yield Figure(row.line, kind, _first(row, *_IDS), _first(row, *names))


def _points(game: Game, row: TableRow) -> Iterator[Figure]:
    if "pen" in (row.get("Score_NS").lower(), row.get("Score_EW").lower()):
        return
    who = {seat: _first(row, *(f"{kind}_{seat}" for kind in _IDS)) for seat in (*_SEATS, "Home", "Away")}
    session, board = _number(game.get("Session")) or 1, _number(game.get("Board"))
    for seat in _SEATS:
        side = seat if seat in ("NS", "EW") else "NS" if seat in ("North", "South") else "EW"
        printed = _first(row, f"MP_{seat}", f"IMP_{seat}", f"MP_{side}", f"IMP_{side}")
        opponent = who["EW" if side == "NS" else "NS"]
        yield Figure(row.line, "board", who[seat], printed, opponent, session, board)
    for side, other in (("Home", "Away"), ("Away", "Home")):
        printed = _first(row, f"VP_{side}", f"Points_{side}")
        yield Figure(row.line, "match", who[side], printed, who[other], round=_number(row.get("Round")))


def _board_imps(game: Game) -> Iterator[Figure]:
    """RealBridge gives each table's IMPs, and calls the team that sits North-South at it the home team."""
    if found := re.match(r"NS (\S+)", game.get("ScoreIMP")):
        line, board = game.tags["scoreimp"].line, _number(game.get("Board"))
        yield Figure(line, "board", game.get("HomeTeam"), found[1], game.get("VisitTeam"), board=board)


def _first(row: TableRow, *columns: str) -> str:
    return next(filter(None, map(row.get, columns)), "")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
