"""Each round of a pairs event as matches, for victory points and tie-breaks."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.awards import Tally
from topboard.scoring.ledger import Ledger
from topboard.scoring.match_result import MatchResult
from topboard.scoring.precision import UNIT


class Meetings:
    """A round's matches are kept until one of its results or values changes."""

    def __init__(self, ledger: Ledger, results: Mapping[Slot, Result]) -> None:
        self._ledger = ledger
        self._results = results
        self._sittings: dict[int, list[Sitting]] = defaultdict(list)
        self._kept: dict[int, tuple[bytes, list[MatchResult]]] = {}

    def seat(self, sittings: Collection[Sitting]) -> None:
        self._sittings.clear()
        self._kept.clear()
        for sitting in sittings:
            self._sittings[sitting.round].append(sitting)

    def touch(self, round_number: int) -> None:
        self._kept.pop(round_number, None)

    def of_round(self, number: int, tally: Tally) -> list[MatchResult]:
        """`tally` is of this round alone. Individuals have no matches."""
        sums = tally.values.tobytes() + tally.weights.tobytes()
        if number not in self._kept or self._kept[number][0] != sums:
            meetings: dict[frozenset[str], list[Sitting]] = defaultdict(list)
            for sitting in self._sittings[number]:
                if len(sitting.ns) < 2 and len(sitting.ew) < 2 and sitting.entrants:
                    meetings[frozenset(sitting.entrants)].append(sitting)
            found = (self._match(sittings, tally) for sittings in meetings.values()) if tally.boards.any() else ()
            self._kept[number] = sums, [match for match in found if match is not None]
        return self._kept[number][1]

    def _match(self, sittings: list[Sitting], tally: Tally) -> MatchResult | None:
        first, method = sittings[0], self._ledger.method
        home, away = first.entrants[0], None if first.sit_out else first.ew[0]
        slots = [slot for sitting in sittings for slot in sitting.slots]
        statuses = [self._results[slot].outcome.status for slot in slots if slot in self._results]
        if away is not None and "played" not in statuses:
            return None
        drawn = method.percent(method.average)
        home_points, away_points = self._points(home, tally), 0.0 if away is None else self._points(away, tally)
        return MatchResult(
            home=home,
            away=away,
            home_points=home_points,
            away_points=away_points,
            drawn_points=drawn or 0.0,
            home_imps=max(home_points, 0.0) if drawn is None else 0.0,
            away_imps=max(away_points, 0.0) if drawn is None else 0.0,
            round=first.round,
            match=first.match,
            complete=sum(status in ("played", "not_played") for status in statuses) == len(slots),
        )

    def _points(self, who: str, tally: Tally) -> float:
        column, method = self._ledger.column[who], self._ledger.method
        mean = tally.mean(column)
        percent = method.percent(method.average if mean is None else mean)
        # Six decimals, so that float noise cannot cross a boundary of a scale or split a draw.
        return round(int(tally.values[column]) / UNIT if percent is None else percent, 6) + 0.0
