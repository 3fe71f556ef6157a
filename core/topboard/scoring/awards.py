"""Values that come from no comparison: artificial scores (Law 12C2) and sit-outs."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from topboard.model.result import Artificial
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.ledger import Ledger
from topboard.scoring.precision import rounded, to_units


@dataclass(frozen=True, slots=True)
class Credit:
    """One entrant's value on one board, on the top of the board's own pool."""

    column: int
    slot: Slot
    value: float
    weight: float
    factor: float  # to the common top
    own_average: float | None  # for each unit of weight
    sit_out: Sitting | None = None


@dataclass(slots=True)
class Tally:
    """Sums by entrant's column, in units on the common top, and the credits that are among them."""

    values: NDArray[np.int64]
    weights: NDArray[np.int64]
    boards: NDArray[np.int64]
    credits: list[Credit]

    def mean(self, column: int) -> float | None:
        weight = int(self.weights[column])
        return int(self.values[column]) / weight if weight else None

    def add(self, credits: list[Credit]) -> None:
        for credit in credits:
            self.values[credit.column] += to_units(credit.value * credit.factor)
            self.weights[credit.column] += to_units(credit.weight * credit.factor)
            self.boards[credit.column] += 1
        self.credits += credits


def tally_of(ledger: Ledger, rounds: Collection[int], sit_outs: Iterable[Sitting]) -> Tally:
    """The sums over these rounds, which are also the period of the own average."""
    tally = Tally(*ledger.sums(rounds), [])
    # Awards follow the own average on real boards; a sit-out follows it with the awards counted.
    tally.add(list(_awards(ledger, tally, set(rounds))))
    tally.add([credit for sitting in sit_outs for credit in _sit_out(ledger, tally, sitting)])
    return tally


def _awards(ledger: Ledger, tally: Tally, rounds: set[int]) -> Iterator[Credit]:
    for (pool, _), traveller in ledger.travellers.items():
        if not traveller.artificial:
            continue
        expected, factor = ledger.expected[pool], ledger.factor(pool)
        weight = traveller.artificial_weight(expected)
        for (slot, _), (award, seated) in traveller.artificial.items():
            if slot.round in rounds:
                for who in seated:
                    column = ledger.column[who]
                    own = tally.mean(column)
                    value = rounded(_artificial(ledger, award, expected, own) * weight, ledger.rules.board_decimals)
                    yield Credit(column, slot, value, weight, factor, own)


def _artificial(ledger: Ledger, award: Artificial, expected: int, own: float | None) -> float:
    """Law 12C2(c)."""
    value = ledger.method.artificial(award, expected)
    if own is None or award.percent is not None or award.grade == "average" or not ledger.rules.own_average:
        return value
    return max(value, own) if award.grade == "average_plus" else min(value, own)


def _sit_out(ledger: Ledger, tally: Tally, sitting: Sitting) -> Iterator[Credit]:
    rule = sitting.sit_out_score or ledger.rules.sit_out
    if rule == "none":
        return
    pool = ledger.pool(sitting.session, sitting.section)
    weight, factor = ledger.top(pool), ledger.factor(pool)
    for who in sitting.entrants:
        column = ledger.column[who]
        own = tally.mean(column)
        if rule == "own_average":
            mean = ledger.method.average if own is None else own
        else:
            mean = _artificial(ledger, Artificial(grade=rule), ledger.expected.get(pool, 0), own)
        for board in sitting.boards:
            slot = Slot(sitting.round, sitting.table_id, board)
            yield Credit(column, slot, mean * weight, weight, factor, own, sitting)
