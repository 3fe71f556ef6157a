"""Where a file's published numbers differ from Topboard's, beyond the file's own rounding."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from topboard.exports.report import Report
from topboard.formats.published import Figure, Kind
from topboard.model.record import number_order
from topboard.scoring.standings import Place

Readings = tuple[Sequence[float], Sequence[float]]  # Topboard's own figures, and others that say the same

_NUMBER = re.compile(r"([+-]?[0-9]{1,9}(?:[.,]([0-9]{0,20}))?)=?")
_FINEST = 3  # decimals; some programs print a float's noise


@dataclass(frozen=True, slots=True)
class Difference:
    line: int
    figure: Kind
    id: str
    board: int | None
    round: int | None
    published: float
    topboard: float
    opponent: str = ""  # in a match, or on a board of one


@dataclass(frozen=True, slots=True)
class Check:
    compared: int
    differences: list[Difference]


def check(figures: Iterable[Figure], report: Report) -> Check:
    """Places, percentages and totals may each be published with the handicaps or without. The closer reading counts."""
    ours, kinds = _Ours(report), dict[Kind, list[Figure]]()
    for figure in figures:
        kinds.setdefault(figure.kind, []).append(figure)
    rankings = [report.places]
    if any(entrant.handicap for entrant in report.state.entrants.values()) and "handicap" in report.lists:
        rankings.append(report.lists["handicap"])
    readings = [_Ranking(places) for places in rankings]
    checks = [
        min((_compared(alike, ours, ranking) for ranking in readings), key=lambda each: len(each.differences))
        for alike in kinds.values()
    ]
    differences = [difference for each in checks for difference in each.differences]
    differences.sort(key=lambda each: (each.figure == "board", each.line, number_order(each.id)))
    return Check(sum(each.compared for each in checks), differences)


def _compared(figures: Iterable[Figure], ours: "_Ours", ranking: "_Ranking") -> Check:
    compared, differences = 0, []
    for figure in figures:
        who, printed = ours.id(figure.entrant), _NUMBER.fullmatch(figure.printed)
        values, others = ours.values(figure) if figure.kind in ("board", "match") else ranking.values(who, figure.kind)
        if printed and values:
            compared += 1
            theirs, margin = float(printed[1].replace(",", ".")), 0.5 * 10 ** -min(len(printed[2] or ""), _FINEST)
            if all(abs(value - theirs) > margin + 1e-6 for value in (*values, *others)):
                nearest = round(min(values, key=lambda value: abs(value - theirs)), 6)
                where = figure.line, figure.kind, who, figure.board, figure.round
                differences.append(Difference(*where, theirs, nearest, ours.id(figure.opponent)))
    return Check(compared, differences)


class _Ranking:
    def __init__(self, places: Sequence[Place]) -> None:
        self._places = {place.id: place for place in places}
        self._level = Counter((place.field, place.rank) for place in places)
        self._most_boards = {place.field: place.boards for place in sorted(places, key=lambda place: place.boards)}

    def values(self, who: str, kind: Kind) -> Readings:
        """A program may break a tie its own way, and may leave a matchpoint total unfactored."""
        if (place := self._places.get(who)) is None:
            return [], []
        if kind == "place":
            return [place.rank], range(place.rank, place.rank + self._level[place.field, place.rank])
        if place.percent is None:
            return [place.score] * (kind == "total"), []
        if kind == "percent":
            return [place.percent], []
        return [place.score], [place.score * place.boards / (self._most_boards[place.field] or 1)]


class _Ours:
    def __init__(self, report: Report) -> None:
        entrants = report.state.entrants
        self._ids = {entrant.team: who for who, entrant in entrants.items() if entrant.team}
        self._ids |= {who: who for who in entrants} | {shown: who for who, shown in report.ids.items()}
        self._several_sessions = report.several_sessions
        self._report = report
        self._matches: dict[tuple[str, str], list[float]] = {}
        self._imps_won: dict[tuple[str, str], list[float]] = {}  # where the ranking is by net IMPs
        for match in report.matches if report.total_unit in ("IMP", "round") else ():
            self._imps_won.setdefault((match.home, match.away or ""), []).append(match.home_imps)
            self._imps_won.setdefault((match.away or "", match.home), []).append(match.away_imps)
        for match in report.matches:
            self._matches.setdefault((match.home, match.away or ""), []).append(match.home_points)
            self._matches.setdefault((match.away or "", match.home), []).append(match.away_points)

    @cached_property
    def _boards(self) -> dict[tuple[int, int | None, str, str], list[float]]:
        """Every reading of a file compares the totals, and few the boards."""
        boards: dict[tuple[int, int | None, str, str], list[float]] = {}
        for line in (line for lines in self._report.boards.values() for line in lines):
            result, session = line.result, line.result.session * self._several_sessions
            for who, worth in line.worth.items():
                for opponent in ("", *(result.ew if who in result.ns else result.ns)):
                    boards.setdefault((session, result.board, who, opponent), []).append(worth.points)
        return boards

    def id(self, name: str) -> str:
        return self._ids.get(name, "")

    def values(self, figure: Figure) -> Readings:
        """Of a board or a match. There may be several, since teams can meet twice."""
        who, opponent = self.id(figure.entrant), self.id(figure.opponent)
        if figure.kind == "board":
            return self._boards.get((figure.session * self._several_sessions, figure.board, who, opponent), []), []
        return self._matches.get((who, opponent), []) if who else [], self._imps_won.get((who, opponent), [])
