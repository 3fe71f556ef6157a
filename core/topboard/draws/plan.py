"""A Monrad's settings, and the seating of one of its rounds."""

import random
from collections.abc import Sequence
from typing import Annotated, Literal

from annotated_types import Interval

from topboard.draws.history import History
from topboard.draws.monrad import Pairing
from topboard.model.record import BoardNumber, Id, RoundNumber, record
from topboard.model.sitting import Sitting


@record
class MonradPlan:
    rounds: RoundNumber
    boards_per_round: Annotated[int, Interval(ge=1, le=64)] = 3
    first_board: BoardNumber = 1
    opening_rounds: Literal[1, 2] = 2
    opening: Literal["lot", "number"] = "lot"
    lag: Literal[0, 1] | None = None  # None takes the rules' lag
    seed: Id | None = None  # None takes the id of the command that starts the Monrad

    def boards(self, round_number: int) -> tuple[int, ...]:
        first = self.first_board + (round_number - 1) * self.boards_per_round
        return tuple(range(first, first + self.boards_per_round))


def opening_order(plan: MonradPlan, entrants: Sequence[str], round_number: int) -> list[str]:
    """What stands in for a ranking in an opening round. `entrants` are in number order."""
    order = list(entrants)
    if plan.opening == "lot":
        random.Random(f"{plan.seed}/{round_number}").shuffle(order)
    elif round_number == 2 and len(order) > 2:
        movers = order[1::2]  # East-West move up one table
        order[1::2] = movers[-1:] + movers[:-1]
    return order


def seat(pairing: Pairing, history: History, round_number: int, boards: tuple[int, ...]) -> list[Sitting]:
    """The leaders play at table 1, and the bye sits at the table after the last."""
    sides: list[tuple[tuple[str, ...], tuple[str, ...]]] = []
    for higher, lower in pairing.tables:
        north, east = history.directions(higher, lower)
        sides.append(((north,), (east,)))
    if pairing.bye is not None:
        sides.append(((pairing.bye,), ()))
    return [
        Sitting(round=round_number, table=table, ns=ns, ew=ew, boards=boards)
        for table, (ns, ew) in enumerate(sides, start=1)
    ]
