"""The scale that the rules give a match of some length."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Protocol

from topboard.errors import RefusalError
from topboard.model.match_rules import Band, MatchAward, MatchRules
from topboard.model.rules import Rules
from topboard.scoring.precision import LEVEL, rounded
from topboard.scoring.victory_points import tables, wbf

_OF_A_DRAW = {"none": 0.0, "average_minus": 0.8, "average": 1.0, "average_plus": 1.2}


class Scale(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def drawn(self) -> float: ...

    @property
    def most(self) -> float | None:
        """The most that a match can give, if there is a limit."""

    def points(self, margin: float) -> float:
        """What a side gets for its own margin, which is negative if it lost."""

    def band(self, margin: float) -> tuple[float, float | None] | None:
        """The winner's margins that give the same points, if the scale has bands."""


@dataclass(frozen=True, slots=True)
class ImpScale:
    name: str
    margins: tuple[int, ...]  # where each band starts
    winner: tuple[float, ...]
    loser: tuple[float, ...]

    @property
    def drawn(self) -> float:
        return self.winner[0]

    @property
    def most(self) -> float:
        return self.winner[-1]

    def points(self, margin: float) -> float:
        return (self.winner if margin > 0 else self.loser)[self._line(margin)]

    def band(self, margin: float) -> tuple[float, float | None]:
        line = self._line(margin)
        return self.margins[line], self.margins[line + 1] - 1 if line + 1 < len(self.margins) else None

    def _line(self, margin: float) -> int:
        return bisect_right(self.margins, rounded(abs(margin), 0)) - 1


@dataclass(frozen=True, slots=True)
class PercentScale:
    """A margin is the percentage less 50. One on a boundary takes the VP nearer average."""

    limits: tuple[float, ...]
    name: str = "ebu_swiss_pairs"

    @property
    def drawn(self) -> float:
        return float(len(self.limits))

    @property
    def most(self) -> float:
        return 2 * self.drawn

    def points(self, margin: float) -> float:
        return self.drawn + self._line(margin) * (1 if margin > 0 else -1)

    def band(self, margin: float) -> tuple[float, float | None]:
        edges, line = (50.0, *self.limits, 100.0), self._line(margin)
        return edges[line], edges[line + 1]

    def _line(self, margin: float) -> int:
        return bisect_left(self.limits, 50 + abs(margin) - LEVEL)


@dataclass(frozen=True, slots=True)
class PlainScale:
    """No victory points: the margin itself counts, above or below a draw."""

    name: str
    drawn: float = 0.0
    most: float | None = None

    def points(self, margin: float) -> float:
        return self.drawn + margin

    def band(self, margin: float) -> None:
        return None


def scale_for(rules: Rules, boards: int, *, half: bool = False) -> Scale:
    """Raises RefusalError if the scale lacks that length."""
    if rules.method == "board_a_match":
        return PlainScale("board_a_match", boards * rules.matches.board_win / 2, boards * rules.matches.board_win)
    if rules.method == "matchpoints":
        return swiss_pairs_scale(boards, half=half)
    if rules.matches.knockout or rules.matches.scale == "imps":
        return PlainScale("imps")
    return imp_scale(rules.matches, boards, half=half)


def swiss_pairs_scale(boards: int, *, half: bool = False) -> PercentScale:
    columns = tables.SWISS_PAIRS_HALF if half else tables.SWISS_PAIRS
    for longest, limits in columns.items():
        if boards <= longest:
            return PercentScale(limits)
    raise _lacking(f"The Swiss pairs scale{' for half matches' * half}", boards, f"up to {max(columns)}")


@lru_cache(maxsize=256)
def imp_scale(rules: MatchRules, boards: int, *, half: bool = False) -> ImpScale:
    if boards < 1:
        raise RefusalError("no_scale", "A match needs at least one board.", boards=boards)
    length, drawn = (boards / 2, 5) if half else (boards, 10)
    lines: Sequence[tuple[int, float, float]]
    if rules.scale == "wbf_continuous":
        lines = [(m, won / 100, (200 * drawn - won) / 100) for m, won in enumerate(wbf.continuous(length, drawn))]
    elif rules.scale == "wbf_discrete":
        starts = [0, *(limit + 1 for limit in wbf.discrete(length, drawn))]
        lines = [(start, drawn + step, drawn - step) for step, start in enumerate(starts)]
    else:
        listed = _old_lines(boards) if rules.scale == "wbf_25" else _own_lines(rules.own_table, boards)
        lines = [(start, won * drawn / 10, lost * drawn / 10) for start, won, lost in listed]
    margins, winner, loser = zip(*lines, strict=True)
    return ImpScale(rules.scale, margins, tuple(map(float, winner)), tuple(map(float, loser)))


def awarded(award: MatchAward, scale: Scale) -> float | None:
    """The points for a match that is not played, or None if they follow the side's other matches."""
    if not isinstance(award, str):
        return award
    return None if award == "own_average" else round(_OF_A_DRAW[award] * scale.drawn, 6)


def _old_lines(boards: int) -> list[tuple[int, float, float]]:
    if boards not in tables.WBF_25:
        raise _lacking("The 25-point scale", boards, ", ".join(map(str, tables.WBF_25)))
    return [(start, min(15 + step, 25), 15 - step) for step, start in enumerate((0, *tables.WBF_25[boards]))]


def _own_lines(table: Sequence[Band], boards: int | None) -> list[tuple[int, float, float]]:
    bands = [band for band in table if band.boards == boards] or [band for band in table if band.boards is None]
    if not bands:
        raise _lacking("The event's own table", boards or 0, ", ".join(sorted({str(b.boards) for b in table}, key=int)))
    return sorted((band.margin, band.winner, band.loser) for band in bands)


def check_own_table(table: Sequence[Band]) -> None:
    if not table:
        raise RefusalError("bad_scale", "The scale `own_table` needs its lines, in `matches.own_table`.")
    for boards in dict.fromkeys(band.boards for band in table):
        lines, name = _own_lines(table, boards), f"The VP table{f' for {boards} boards' if boards else ''}"
        if lines[0][0] != 0 or lines[0][1] != lines[0][2]:
            raise RefusalError("bad_scale", f"{name} must start with a margin of 0, worth the same to both sides.")
        for before, (margin, winner, loser) in pairwise(lines):
            if margin == before[0]:
                raise RefusalError("bad_scale", f"{name} has two lines for a margin of {margin}.")
            if winner < before[1] or loser > before[2]:
                raise RefusalError("bad_scale", f"{name} makes a win by {margin} worse than a smaller one.")


def _lacking(scale: str, boards: int, lengths: str) -> RefusalError:
    return RefusalError("no_scale", f"{scale} has no column for {boards} boards, only for {lengths}.", boards=boards)
