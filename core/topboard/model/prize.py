"""The prizes that the director lists."""

from typing import Annotated

from annotated_types import Interval, Len

from topboard.model.record import Count, Label, record

MAIN_LIST = "ranking"
MAX_PRIZES = 200


@record
class Prizes:
    """Prizes of one kind for one ranking list."""

    list: Annotated[str, Len(1, 100)] = MAIN_LIST  # or such as `session/2`, in any letter case
    field: Label | None = None  # with none, each of the list's fields has these prizes
    values: Annotated[tuple[Annotated[float, Interval(ge=0, le=1e6)], ...], Len(1, MAX_PRIZES)]  # the first first
    description: Annotated[str, Len(0, 100)] = ""
    indivisible: bool = False  # a trophy or goods
    in_addition: bool = False  # to whatever else the winners take
    minimum_entry: Count = 0  # in the whole list


def hundredths(value: float) -> int:
    """Money is counted in whole numbers, so that shares add up."""
    return round(value * 100)
