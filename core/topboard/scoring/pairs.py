"""Standings for pairs and individuals: real results, then awards, sit-outs, factoring and adjustments."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from topboard.model.record import number_order
from topboard.model.result import Artificial, Result
from topboard.model.sitting import Sitting
from topboard.scoring.ledger import Ledger, Pool
from topboard.scoring.method import Method
from topboard.scoring.precision import UNIT, rounded, to_units
from topboard.scoring.scorer import Sheet
from topboard.scoring.standings import Field, Floats, Standings, rank


@dataclass(slots=True)
class Tally:
    """Sums by entrant's column; values and weights in units."""

    values: NDArray[np.int64]
    weights: NDArray[np.int64]
    boards: NDArray[np.int64]

    def mean(self, column: int) -> float | None:
        weight = int(self.weights[column])
        return int(self.values[column]) / weight if weight else None

    def credit(self, credit: "Credit") -> None:
        self.values[credit.column] += to_units(credit.value)
        self.weights[credit.column] += to_units(credit.weight)
        self.boards[credit.column] += 1


@dataclass(frozen=True, slots=True)
class Credit:
    """A board's value that came from no comparison: an artificial score or a sit-out."""

    column: int
    round: int
    board: int
    value: float
    weight: float


class PairsScorer:
    def __init__(self, sheet: Sheet, method: Method) -> None:
        self.sheet = sheet
        self.field = Field.of(sorted(sheet.entrants, key=lambda entrant: number_order(entrant.id)))
        self.ledger = Ledger([entrant.id for entrant in self.field.entrants], method, sheet.rules)
        self._carry_over = np.array([entrant.carry_over for entrant in self.field.entrants], np.float64)
        self._sit_outs: list[Sitting] = []
        self._sessions: dict[int, int] = {}  # by round
        self._scored: Counter[int] = Counter()  # results by round

    def seat(self, sittings: Collection[Sitting]) -> None:
        plays = Counter(
            (self.ledger.pool(s.session, s.section), board) for s in sittings if not s.sit_out for board in s.boards
        )
        most: dict[Pool, int] = {}
        for (pool, _), count in plays.items():
            most[pool] = max(most.get(pool, 0), count)
        self.ledger.schedule(most)
        self._sit_outs = [sitting for sitting in sittings if sitting.sit_out]
        self._sessions.update({sitting.round: sitting.session for sitting in sittings})
        self.ledger.reach(max(self._sessions, default=0))

    def replace(self, old: Result | None, new: Result | None) -> None:
        self.ledger.replace(old, new)
        for result, step in ((old, -1), (new, 1)):
            if result is not None and result.outcome.status == "played":
                self._scored[result.round] += step
                self._sessions[result.round] = result.session

    def standings(self, through_round: int | None = None) -> Standings:
        self.ledger.settle()
        method, rules = self.ledger.method, self.sheet.rules
        rounds = [r for r in sorted(self._sessions) if through_round is None or r <= through_round]
        values, weights = np.zeros((2, len(self.field.entrants)))
        boards = np.zeros(len(values), np.int64)
        for session in sorted({self._sessions[r] for r in rounds}):
            tally, _ = self.session_tally([r for r in rounds if self._sessions[r] == session])
            values += tally.values / UNIT
            weights += tally.weights / UNIT
            boards += tally.boards

        # Factoring: everyone is ranked on their mean, and one who has not played stands at average.
        full = self._full_weights(weights)
        means = np.divide(values, weights, out=np.full(len(values), method.average), where=weights > 0)
        extra = self._adjustments(through_round)
        merits = means + extra / np.where(full > 0, full, np.inf)
        scores = (means * full if rules.factor_totals else values) + extra
        percents = cast("Floats | None", method.percent(cast("float", merits)))
        merit = means * full + extra if percents is None or not full.any() else percents
        return Standings(self.field.entrants, *rank(self.field, merit, rules.tie_decimals), scores, percents, boards)

    def session_tally(self, rounds: list[int]) -> tuple[Tally, list[Credit]]:
        """The sums over rounds of one session, and the credits among them that came from no comparison."""
        ledger = self.ledger
        tally = Tally(*(totals[rounds].sum(axis=0) for totals in (ledger.values, ledger.weights, ledger.boards)))
        credits: list[Credit] = []
        # Awards follow the own average on real boards; a sit-out follows it with the awards counted.
        for source in (self._awards, self._sit_out_credits):
            found = list(source(tally, set(rounds)))
            for credit in found:
                tally.credit(credit)
            credits += found
        return tally, credits

    def _awards(self, tally: Tally, rounds: set[int]) -> Iterator[Credit]:
        for (pool, board), traveller in self.ledger.travellers.items():
            if not traveller.artificial:
                continue
            expected = self.ledger.expected[pool]
            weight = traveller.artificial_weight(expected)
            for (slot, side), award in traveller.artificial.items():
                if slot.round in rounds:
                    result = traveller.results[slot]
                    for who in result.ew if side else result.ns:
                        column = self.ledger.column[who]
                        value = self._artificial(award, expected, tally.mean(column)) * weight
                        yield Credit(column, slot.round, board, rounded(value, self.sheet.rules.board_decimals), weight)

    def _artificial(self, award: Artificial, expected: int, own: float | None) -> float:
        """Law 12C2(c)."""
        value = self.ledger.method.artificial(award, expected)
        if own is None or award.percent is not None or award.grade == "average" or not self.sheet.rules.own_average:
            return value
        return max(value, own) if award.grade == "average_plus" else min(value, own)

    def _sit_out_credits(self, tally: Tally, rounds: set[int]) -> Iterator[Credit]:
        method = self.ledger.method
        for sitting in self._sit_outs:
            rule = sitting.sit_out_score or self.sheet.rules.sit_out
            if rule == "none" or sitting.round not in rounds or not self._scored[sitting.round]:
                continue
            expected = self.ledger.expected.get(self.ledger.pool(sitting.session, sitting.section), 0)
            weight = method.weight(expected, expected)
            for who in sitting.entrants:
                column = self.ledger.column[who]
                own = tally.mean(column)
                if rule == "own_average":
                    mean = method.average if own is None else own
                else:
                    mean = self._artificial(Artificial(grade=rule), expected, own)
                for board in sitting.boards:
                    yield Credit(column, sitting.round, board, mean * weight, weight)

    def _full_weights(self, weights: Floats) -> Floats:
        """For each entrant, the most that anyone in the same ranking list has played for."""
        full = weights.copy()
        for columns in self.field.lists.values():
            full[columns] = weights[columns].max()
        return full

    def _adjustments(self, through_round: int | None) -> Floats:
        extra = self._carry_over.copy()
        for adjustment in self.sheet.adjustments.values():
            if through_round is None or adjustment.round <= through_round:
                extra[self.ledger.column[adjustment.entrant]] += adjustment.amount
        return extra
