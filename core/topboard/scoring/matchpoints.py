"""Matchpoints (Law 78A), with Neuberg's formula for short boards."""

from dataclasses import dataclass

from topboard.model.result import Artificial
from topboard.model.rules import Rules
from topboard.scoring.method import Comparison

AVERAGE_PERCENT = {"average_plus": 60.0, "average": 50.0, "average_minus": 40.0}  # Law 12C2(a)


@dataclass(frozen=True, slots=True)
class Matchpoints:
    rules: Rules

    @property
    def average(self) -> float:
        return 0.0 if self.rules.matchpoint_scale == "zero_based" else 0.5

    def values(self, comparison: Comparison) -> dict[int, float]:
        frequencies = comparison.frequencies
        results = sum(frequencies.values())
        stretch = comparison.expected / results if self.rules.neuberg else 1.0
        shift = (self.average - 0.5) * self.weight(results, comparison.expected)
        values = {}
        below = 0.0
        for score in sorted(frequencies):
            values[score] = ((2 * below + frequencies[score]) * stretch - 1) * self._unit + shift
            below += frequencies[score]
        return values

    def weight(self, results: float, expected: int) -> float:
        return 2 * self._unit * max((expected if self.rules.neuberg else results) - 1, 0)

    def artificial(self, award: Artificial, expected: int) -> float:
        percent = AVERAGE_PERCENT[award.grade] if award.percent is None else award.percent
        return (percent - 50) / 100 + self.average

    def percent(self, mean: float) -> float:
        return (mean - self.average) * 100 + 50

    @property
    def _unit(self) -> float:
        return 0.5 if self.rules.matchpoint_scale == "1/0.5/0" else 1.0
