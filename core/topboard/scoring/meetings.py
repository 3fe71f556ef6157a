"""Each round of a pairs event as matches, for victory points and tie-breaks."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import cast

import numpy as np

from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.awards import Tally
from topboard.scoring.ledger import Ledger
from topboard.scoring.match_result import BYE, MATCH_FIGURES, MatchResult, MatchRows
from topboard.scoring.precision import UNIT
from topboard.scoring.standings import Floats


class Meetings:
    """A match is kept until one of its results or values changes."""

    def __init__(self, ledger: Ledger, results: Mapping[Slot, Result]) -> None:
        self._ledger = ledger
        self._results = results
        self._sittings: dict[int, list[Sitting]] = defaultdict(list)
        self._reseated: Collection[Sitting] | None = None  # not yet sorted into rounds: few events ask for matches
        self._rounds: dict[int, _Round] = {}

    def seat(self, sittings: Collection[Sitting]) -> None:
        self._reseated = sittings

    def touch(self, slot: Slot) -> None:
        if kept := self._rounds.get(slot.round):
            kept.touch(slot.table)

    def of_round(self, number: int, tally: Tally) -> list[MatchResult]:
        """`tally` is of this round alone. Individuals have no matches."""
        return self._round(number).matches(tally) if tally.boards.any() else []

    def finished_in(self, number: int, tally: Tally) -> MatchRows:
        return self._round(number).finished(number, tally) if tally.boards.any() else np.zeros((0, MATCH_FIGURES))

    def _round(self, number: int) -> "_Round":
        if self._reseated is not None:
            before, self._sittings = self._sittings, defaultdict(list)
            for sitting in self._reseated:
                self._sittings[sitting.round].append(sitting)
            self._rounds = {n: kept for n, kept in self._rounds.items() if before[n] == self._sittings[n]}
            self._reseated = None
        if number not in self._rounds:
            self._rounds[number] = _Round(self._ledger, self._results, self._sittings[number])
        return self._rounds[number]


class _Round:
    def __init__(self, ledger: Ledger, results: Mapping[Slot, Result], sittings: Collection[Sitting]) -> None:
        meetings: dict[frozenset[str], list[Sitting]] = defaultdict(list)
        for sitting in sittings:
            if len(sitting.ns) < 2 and len(sitting.ew) < 2 and sitting.entrants:
                meetings[frozenset(sitting.entrants)].append(sitting)
        self._ledger, self._results, self._meetings = ledger, results, list(meetings.values())
        self._at: dict[str, list[int]] = defaultdict(list)  # the meetings of each table
        for place, meeting in enumerate(self._meetings):
            for sitting in meeting:
                self._at[sitting.table_id].append(place)
        sides = [[ledger.column[meeting[0].entrants[side]] for side in (0, -1)] for meeting in self._meetings]
        self._columns = np.array(sides, np.intp).reshape(-1, 2)
        self._byes = np.array([meeting[0].sit_out for meeting in self._meetings], np.bool_)
        self._points = np.zeros(self._columns.shape)  # as `_matches` has them
        self._touched = set(range(len(sides)))  # since `_begun` and `_complete` were read
        self._begun, self._complete, self._dirty = np.zeros((3, len(sides)), np.bool_)
        self._matches: list[MatchResult | None] = [None] * len(sides)

    def touch(self, table: str) -> None:
        self._touched.update(self._at.get(table, ()))

    def matches(self, tally: Tally) -> list[MatchResult]:
        points = self._points_of(tally)
        self._read_touched()
        moved = (points != self._points).any(axis=1) | self._dirty
        self._points, self._dirty[:] = points, False
        method, places = self._ledger.method, np.flatnonzero(moved & self._begun)
        drawn = method.percent(method.average)
        changes = zip(places.tolist(), points[places].tolist(), self._complete[places].tolist(), strict=True)
        for place, (home_points, away_points), complete in changes:
            self._matches[place] = _match(self._meetings[place][0], home_points, away_points, drawn, complete)
        return list(filter(None, self._matches))

    def finished(self, number: int, tally: Tally) -> MatchRows:
        self._read_touched()
        method, rows = self._ledger.method, np.zeros((len(self._columns), MATCH_FIGURES))
        rows[:, :2], rows[:, 2], rows[:, 3:5] = self._columns, number, self._points_of(tally)
        rows[self._byes, 1], rows[self._byes, 4] = BYE, 0.0
        if (drawn := method.percent(method.average)) is None:
            rows[:, 6:] = np.maximum(rows[:, 3:5], 0.0)
        else:
            rows[:, 5] = drawn
        return rows.compress(self._begun & self._complete, axis=0)

    def _read_touched(self) -> None:
        while self._touched:
            self._read(place := self._touched.pop())
            self._dirty[place], self._matches[place] = True, None

    def _read(self, place: int) -> None:
        slots = [slot for sitting in self._meetings[place] for slot in sitting.slots]
        statuses = [self._results[slot].outcome.status for slot in slots if slot in self._results]
        self._begun[place] = "played" in statuses or self._meetings[place][0].sit_out
        self._complete[place] = sum(status in ("played", "not_played") for status in statuses) == len(slots)

    def _points_of(self, tally: Tally) -> Floats:
        method, values, weights = self._ledger.method, tally.values[self._columns], tally.weights[self._columns]
        means = np.divide(values, weights, out=np.full(values.shape, float(method.average)), where=weights != 0)
        percents = cast("Floats | None", method.percent(cast("float", means)))
        # Six decimals, so that float noise cannot cross a boundary of a scale or split a draw.
        return np.round(values / UNIT if percents is None else percents, 6) + 0.0


def _match(first: Sitting, home_points: float, away_points: float, drawn: float | None, complete: bool) -> MatchResult:
    """`drawn` is None where the points are IMPs."""
    away, away_points = (None, 0.0) if first.sit_out else (first.ew[0], away_points)
    return MatchResult(
        home=first.entrants[0],
        away=away,
        home_points=home_points,
        away_points=away_points,
        drawn_points=drawn or 0.0,
        home_imps=max(home_points, 0.0) if drawn is None else 0.0,
        away_imps=max(away_points, 0.0) if drawn is None else 0.0,
        round=first.round,
        match=first.match,
        complete=complete,
    )
