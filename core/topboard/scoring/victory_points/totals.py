"""What is added to the points from matches: carry-over, fines and bonuses."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np

from topboard.model.adjustment import Adjustment
from topboard.scoring.scorer import Sheet
from topboard.scoring.standings import Floats


def extras(sheet: Sheet, column: Mapping[str, int], through_round: int | None) -> Floats:
    extra = np.zeros(len(column))
    for entrant in sheet.entrants:
        if entrant.carry_over:
            extra[column[entrant.id]] = entrant.carry_over
    for adjustment in _in_force(sheet, through_round):
        extra[column[adjustment.entrant]] += adjustment.amount
    return extra


def adjustments_of(sheet: Sheet, entrant_id: str, through_round: int | None) -> list[Adjustment]:
    return [each for each in _in_force(sheet, through_round) if each.entrant == entrant_id]


def _in_force(sheet: Sheet, through_round: int | None) -> Iterator[Adjustment]:
    return (each for each in sheet.adjustments.values() if through_round is None or each.round <= through_round)


def session_extras(sheet: Sheet, column: Mapping[str, int], rounds: Collection[int]) -> Floats:
    """The fines and bonuses of these rounds alone."""
    extra = np.zeros(len(column))
    for adjustment in sheet.adjustments.values():
        if adjustment.round in rounds:
            extra[column[adjustment.entrant]] += adjustment.amount
    return extra
