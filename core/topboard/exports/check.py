"""Where a file's published numbers differ from Topboard's, beyond the file's own rounding."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from topboard.exports.report import Report
from topboard.formats.published import Figure, Kind
from topboard.model.record import number_order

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
    ours = _Ours(report)
    compared, differences = 0, []
    for figure in figures:
        printed, values = _NUMBER.fullmatch(figure.printed), ours.values(figure)
        if printed and values:
            compared += 1
            theirs = float(printed[1].replace(",", "."))
            nearest = min(values, key=lambda value: abs(value - theirs))
            if abs(nearest - theirs) > 0.5 * 10 ** -min(len(printed[2] or ""), _FINEST) + 1e-6:
                who, value = ours.id(figure.entrant), round(nearest, 6)
                where = figure.line, figure.kind, who, figure.board, figure.round
                differences.append(Difference(*where, theirs, value, ours.id(figure.opponent)))
    differences.sort(key=lambda each: (each.figure == "board", each.line, number_order(each.id)))
    return Check(compared, differences)


class _Ours:
    def __init__(self, report: Report) -> None:
        entrants = report.state.entrants
        self._ids = {entrant.team: who for who, entrant in entrants.items() if entrant.team}
        self._ids |= {who: who for who in entrants} | {shown: who for who, shown in report.ids.items()}
        self._places = {place.id: place for place in report.places}
        self._several_sessions = report.several_sessions
        self._boards: dict[tuple[int, int | None, str, str], list[float]] = {}
        for line in (line for lines in report.boards.values() for line in lines):
            result, session = line.result, line.result.session * self._several_sessions
            for who, worth in line.worth.items():
                for opponent in ("", *(result.ew if who in result.ns else result.ns)):
                    self._boards.setdefault((session, result.board, who, opponent), []).append(worth.points)
        self._matches: dict[tuple[str, str], list[float]] = {}
        for match in report.matches:
            self._matches.setdefault((match.home, match.away or ""), []).append(match.home_points)
            self._matches.setdefault((match.away or "", match.home), []).append(match.away_points)

    def id(self, name: str) -> str:
        return self._ids.get(name, "")

    def values(self, figure: Figure) -> list[float]:
        """What the figure may stand for: teams can meet twice."""
        who, opponent = self.id(figure.entrant), self.id(figure.opponent)
        if figure.kind == "board":
            return self._boards.get((figure.session * self._several_sessions, figure.board, who, opponent), [])
        if figure.kind == "match":
            return self._matches.get((who, opponent), []) if who else []
        place = self._places.get(who)
        value = {"place": place.rank, "percent": place.percent, "total": place.score}[figure.kind] if place else None
        return [] if value is None else [value]
