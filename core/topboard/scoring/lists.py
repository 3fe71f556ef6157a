"""Further ranking lists, made from any scorer's standings."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from topboard.scoring.standings import Field, Floats, Standings, rank


def among(standings: Standings, field: Field, members: NDArray[np.bool_]) -> Standings:
    """The places of some entrants among themselves, in the same order. A tie that was broken stays broken."""
    merits = np.zeros(len(members))
    merits[standings.order] = -standings.ranks
    lists = {name: columns[members[columns]] for name, columns in field.lists.items()}
    order, ranks, shared = rank(Field(field.entrants, {k: v for k, v in lists.items() if len(v)}), merits, None)
    return replace(standings, order=order, ranks=ranks, shared=shared)


def with_handicaps(standings: Standings, field: Field, handicaps: Floats, tie_decimals: int | None) -> Standings:
    """Handicaps are percentage points where the ranking is by percentage. Those who end level share a place."""
    percents = standings.percents
    if percents is not None and standings.available is not None:
        merits = percents = percents + handicaps
        scores = standings.scores + handicaps / 100 * standings.available
    else:
        scores = standings.scores + handicaps
        merits = scores if standings.merits is None else standings.merits + handicaps
    return Standings(standings.entrants, *rank(field, merits, tie_decimals), scores, percents, standings.boards)
