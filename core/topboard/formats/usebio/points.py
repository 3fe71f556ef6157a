"""The points on the travellers of pairs and individuals: their scale, and the awards that only they show."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean, median, mode
from typing import Final

from topboard.formats.averages import GRADES
from topboard.formats.own.shared import shown_score
from topboard.formats.usebio.awards import Entry
from topboard.formats.usebio.traveller import is_marked_unplayed
from topboard.model.result import Artificial, Award
from topboard.model.rules import PRESETS, ButlerRules, Rules
from topboard.scoring.method import Comparison
from topboard.scoring.methods import method_for

Board = tuple[int, str, int]  # session, section and number; with no section where the whole field is compared

_DIVISORS: Final = ("none", "results", "root")
_PERCENT_TOP = 100  # some programs print percentages as matchpoints


class Points:
    """Points are compared as percentages, which at IMPs lie on the line through average minus and average plus."""

    def __init__(self, entries: Sequence[Entry], rules: Rules, decimals: int) -> None:
        self._entries, self._rules, self._by_matchpoints = entries, rules, rules.method == "matchpoints"
        self._rounding = min(0.501 * 10**-decimals, 0.49)
        sums: dict[Board, list[int]] = {}
        scored = [(entry, entry.points) for entry in entries if entry.is_scored and entry.points]
        for entry, points in scored:
            sums.setdefault(_own_board(entry), []).append(round(sum(points)))
        self._tops = {board: mode(found) for board, found in sums.items()}
        self._full_tops: dict[tuple[int, str], int] = {}
        for board, top in self._tops.items():
            self._full_tops[board[:2]] = max(top, self._full_tops.get(board[:2], 0))
        self._filled = any(any(points) for _, points in scored)
        self._zero_based = self._by_matchpoints and self._filled and not any(self._tops.values())
        self._pool(apart=False)
        if len({entry.row.section for entry in entries}) > 1:
            across = sum(self._usual_misfits())
            self._pool(apart=True)
            self._pool(apart=sum(self._usual_misfits()) < across)

    def scale(self) -> str | None:
        """The matchpoint scale that the tops show, if they show one."""
        if self._zero_based:
            return "zero_based"
        if not self._rules.neuberg:  # a low top may be a short board's
            return None
        rates = {top / (self._full[self._key(at)] - 1 or 1) for at, top in self._full_tops.items()}
        return "1/0.5/0" if rates == {1} else "2/1/0" if rates == {2} else None

    def count_as_printed(self, entry: Entry, *, short_boards: bool) -> bool:
        """Whether a line's points are what its program adds up, and so can be checked."""
        board = _own_board(entry)
        top, full = self._tops.get(board, 0), self._full_tops.get(board[:2], 0)
        if not self._by_matchpoints:
            return True
        if full == _PERCENT_TOP and self.scale() is None:
            return False
        return short_boards or top in (0, full)

    def read_awards(self) -> None:
        doubtful = [entry for entry in self._entries if entry.points and not entry.is_scored]
        if not doubtful or not (self._filled or any(any(entry.points or ()) for entry in doubtful)):
            return
        self._fit_conventions()
        pass_outs = self._pass_outs(doubtful)
        own: dict[tuple[int, str], list[float]] = {}
        for entry in (entry for entry in self._entries if entry.is_scored or entry in pass_outs):
            for side, percent in zip((entry.row.ns, entry.row.ew), self._percents(entry), strict=False):
                for who in side:
                    own.setdefault((entry.row.session, who), []).append(percent)
        for entry in doubtful:
            if entry not in pass_outs and self._percents(entry) and not self._is_blank(entry):
                row = entry.row
                means = [[fmean(own.get((row.session, who), [50])) for who in side] for side in (row.ns, row.ew)]
                self._award(entry, means)

    def _is_blank(self, entry: Entry) -> bool:
        """No points for either side is an average at IMPs, but at matchpoints says nothing."""
        nothing = self._by_matchpoints and not self._zero_based
        return not any(entry.points or ()) and (nothing or is_marked_unplayed(entry.element))

    def _award(self, entry: Entry, own_averages: Sequence[list[float]]) -> None:
        outcome, margin = entry.row.outcome, self._rounding / self._unit(entry)
        stated = (outcome.ns_award, outcome.ew_award) if outcome else (None, None)
        sides = zip(self._percents(entry), stated, own_averages, strict=True)
        ns, ew = (_award_for(percent, award, own, margin) for percent, award, own in sides)
        if (ns, ew) != stated:
            entry.award(ns, ew, in_imps=not self._by_matchpoints)

    def _pass_outs(self, doubtful: Iterable[Entry]) -> set[Entry]:
        """A bare zero is a pass-out if the board's points come out right with it among the results."""
        boards = {self._board(entry) for entry in doubtful if entry.is_bare_zero}
        usual = self._usual_misfits() if boards else []
        close = max(self._rounding, 0.011, 2 * median(usual or [0]))  # the program's conventions may not be known
        found: set[Entry] = set()
        for lines in map(self._boards.__getitem__, boards):
            zeros: dict[object, list[Entry]] = {}  # all pass-outs have the same points
            for entry in (entry for entry in lines if entry.is_bare_zero):
                zeros.setdefault(entry.points, []).append(entry)
            scored = [entry for entry in lines if entry.is_scored] + zeros.pop(None, [])
            readings = [*sorted(zeros.values(), key=len, reverse=True)[:10], []]
            found.update(min(readings, key=lambda passed: max(self._misfit(scored + passed), close)))
        return found

    def _pool(self, *, apart: bool) -> None:
        self._apart = apart
        self._boards: dict[Board, list[Entry]] = {}
        for entry in self._entries:
            self._boards.setdefault(self._board(entry), []).append(entry)
        self._full: Counter[tuple[int, str]] = Counter()  # results on a full board
        for board, lines in self._boards.items():
            self._full[board[:2]] = max(self._full[board[:2]], len(lines))

    def _key(self, section: tuple[int, str]) -> tuple[int, str]:
        return section if self._apart else (section[0], "")

    def _board(self, entry: Entry) -> Board:
        return (*self._key((entry.row.session, entry.row.section)), entry.row.board)

    def _plain_boards(self) -> list[list[Entry]]:
        """A sample of those that hold nothing but results."""
        return [lines for lines in self._boards.values() if all(entry.is_scored for entry in lines)][:50]

    def _usual_misfits(self) -> list[float]:
        return [self._misfit(lines) for lines in self._plain_boards()]

    def _fit_conventions(self) -> None:
        """Those that the points were worked out by. They serve only to read the points, and not to score the event."""
        fits = []
        for rules in _conventions(self._rules):
            self._rules = rules
            fits.append((sum(self._usual_misfits()), rules))
        self._rules = min(fits, key=lambda fit: round(fit[0], 6))[1]

    def _misfit(self, lines: Sequence[Entry]) -> float:
        """How far the points are, at worst, from what these results alone give, with a short board scaled or not."""
        printed = [(entry, percents[0]) for entry in lines if (percents := self._percents(entry))]
        if not printed:
            return 0.0
        full = self._full[self._board(lines[0])[:2]]
        comparison, misfits = Comparison(Counter(map(_score, lines)), full, (len(lines),)), []
        for scaled in (True, False):
            butler = replace(self._rules.butler, scale_short_boards=scaled)
            method = method_for(replace(self._rules, neuberg=scaled, butler=butler, matchpoint_scale="zero_based"))
            values = method.values(comparison)
            unit = method.weight(len(lines), full) / 100 if self._by_matchpoints else self._unit(lines[0])
            misfits.append(max(abs(50 + values[_score(e)] / (unit or 1) - p) * self._unit(e) for e, p in printed))
        return min(misfits)

    def _unit(self, entry: Entry) -> float:
        """The printed points that make one percent."""
        board, full = _own_board(entry), self._full[self._board(entry)[:2]]
        weight = method_for(self._rules).weight(full, full)
        if not self._by_matchpoints:
            return weight * self._rules.average_plus_imps / 10
        return (self._tops.get(board) or self._full_tops.get(board[:2]) or weight) / 100

    def _percents(self, entry: Entry) -> list[float]:
        unit, base = self._unit(entry), 0 if self._by_matchpoints and not self._zero_based else 50
        return [base + points / unit for points in entry.points] if entry.points and unit else []


def _conventions(rules: Rules) -> list[Rules]:
    """The usual ways of finding a datum or dividing cross-IMPs, with the assumed one first."""
    if rules.method == "butler":
        trims = [ButlerRules(trim_results=0), ButlerRules(trim_results=2), PRESETS["acbl"].butler]
        return [rules, *(replace(rules, butler=each) for each in trims)]
    if rules.method == "cross_imps":
        return [rules, *(replace(rules, cross_imp_divisor=each) for each in _DIVISORS)]
    return [rules]


def _award_for(percent: float, stated: Award | None, own: list[float], margin: float) -> Artificial:
    """The line's own award if the points agree with it, a grade if one gives them (Law 12C2), or else just so much."""
    grades = {grade: float(usual) for usual, grade in GRADES.items()}
    raised = grades | {
        GRADES[60]: fmean(max(60, each) for each in own),
        GRADES[40]: fmean(min(40, each) for each in own),
    }
    if isinstance(stated, Artificial):
        worths = (grades[stated.grade], raised[stated.grade]) if stated.percent is None else (stated.percent,)
        if any(abs(worth - percent) <= margin * (1 if worth in grades.values() else 2) for worth in worths):
            return stated
    grade = next((grade for grade in grades if raised[grade] == grades[grade] == round(percent, 6)), None)
    return Artificial(grade=grade) if grade else Artificial(percent=percent)


def _own_board(entry: Entry) -> Board:
    return entry.row.session, entry.row.section, entry.row.board


def _score(entry: Entry) -> int:
    return (entry.row.outcome and shown_score(entry.row.outcome)) or 0
