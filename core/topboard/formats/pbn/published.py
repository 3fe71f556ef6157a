"""The places, totals and points that a PBN file publishes."""

import re
from collections.abc import Iterator

from topboard.formats.pbn.conventions import by_topboard
from topboard.formats.pbn.entrants import Numbering, direction_in
from topboard.formats.pbn.games import Game, Pbn
from topboard.formats.pbn.tables import TableRow
from topboard.formats.pbn.travellers import Line, Travellers
from topboard.formats.published import Figure, Kind

_IDS = ("PairId", "PlayerId", "TeamId")
_SEATS = ("NS", "EW", "North", "South", "East", "West")


def figures_in_pbn(pbn: Pbn) -> Iterator[Figure]:
    travellers = Travellers.of(pbn)
    numbering = Numbering(False, False, False) if by_topboard(pbn) else Numbering.of(travellers)
    for row in travellers.totals:
        yield from _totals(row, numbering)
    matches = [Line(1, game, row) for game in pbn.games for row in game.table("MatchTable")]
    for line in (*travellers.lines, *matches):
        yield from _points(line, numbering)
    for game, session in zip(pbn.games, pbn.sessions(), strict=True):
        yield from _board_imps(game, session)


def _totals(row: TableRow, numbering: Numbering) -> Iterator[Figure]:
    """A later session's file is scored as that session alone."""
    span = "Session" if any(column.startswith("sessionscore") for column in row.cells) else "Total"
    columns: dict[Kind, list[str]] = {
        "place": ["SessionRank" if span == "Session" else "Rank"],
        "percent": [f"{span}Percentage"],
        "total": [f"{span}Score{unit}" for unit in ("VP", "MP", "IMP")],
    }
    if span == "Total":  # the standard's own names
        columns["total"] += ["TotalMP", "TotalIMP"]
    if row.get("MeanPercentage"):  # then the total is a sum of percentages
        columns["percent"] = ["MeanPercentage"]
    who = numbering.id_of(row, _first(row, *_IDS), direction_in(row))
    for kind, names in columns.items():
        yield Figure(row.line, kind, who, _first(row, *names))


def _points(line: Line, numbering: Numbering) -> Iterator[Figure]:
    session, game, row = line
    if "pen" in (row.get("Score_NS").lower(), row.get("Score_EW").lower()):
        return
    who = {seat: _first(row, *(f"{kind}_{seat}" for kind in _IDS)) for seat in (*_SEATS, "Home", "Away")}
    who |= {seat: numbering.id_of(row, who[seat], seat) for seat in _SEATS}
    board = _number(game.get("Board"))
    for seat in _SEATS:
        side = seat if seat in ("NS", "EW") else "NS" if seat in ("North", "South") else "EW"
        printed = _first(row, f"MP_{seat}", f"IMP_{seat}", f"MP_{side}", f"IMP_{side}").lstrip("^")
        opponent = who["EW" if side == "NS" else "NS"]
        yield Figure(row.line, "board", who[seat], printed, opponent, session, board)
    for side, other in (("Home", "Away"), ("Away", "Home")):
        printed = _first(row, f"VP_{side}", f"Points_{side}")
        yield Figure(row.line, "match", who[side], printed, who[other], round=_number(row.get("Round")))


def _board_imps(game: Game, session: int) -> Iterator[Figure]:
    """RealBridge gives each table's IMPs, and calls the team that sits North-South at it the home team."""
    if found := re.match(r"NS (\S+)", game.get("ScoreIMP")):
        line, board = game.tags["scoreimp"].line, _number(game.get("Board"))
        yield Figure(line, "board", game.get("HomeTeam"), found[1], game.get("VisitTeam"), session, board)


def _first(row: TableRow, *columns: str) -> str:
    return next(filter(None, map(row.get, columns)), "")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
