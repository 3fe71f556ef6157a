"""A knockout's settings, its seeding, and the seating of one of its rounds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from annotated_types import Interval, Len

from topboard.draws.plan import BoardCount
from topboard.draws.tables import meeting
from topboard.model.record import BoardNumber, Id, RoundNumber, record
from topboard.model.sitting import Sitting

Tie = tuple[str | None, str | None]  # None is a bye, or a place that is not yet filled


@record
class KnockoutPlan:
    seeds: Annotated[tuple[Id, ...], Len(2, 1024)]  # strongest first
    first_round: RoundNumber = 1
    session: RoundNumber = 1
    first_board: BoardNumber = 1
    boards_per_segment: BoardCount = 8
    segments: Annotated[int, Interval(ge=1, le=16)] = 1

    @property
    def rounds(self) -> range:
        return range(self.first_round, self.first_round + (len(self.seeds) - 1).bit_length())


def first_ties(seeds: Sequence[str]) -> list[Tie]:
    """The top seeds get the byes, and the first two can meet only in the final."""
    places = [0]
    while len(places) < len(seeds):
        places = [place for seed in places for place in (seed, 2 * len(places) - 1 - seed)]
    teams = [seeds[place] if place < len(seeds) else None for place in places]
    return list(zip(teams[::2], teams[1::2], strict=True))


def tie_label(round_number: int, position: int) -> str:
    return f"K{round_number}.{position + 1}"


def seat_ties(plan: KnockoutPlan, round_number: int, ties: Sequence[Tie], first_board: int) -> list[Sitting]:
    """Two tables to a match, in the bracket's order; then the byes."""
    size = plan.boards_per_segment
    boards = tuple(range(first_board, first_board + size * plan.segments))
    sittings: list[Sitting] = []
    table = 1
    for position, tie in sorted(enumerate(ties), key=lambda each: None in each[1]):
        teams = [team for team in tie if team is not None]
        if not teams:
            continue
        label = tie_label(round_number, position)
        bye = Sitting(
            round=round_number, table=table, ns=(teams[0],), ew=(), boards=boards, session=plan.session, match=label
        )
        if len(teams) == 1:
            sittings.append(replace(bye, boards=boards[:200]))
        else:
            for n in range(plan.segments):
                sittings += meeting(
                    replace(bye, ew=(teams[1],), segment=n + 1, boards=boards[n * size :][:size]), table + 1
                )
        table += len(teams)
    return sittings
