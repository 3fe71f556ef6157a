"""Building the pages that viewers watch. What a builder remembers of its last pages belongs to the worker."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from topboard.views.indexes import Indexes
from topboard_workers.pages.ceremony import CeremonyPages
from topboard_workers.pages.director import SuspectPages, attention_pages, director_pages, server_pages
from topboard_workers.pages.public import NamesPage, PlayedPages, event_pages, room_pages
from topboard_workers.pages.ranking import RankingPages
from topboard_workers.pages.tables import TablePages

# A builder gives whole pages by name, in the shapes that `topboard.views.pages` lists. It is told the tables whose
# results have changed, and may leave out pages that are as before. Told None, it must give all of its pages.
Builder = Callable[[Collection[str] | None], Mapping[str, object]]


def builders(indexes: Indexes) -> list[Builder]:
    """There are several, so that a fault in one leaves the others' pages up to date."""
    without_memory = (event_pages, room_pages, server_pages, director_pages, attention_pages)
    return [
        *(partial(build, indexes) for build in without_memory),
        RankingPages(indexes).build,
        TablePages(indexes).build,
        NamesPage(indexes).build,
        PlayedPages(indexes).build,
        SuspectPages(indexes).build,
        CeremonyPages(indexes).build,
    ]
