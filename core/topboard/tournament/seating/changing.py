"""The facts that seat a round anew."""

from collections.abc import Collection, Iterable

from topboard.errors import RefusalError
from topboard.log.protocol import Fact
from topboard.model.sitting import MAX_TABLE, Sitting, draw_id
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament


def reseat(state: Tournament, round_number: int, sittings: Collection[Sitting]) -> list[Fact]:
    """Seat a round, unless it is seated so already. No result names a sit-out, so none counts in the draw's id."""
    if not sittings:
        raise RefusalError("bad_seating", f"This would leave nobody seated in round {round_number}.")
    if any(sitting.table > MAX_TABLE for sitting in sittings):
        raise RefusalError("bad_seating", f"This needs another table, and table numbers stop at {MAX_TABLE}.")
    playing = draw_id(sitting for sitting in sittings if not sitting.sit_out)
    if (seated := state.seating.rounds.get(round_number)) is not None:
        if set(seated.sittings) == set(sittings):
            return []
        if playing == draw_id(sitting for sitting in seated.sittings if not sitting.sit_out):
            playing = seated.draw
    return [RoundSeated(round=round_number, draw=playing, sittings=tuple(sittings))]


def reseat_all(state: Tournament, sittings: Iterable[Sitting]) -> list[Fact]:
    """`sittings` are to be those of every round that is seated."""
    rounds: dict[int, list[Sitting]] = {number: [] for number in state.seating.rounds}
    for sitting in sittings:
        rounds[sitting.round].append(sitting)
    return [fact for number, seated in rounds.items() for fact in reseat(state, number, seated)]
