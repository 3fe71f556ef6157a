"""Which event in Bridgewebs' calendar gets the results. An upload replaces what is there, so in doubt none does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from topboard.model.names import name_words


class ClubEvent(NamedTuple):
    name: str
    calendar_id: str | None = None  # None if it has not been sent; empty if it has, and where it went is not known


def choose(calendar: Mapping[str, str], event: ClubEvent, others: Sequence[ClubEvent]) -> str:
    """The id of one of the day's titles, or empty to leave it to Bridgewebs. `others` are played on the same day."""
    if event.calendar_id and event.calendar_id in calendar:
        return event.calendar_id
    taken = {each.calendar_id for each in others}
    unplaced = [name_words(each.name) for each in others if each.calendar_id == ""]
    titles = {key: name_words(title) for key, title in calendar.items() if key not in taken}
    named = [key for key, title in titles.items() if title == name_words(event.name) and title not in unplaced]
    if len(named) == 1:
        return named[0]
    # The day's only event serves whatever its title, unless results that were sent earlier may be in it or elsewhere.
    if len(calendar) != 1 or unplaced or event.calendar_id is not None:
        return ""
    return next((key for key, title in titles.items() if all(title != name_words(each.name) for each in others)), "")
