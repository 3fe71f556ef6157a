"""The settings of a Monrad or Swiss, and what stands in for a ranking before there is one."""

import random
from collections.abc import Sequence
from typing import Annotated, Literal

from annotated_types import Interval, Len

from topboard.model.record import MAX_ENTRANTS, BoardNumber, Id, RoundNumber, record

Entrants = Annotated[tuple[Id, ...], Len(0, MAX_ENTRANTS)]
BoardCount = Annotated[int, Interval(ge=1, le=64)]


@record
class MonradPlan:
    """Settings that are None are filled in when the event starts."""

    rounds: RoundNumber
    boards_per_round: BoardCount = 3
    first_board: BoardNumber = 1
    first_round: RoundNumber = 1  # that `first_board` is played in; earlier ones were seated by a movement
    opening_rounds: Literal[1, 2] | None = None  # two for pairs; for teams, one more than the lag
    opening: Literal["lot", "number", "seeded"] = "lot"
    seeding: Entrants = ()  # strongest first; the rest follow in number order
    lag: Literal[0, 1] | None = None  # the rules' lag for pairs, and 0 for teams
    seed: Id | None = None  # of the lot: the id of the command that starts the Monrad
    keep_apart: Annotated[tuple[Annotated[tuple[Id, ...], Len(2, 200)], ...], Len(0, 2000)] = ()
    keep_apart_rounds: RoundNumber | None = None  # None keeps them apart throughout
    danish_rounds: Annotated[int, Interval(ge=0, le=500)] = 0  # so many last rounds allow rematches
    odd: Literal["bye", "short_triangle", "long_triangle"] = "bye"
    north_south: Literal["balanced", "higher"] = "balanced"
    publish: Literal["automatic", "draft"] = "automatic"

    def boards(self, round_number: int) -> tuple[int, ...]:
        first = self.first_board + max(0, round_number - self.first_round) * self.boards_per_round
        return tuple(range(first, first + self.boards_per_round))

    def basis(self, round_number: int) -> int | None:
        """The round whose standings this one is drawn on; None for an opening round."""
        return None if round_number <= (self.opening_rounds or 2) else round_number - 1 - (self.lag or 0)

    def is_danish(self, round_number: int) -> bool:
        return round_number > self.rounds - self.danish_rounds and self.basis(round_number) is not None

    def apart(self, round_number: int) -> tuple[tuple[str, ...], ...]:
        return self.keep_apart if round_number <= (self.keep_apart_rounds or round_number) else ()


def opening_order(plan: MonradPlan, entrants: Sequence[str], round_number: int) -> list[str]:
    """Neighbours in this order are to meet. `entrants` are in number order."""
    order = list(entrants)
    if plan.opening == "lot":
        random.Random(f"{plan.seed}/{round_number}").shuffle(order)
        return order
    if plan.opening == "seeded":  # the top half meets the bottom half
        present = set(order)
        seeds = list(dict.fromkeys([who for who in plan.seeding if who in present] + order))
        half = len(seeds) // 2
        order = [who for meeting in zip(seeds[:half], seeds[half:], strict=False) for who in meeting]
        order += seeds[2 * half :]
    if round_number == 2 and len(order) > 2:
        movers = order[1::2]  # East-West move up one table
        order[1::2] = movers[-1:] + movers[:-1]
    return order


def advice_on_length(entrants: int, rounds: int) -> str | None:
    """Norwegian guidance: meet 25-40% of the field, in 8 to 35 rounds. It fits no field under 20."""
    if entrants < 20:
        return None
    least, most = min(max(8, -(-entrants // 4)), 35), min(35, entrants * 2 // 5)
    if least <= rounds <= most:
        return None
    span = f"{least}" if least == most else f"{least}-{most}"
    return (
        f"{rounds} rounds is {'few' if rounds < least else 'many'} for {entrants} entrants: Norwegian guidance "
        f"(25-40% of the field, in 8-35 rounds) suggests {span}."
    )
