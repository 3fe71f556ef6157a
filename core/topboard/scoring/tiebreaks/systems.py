"""The tie-breaks. Each gives a figure to each of the entrants who are level.

| Tie-break | Follows |
|---|---|
| Koya | FIDE's tie-break regulations, C.07 9.2, with the limit movable as in 14.5. The steps are Topboard's own |
| Direct encounter, Buchholz, Sonneborn-Berger | Their use in chess. A bye is an opponent with one's own score |
| Wins, IMP quotient | Their use in teams bridge |
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from topboard.model.tiebreak import Name, Tiebreak
from topboard.scoring.tiebreaks.crosstable import Crosstable, Meeting, level


class Term(NamedTuple):
    meeting: Meeting
    value: float  # what it adds to the figure


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    terms: Sequence[Term]
    merit: tuple[float, ...]  # the higher goes ahead; mostly the value alone
    limit: float | None = None  # Koya's, as `Crosstable.strength` measures it


System = Callable[[Crosstable, Sequence[str], Tiebreak], dict[str, Figure]]


def _sum(terms: Sequence[Term], limit: float | None = None) -> Figure:
    value = math.fsum(term.value for term in terms)
    return Figure(value, terms, (value,), limit)


def koya(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """Points against those who reached the limit. Steps take in, or leave out, one score group at a time."""
    games = {who: [(table.strength(opponent), game) for opponent, game in table.games(who)] for who in tied}

    def at(limit: float) -> dict[str, Figure]:
        return {
            who: _sum([Term(game, game.points) for s, game in games[who] if s > limit or level(s, limit)], limit)
            for who in tied
        }

    start = setting.limit if table.most_in_a_match < math.inf else 0.0
    steps: list[float] = []
    if setting.stepwise and len(tied) > 1:
        groups = sorted({strength for each in games.values() for strength, _ in each})
        lower, higher = [s for s in reversed(groups) if s < start], [s for s in groups if s > start]
        steps = lower if setting.stepwise == "extended" else higher
    for limit in (start, *steps):
        figures = at(limit)
        values = [figure.value for figure in figures.values()]
        if not steps or not level(min(values), max(values)):
            return figures
    return at(start)


def direct_encounter(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """Points among the tied, repeat meetings averaged. A lead counts only if missing matches could not undo it."""
    rivals = set(tied)
    figures, unmet = {}, {}
    for who in tied:
        met: dict[str, list[Meeting]] = defaultdict(list)
        for opponent, game in table.games(who):
            if opponent in rivals:
                met[opponent].append(game)
        figures[who] = _sum([Term(game, game.points / len(games)) for games in met.values() for game in games])
        unmet[who] = len(tied) - 1 - len(met)
    if not any(unmet.values()):
        return figures
    most = table.most_in_a_match
    best = {who: figures[who].value + (unmet[who] and unmet[who] * most) for who in tied}
    worst = {who: -math.inf if unmet[who] and most == math.inf else figures[who].value for who in tied}
    order = sorted(tied, key=best.__getitem__, reverse=True)
    merits = dict.fromkeys(tied, 0)
    for place, (who, chaser) in enumerate(pairwise(order)):
        if worst[who] < best[chaser] or level(worst[who], best[chaser]):
            break
        merits[who] = len(tied) - place
    return {who: replace(figures[who], merit=(merits[who],)) for who in tied}


def buchholz(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """The opponents' totals, less the lowest and highest that are cut."""

    def terms(who: str) -> list[Term]:
        every = sorted((Term(m, table.totals[m.opponent or who]) for m in table.meetings(who)), key=lambda t: t.value)
        return every[setting.cut_lowest : max(len(every) - setting.cut_highest, 0)]

    return {who: _sum(terms(who)) for who in tied}


def sonneborn_berger(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """Each opponent's total, times the points scored against that opponent."""
    return {
        who: _sum([Term(m, m.points * table.totals[m.opponent or who]) for m in table.meetings(who)]) for who in tied
    }


def wins(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """Matches won on points. A bye is no win."""

    def worth(game: Meeting) -> float:
        if level(game.points, game.conceded):
            return 0.5 if setting.half_for_draw else 0.0
        return float(game.points > game.conceded)

    return {who: _sum([Term(game, worth(game)) for _, game in table.games(who) if worth(game)]) for who in tied}


def imp_quotient(table: Crosstable, tied: Sequence[str], setting: Tiebreak) -> dict[str, Figure]:
    """IMPs won over IMPs lost. Whoever has won some and lost none goes first, and is shown with the IMPs won."""

    def figure(who: str) -> Figure:
        games = [game for _, game in table.games(who)]
        won, lost = math.fsum(g.imps_won for g in games), math.fsum(g.imps_lost for g in games)
        divisor = 1.0 if level(lost, 0) else lost
        value = 1.0 if level(won, lost) else won / divisor
        return Figure(value, [Term(g, g.imps_won / divisor) for g in games], (level(lost, 0) and won > 0, value))

    return {who: figure(who) for who in tied}


SYSTEMS: dict[Name, System] = {
    "koya": koya,
    "direct_encounter": direct_encounter,
    "buchholz": buchholz,
    "sonneborn_berger": sonneborn_berger,
    "wins": wins,
    "imp_quotient": imp_quotient,
}
