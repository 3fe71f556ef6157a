"""The tie-breaks. Each gives a figure to every entrant at once.

| Tie-break | Follows |
|---|---|
| Koya | FIDE's tie-break regulations, C.07 9.2, with the limit movable as in 14.5. The steps are Topboard's own |
| Direct encounter, Buchholz, Sonneborn-Berger | Their use in chess. A bye is an opponent with one's own score |
| Wins, IMP quotient | Their use in teams bridge |
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from topboard.model.tiebreak import Name, Tiebreak
from topboard.scoring.standings import Columns, Floats
from topboard.scoring.tiebreaks.crosstable import Crosstable, Flags, level

ALONE = -1  # in place of a tie's number, for an entrant who is level with nobody


@dataclass(frozen=True, slots=True)
class Figures:
    counted: Flags  # by meeting
    adds: Floats  # and what each adds, if it is counted
    values: Floats  # by entrant, as are the rest
    merits: tuple[Floats, ...]  # the higher goes ahead; mostly the values alone
    limits: Floats | None = None  # Koya's, as `Crosstable.opponent_strength` measures it


# It is told, by entrant, the number of the tie that each is in.
System = Callable[[Crosstable, Columns, Tiebreak], Figures]


def _sum(table: Crosstable, counted: Flags, adds: Floats, limits: Floats | None = None) -> Figures:
    values = table.sums(adds * counted)
    return Figures(counted, adds, values, (values,), limits)


def koya(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """Points against those who reached the limit. Steps take in, or leave out, one score group at a time."""
    start = setting.limit if table.most_in_a_match < math.inf else 0.0
    limits = np.full(table.entrants, start)
    for tied, games in _games_by_tie(table, ties) if setting.stepwise else ():
        limits[tied] = _deciding_limit(table, tied, games, start, extended=setting.stepwise == "extended")
    counted = table.is_game & _reaches(table.opponent_strength, limits[table.who])
    return _sum(table, counted, table.points, limits)


def _reaches(strengths: Floats, limit: Floats | float) -> Flags:
    return (strengths > limit) | level(strengths, limit)


def _games_by_tie(table: Crosstable, ties: Columns) -> Iterator[tuple[Columns, Columns]]:
    """The entrants of each tie, and their games."""
    games = np.flatnonzero(table.is_game & (ties[table.who] != ALONE))
    games = games[np.argsort(ties[table.who[games]], kind="stable")]
    numbers, firsts = np.unique(ties[table.who[games]], return_index=True)
    for number, own in zip(numbers, np.split(games, firsts[1:]), strict=False):
        yield np.flatnonzero(ties == number), own


def _deciding_limit(table: Crosstable, tied: Columns, games: Columns, start: float, *, extended: bool) -> float:
    strengths, points, who = table.opponent_strength[games], table.points[games], tied.searchsorted(table.who[games])
    groups: list[float] = np.unique(strengths).tolist()
    steps = [s for s in reversed(groups) if s < start] if extended else [s for s in groups if s > start]
    for limit in (start, *steps):
        values = np.bincount(who, points * _reaches(strengths, limit), len(tied))
        if not level(values.min(), values.max()):
            return limit
    return start


def direct_encounter(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """Points among the tied, repeat meetings averaged. A lead counts only if missing matches could not undo it."""
    own_tie = ties[table.who]
    counted = table.is_game & (own_tie != ALONE) & (own_tie == ties[table.opponent])
    pairing = table.who[counted] * table.entrants + table.opponent[counted]
    pairings, which, times = np.unique(pairing, return_inverse=True, return_counts=True)
    adds = table.points.copy()
    adds[counted] /= times[which]
    figures = _sum(table, counted, adds)
    merits, met = figures.values.copy(), np.bincount(pairings // table.entrants, minlength=table.entrants)
    for number in np.unique(own_tie[counted]):  # in any other tie nobody has met, so nobody leads
        tied = np.flatnonzero(ties == number)
        if (unmet := len(tied) - 1 - met[tied]).any():
            merits[tied] = _safe_leads(figures.values[tied], unmet, table.most_in_a_match)
    return replace(figures, merits=(merits,))


def _safe_leads(points: Floats, unmet: Columns, most: float) -> Floats:
    """Those who cannot be caught get merits in their order, and the rest get 0."""
    best = points + unmet * np.where(unmet > 0, most, 0.0)
    worst = np.where((unmet > 0) & (most == math.inf), -math.inf, points)
    order = np.argsort(-best, kind="stable")
    own, chaser = worst[order[:-1]], best[order[1:]]
    safe = np.logical_and.accumulate((own > chaser) & ~level(own, chaser))
    merits = np.zeros(len(points))
    merits[order[:-1]] = safe * np.arange(len(points), 1, -1)
    return merits


def buchholz(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """The opponents' totals, less the lowest and highest that are cut."""
    counted = np.ones(len(table.who), np.bool_)
    if setting.cut_lowest or setting.cut_highest:
        order = np.lexsort((table.opponent_total, table.who))
        meetings = np.bincount(table.who)
        above = np.repeat(meetings.cumsum(), meetings) - 1 - np.arange(len(order))  # of the same entrant's
        below = np.repeat(meetings, meetings) - 1 - above
        counted[order] = (below >= setting.cut_lowest) & (above >= setting.cut_highest)
    return _sum(table, counted, table.opponent_total)


def sonneborn_berger(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """Each opponent's total, times the points scored against that opponent."""
    return _sum(table, np.ones(len(table.who), np.bool_), table.points * table.opponent_total)


def wins(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """Matches won on points. A bye is no win."""
    worth = np.where(level(table.points, table.conceded), 0.5 * setting.half_for_draw, table.points > table.conceded)
    return _sum(table, table.is_game & (worth > 0), worth)


def imp_quotient(table: Crosstable, ties: Columns, setting: Tiebreak) -> Figures:
    """IMPs won over IMPs lost. Whoever has won some and lost none goes first, and is shown with the IMPs won."""
    won, lost = table.sums(table.imps_won * table.is_game), table.sums(table.imps_lost * table.is_game)
    lost_none = level(lost, 0)
    divisors = np.where(lost_none, 1.0, lost)
    values = np.where(level(won, lost), 1.0, won / divisors)
    unbeaten = (lost_none & (won > 0)).astype(np.float64)
    return Figures(table.is_game, table.imps_won / divisors[table.who], values, (unbeaten, values))


SYSTEMS: dict[Name, System] = {
    "koya": koya,
    "direct_encounter": direct_encounter,
    "buchholz": buchholz,
    "sonneborn_berger": sonneborn_berger,
    "wins": wins,
    "imp_quotient": imp_quotient,
}
