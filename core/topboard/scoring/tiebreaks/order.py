"""Trying the tie-breaks in order, and keeping the record of what each decided."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from topboard.model.tiebreak import Tiebreak, labelled
from topboard.scoring.accounts import TiebreakAccount, TiebreakRival, TiebreakTerm
from topboard.scoring.standings import Columns, Floats
from topboard.scoring.tiebreaks.crosstable import Crosstable, Flags, level
from topboard.scoring.tiebreaks.systems import ALONE, SYSTEMS, Figures


@dataclass(frozen=True, slots=True)
class Order:
    """Entrants' columns from the top down, in groups of those who are level."""

    columns: Columns
    starts: Flags  # whether a group starts at that row

    @property
    def group_tops(self) -> Columns:
        """For each row, the first row of its group."""
        return np.maximum.accumulate(np.arange(len(self.starts)) * self.starts)

    @property
    def shared(self) -> Flags:
        shared = ~self.starts
        shared[:-1] |= ~self.starts[1:]
        return shared

    def refined(self, merits: Sequence[Floats], rows: Columns) -> "Order":
        """With the groups at these rows split, the highest merit first. Those who stay level keep their order."""
        own, starts = self.columns[rows], self.starts[rows]
        places = np.arange(len(rows))
        for merit in merits:
            places = places[np.lexsort((-merit[own[places]], starts.cumsum()))]
            values = merit[own[places]]
            starts[1:] |= ~level(values[1:], values[:-1])
        refined = Order(self.columns.copy(), self.starts.copy())
        refined.columns[rows], refined.starts[rows] = own[places[np.lexsort((places, starts.cumsum()))]], starts
        return refined


@dataclass(frozen=True, slots=True)
class _Trial:
    label: str
    figures: Figures
    ties: Columns  # by entrant, as they were before it
    after: Order


class TieBreaker:
    def __init__(self, table: Crosstable, tiebreaks: Sequence[Tiebreak], on_score: Order) -> None:
        self._table = table
        self._trials: list[_Trial] = []
        self.order = on_score
        self.values = {label: self._apply(label, setting) for label, setting in labelled(tiebreaks).items()}

    def _apply(self, label: str, setting: Tiebreak) -> Floats:
        """Gives the figures of its first try."""
        first = trial = self._try(label, setting, self.order.shared)
        # These depend on who is level, so they are tried again on those whom they leave level.
        while setting.name == "direct_encounter" or setting.stepwise is not None:
            ties = trial.ties[self.order.columns]
            split = ties[self.order.starts & (ties != ALONE) & (ties != np.arange(len(ties)))]
            again = self.order.shared & np.isin(ties, split)
            if not again.any():
                break
            trial = self._try(label, setting, again)
        return first.figures.values

    def _try(self, label: str, setting: Tiebreak, tied: Flags) -> _Trial:
        """A tie's number is its first row."""
        rows, ties = np.flatnonzero(tied), np.full(self._table.entrants, ALONE, np.intp)
        ties[self.order.columns[rows]] = self.order.group_tops[rows]
        figures = SYSTEMS[setting.name](self._table, ties, setting)
        if len(rows):
            self.order = self.order.refined(figures.merits, rows)
        self._trials.append(_Trial(label, figures, ties, self.order))
        return self._trials[-1]

    def explain(self, column: int, id_of: Callable[[int], str]) -> list[TiebreakAccount]:
        """Each tie-break that was tried for this entrant, in order. Empty for one who was level with nobody."""
        return [self._account(trial, column, id_of) for trial in self._trials if trial.ties[column] != ALONE]

    def _account(self, trial: _Trial, column: int, id_of: Callable[[int], str]) -> TiebreakAccount:
        table, figures = self._table, trial.figures
        rows = trial.ties[trial.after.columns] == trial.ties[column]
        rivals, tops = trial.after.columns[rows], trial.after.group_tops[rows]
        own = tops[rivals == column][0]

        def listed(which: Flags) -> list[TiebreakRival]:
            return [{"id": id_of(o), "value": tidy(figures.values[o])} for o in rivals[which].tolist() if o != column]

        def term(at: int) -> TiebreakTerm:
            return {
                "opponent": id_of(table.opponent[at]) if table.is_game[at] else None,
                "round": int(table.round[at]),
                "points": tidy(table.points[at]),
                "opponent_total": tidy(table.opponent_total[at]),
                "imps_won": tidy(table.imps_won[at]),
                "imps_lost": tidy(table.imps_lost[at]),
                "adds": tidy(figures.adds[at]),
            }

        meetings = np.flatnonzero(figures.counted & (table.who == column)).tolist()
        return {
            "tiebreak": trial.label,
            "value": tidy(figures.values[column]),
            "limit": None if figures.limits is None else tidy(figures.limits[column]),
            "decided": bool(tops[0] != tops[-1]),
            "behind": listed(tops < own),
            "level_with": listed(tops == own),
            "ahead_of": listed(tops > own),
            "counted": sorted(map(term, meetings), key=lambda each: each["round"]),
        }


def tidy(value: float) -> float:
    """Six decimals, which hides the last bits of float arithmetic; and no negative zero."""
    return round(float(value), 6) + 0.0
