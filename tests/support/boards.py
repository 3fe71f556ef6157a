"""Small events written as travellers."""

from typing import get_args

from tests.support.room import Room
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind
from topboard.tournament.seating.publishing import PublishSeating


def averages(ns, ew):
    return Outcome(ns_award=Artificial(grade=ns), ew_award=Artificial(grade=ew))


def weighted(*parts):
    award = Assigned(scores=tuple(Weighted(score=score, percent=percent) for score, percent in parts))
    return Outcome(ns_award=award, ew_award=award)


def fouled(*scores):
    return [Outcome(score=score, group="B") for score in scores]


def event(*boards, preset="standard", sections=None, sessions=None, **rules):
    """Board n is round n, and pair 2t - 1 sits North-South at table t against pair 2t. None is still to be played."""
    room = Room(2 * max(map(len, boards)), preset=preset, **rules)
    seated = {
        Sitting(
            round=board,
            table=table,
            ns=(str(2 * table - 1),),
            ew=(str(2 * table),),
            boards=(board,),
            section=sections[table - 1] if sections else "",
            session=sessions[board - 1] if sessions else 1,
        ): got
        for board, traveller in enumerate(boards, start=1)
        for table, got in enumerate(traveller, start=1)
    }
    room.do(PublishSeating(sittings=tuple(seated), allow=get_args(FaultKind)))
    for sitting, got in seated.items():
        if got is not None:
            room.do(room.result(*sitting.slots[0], got if isinstance(got, Outcome) else Outcome(score=got)))
    return room


def values(room, board=1, field="ns_value"):
    return [getattr(line, field) for line in room.state.scorer.traveller(1, board)]
