"""Matchpoints (Law 78A), with Neuberg's formula for short boards and fixed percentages for small fouled groups."""

from dataclasses import dataclass

from topboard.model.result import Artificial
from topboard.model.rules import Rules
from topboard.scoring.accounts import Workings
from topboard.scoring.method import Comparison, Shares

AVERAGE_PERCENT = {"average_plus": 60.0, "average": 50.0, "average_minus": 40.0}  # Law 12C2(a)


@dataclass(frozen=True, slots=True)
class Matchpoints:
    rules: Rules

    @property
    def average(self) -> float:
        return 0.0 if self.rules.matchpoint_scale == "zero_based" else 0.5

    def values(self, comparison: Comparison, own: Shares = ()) -> dict[int, float]:
        frequencies, results = comparison.frequencies, comparison.results
        top = self.weight(results, comparison.expected)
        stretch, fixed = self._stretch(results, comparison.expected), self._gets_fixed_percentages(comparison)
        unit, shift = self.unit, (self.average - 0.5) * top
        values = {}
        below = 0.0
        for score in sorted(frequencies):
            frequency = frequencies[score]
            earned = 2 * below + frequency - 1
            value = (0.6 + 0.05 * (earned - (results - 1))) * top if fixed else ((earned + 1) * stretch - 1) * unit
            values[score] = value + shift
            below += frequency
        return values

    def workings(self, comparison: Comparison, own: Shares) -> Workings:
        if self._gets_fixed_percentages(comparison):
            return {"small_group": comparison.results}
        return {"neuberg_factor": self._stretch(comparison.results, comparison.expected)}

    def weight(self, results: float, expected: int) -> float:
        return 2 * self.unit * max((expected if self.rules.neuberg else results) - 1, 0)

    def artificial(self, award: Artificial, expected: int) -> float:
        percent = AVERAGE_PERCENT[award.grade] if award.percent is None else award.percent
        return (percent - 50) / 100 + self.average

    def percent(self, mean: float) -> float:
        return (mean - self.average) * 100 + 50

    @property
    def unit(self) -> float:
        """What a tie with one other result is worth more than a loss."""
        return 0.5 if self.rules.matchpoint_scale == "1/0.5/0" else 1.0

    def _stretch(self, results: int, expected: int) -> float:
        return expected / results if self.rules.neuberg else 1.0

    def _gets_fixed_percentages(self, comparison: Comparison) -> bool:
        """Law 87B leaves it to regulation: 60 for one result, 65/55 for two, 70/60/50 for three."""
        rule = self.rules.small_fouled_groups
        if not comparison.fouled or (results := comparison.results) > 3 or rule == "neuberg":
            return False
        if rule == "acbl":
            return results < 3 or sorted(comparison.group_sizes)[-2] >= 3  # unless it is the larger group
        return results == 1 or comparison.expected >= 3 * results
