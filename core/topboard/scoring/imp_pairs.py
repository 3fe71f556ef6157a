"""IMPs (Law 78B) for pairs and individuals: against a datum, or against every other result."""

import math
from dataclasses import dataclass

import numpy as np

from topboard.bridge.imps import THRESHOLDS
from topboard.model.result import Artificial
from topboard.model.rules import Rules
from topboard.scoring.accounts import Workings
from topboard.scoring.method import Comparison, Shares
from topboard.scoring.standings import Floats

_THRESHOLDS = np.array(THRESHOLDS, np.float64)
_AVERAGE_SIGN = {"average_plus": 1, "average": 0, "average_minus": -1}


def _imps(differences: Floats) -> Floats:
    won = np.searchsorted(_THRESHOLDS, np.abs(differences), side="right")
    return np.where(differences < 0, -won, won).astype(np.float64)


def _table(comparison: Comparison) -> tuple[list[int], Floats, Floats]:
    """The scores from the lowest up, as a list and as an array, and their frequencies."""
    scores = sorted(comparison.frequencies)
    return scores, np.array(scores, np.float64), np.array([comparison.frequencies[s] for s in scores], np.float64)


@dataclass(frozen=True, slots=True)
class _ImpMethod:
    rules: Rules

    @property
    def average(self) -> float:
        return 0.0

    def weight(self, results: float, expected: int) -> float:
        return 1.0

    def artificial(self, award: Artificial, expected: int) -> float:
        """Law 12C2(b). A percentage is read on the line through 40, 50 and 60."""
        steps = _AVERAGE_SIGN[award.grade] if award.percent is None else (award.percent - 50) / 10
        return steps * self.rules.average_plus_imps

    def percent(self, mean: float) -> None:
        return None

    def _uncompared(self, comparison: Comparison) -> dict[int, float]:
        """A lone result is average; if a foul left it alone, the pairs are blameless and get average plus."""
        value = self.rules.average_plus_imps * self.weight(1, comparison.expected) if comparison.fouled else 0.0
        return dict.fromkeys(comparison.frequencies, value)


@dataclass(frozen=True, slots=True)
class Butler(_ImpMethod):
    def values(self, comparison: Comparison, own: Shares = ()) -> dict[int, float]:
        if comparison.results < 2:
            return self._uncompared(comparison)
        scores, points, _ = _table(comparison)
        datums = self._rounded(self._means(comparison, own)[0])
        return dict(zip(scores, _imps(points - datums).tolist(), strict=True))

    def workings(self, comparison: Comparison, own: Shares) -> Workings:
        if comparison.results < 2:
            return {}
        means, trimmed = self._means(comparison, own)
        return {"trimmed": trimmed, "mean": float(means[0]), "datum": float(self._rounded(means)[0])}

    def _means(self, comparison: Comparison, own: Shares) -> tuple[Floats, float]:
        """The trimmed mean, and how many results came off each end. One for each score, if each has its own."""
        rules = self.rules.butler
        scores, points, frequencies = _table(comparison)
        rows, results, full = frequencies[None, :], float(comparison.results), comparison.expected
        if rules.datum_from == "other_tables":
            left_out = np.array([sum(w for s, w in own if s == score) for score in scores]) if own else None
            rows = np.maximum(rows - (np.eye(len(scores)) if left_out is None else left_out), 0)
            results, full = results - 1, full - 1
        if rules.scale_short_boards:
            rows, results = rows * (full / results), full
        trimmed = min(rules.trim_results + results * rules.trim_percent / 100, (results - 1) / 2)
        kept = np.diff(np.clip(rows.cumsum(axis=1), trimmed, results - trimmed), axis=1, prepend=trimmed)
        # Six decimals, so that float noise cannot move a mean off an exact five.
        return np.round(kept @ points / (results - 2 * trimmed), 6), trimmed

    def _rounded(self, means: Floats) -> Floats:
        rounding, tens = self.rules.butler.rounding, means / 10
        if rounding == "none":
            return means
        if rounding == "fives_away":
            tens = tens + np.copysign(0.5, tens)
        datums: Floats = (np.rint(tens) if rounding == "fives_even" else np.trunc(tens)) * 10 + 0.0
        return datums


@dataclass(frozen=True, slots=True)
class CrossImps(_ImpMethod):
    def values(self, comparison: Comparison, own: Shares = ()) -> dict[int, float]:
        """A weighted result also meets its own outcomes here, but those IMPs cancel once they are weighted."""
        if comparison.results < 2:
            return self._uncompared(comparison)
        scores, points, frequencies = _table(comparison)
        sums = _imps(points[:, None] - points) @ frequencies
        return dict(zip(scores, (sums / self._divisor(comparison)).tolist(), strict=True))

    def workings(self, comparison: Comparison, own: Shares) -> Workings:
        if comparison.results < 2:
            return {}
        divisor, values = self._divisor(comparison), self.values(comparison)
        return {"imps": sum(values[score] * share for score, share in own) * divisor, "divisor": divisor}

    def weight(self, results: float, expected: int) -> float:
        return max(expected - 1, 0) if self.rules.cross_imp_divisor == "none" else 1.0

    def _divisor(self, comparison: Comparison) -> float:
        results = comparison.results
        match self.rules.cross_imp_divisor:
            case "comparisons":
                return results - 1
            case "results":
                return results
            case "root":
                return math.sqrt(results * (results - 1) / 2)
            case "none":  # a short board is brought up to a full board's comparisons
                return (results - 1) / (comparison.expected - 1) if self.rules.neuberg else 1.0
