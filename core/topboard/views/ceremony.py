"""The prize ceremony. It counts every result, whatever the audiences' rankings leave out."""

from typing_extensions import TypedDict

from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import LIVE
from topboard.views.prize_lists import PrizeLists
from topboard.views.prizes import PrizeAward, awards_by_step

_MOST_SHOWN = 4


class CeremonyPage(TypedDict):
    running: bool
    awards: list[PrizeAward]  # the last few that have been revealed, the latest first


class CeremonyStepsPage(TypedDict):
    """For the director alone, since the length of a step tells of a tie to come."""

    step: int | None  # null while there is no ceremony
    next: int | None  # null where there is no such step
    back: int | None
    left: int  # the awards that are still to come


def ceremony_pages(indexes: Indexes) -> tuple[CeremonyPage, CeremonyStepsPage]:
    step = indexes.state.ceremony
    if step is None:
        return {"running": False, "awards": []}, {"step": None, "next": None, "back": None, "left": 0}
    awards = awards_by_step(PrizeLists(indexes, indexes.feed(LIVE)), indexes)
    won = [each for each in awards if awards[each]["winners"]]
    shown, coming = [each for each in won if each <= step], [each for each in won if each > step]
    return (
        {"running": True, "awards": [awards[each] for each in shown[:_MOST_SHOWN]]},
        {
            "step": step,
            "next": min(coming, default=None),
            "back": max(shown[1:], default=0) if step else None,
            "left": len(coming),
        },
    )
