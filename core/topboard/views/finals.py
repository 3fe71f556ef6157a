"""The finals that a qualifier gives, and what a correction there changes in one of them."""

import re
from itertools import pairwise
from string import ascii_uppercase

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.model.entrant import Entrant
from topboard.model.qualifier import MAX_FINALS, Qualifier
from topboard.model.record import number_order
from topboard.model.shapes import from_plain
from topboard.views.policy import Audience
from topboard.views.qualifying import finalists


class PlannedFinal(TypedDict):
    letter: str
    qualifier: Qualifier


class EntrantChange(TypedDict):
    id: str
    before: Entrant | None  # None if it did not qualify
    after: Entrant | None


def planned_finals(audience: Audience, event: str, places: str, percent: int, *, rest: bool) -> list[PlannedFinal]:
    """`places` lists the last place of each final, from the top."""
    if not re.fullmatch(r"[\s,;]*([0-9]{1,5}([\s,;]+|$))+", places[:400]):
        raise InputError("Give the last place of each final, such as 24, or 12, 24.")
    cuts = [0, *map(int, re.findall("[0-9]+", places[:400]))]
    if any(later <= earlier for earlier, later in pairwise(cuts)):
        raise InputError("Each final must end at a later place than the one before.")
    spans: list[tuple[int, int | None]] = [*pairwise(cuts), *[(cuts[-1], None)] * rest]
    if len(spans) > MAX_FINALS:
        raise InputError(f"A qualifier has at most {MAX_FINALS} finals.")
    if not audience.state.entered() and not audience.state.match_book.changes:
        raise InputError("There is no result yet, so nobody has qualified.")
    found: list[PlannedFinal] = []
    for letter, (above, last) in zip(ascii_uppercase, spans, strict=False):
        wanted = {"event": event, "first_place": above + 1, "last_place": last, "percent": percent}
        qualifier = finalists(audience, audience.state.rules, from_plain(Qualifier, wanted))
        if len(qualifier.entrants) >= 2:
            found.append({"letter": letter, "qualifier": qualifier})
        elif last is not None or qualifier.entrants:
            raise InputError(f"Final {letter} would have fewer than two entrants.")
    return found


def entrant_changes(was: Qualifier, now: Qualifier) -> list[EntrantChange]:
    """Those who come and go are first."""
    before, after = ({each.id: each for each in side.entrants} for side in (was, now))
    changed = [who for who in before.keys() | after.keys() if before.get(who) != after.get(who)]
    changed.sort(key=lambda who: (who in before and who in after, number_order(who)))
    return [{"id": who, "before": before.get(who), "after": after.get(who)} for who in changed]
