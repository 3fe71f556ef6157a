"""Every page that a socket can watch, and its shape. A worker writes all but presence, places and a copy's own."""

from functools import reduce
from operator import or_
from typing import Any

from typing_extensions import TypedDict

from topboard.model.reveal import Reveal
from topboard.model.screens import Clock, Programme
from topboard.tournament.state.room import Announcement
from topboard.views.attention.page import AttentionPage
from topboard.views.bridgemates.status import BridgematesPage
from topboard.views.ceremony import CeremonyPage, CeremonyStepsPage
from topboard.views.event import BoardsPage, EventPage, RevisionPage, RoundsOverPage
from topboard.views.fingerprints import PublicFingerprint
from topboard.views.knockout import BracketPage
from topboard.views.matches import MatchesPage
from topboard.views.names import Names
from topboard.views.ranking import EarlierRanksPage, ListsPage, PlacePage, RankingPage
from topboard.views.room import CallsPage, GridPage, PresencePage
from topboard.views.seating import SeatingPage
from topboard.views.suspects import SuspectsPage
from topboard.views.table import TablePage

GENERATIONS = "director/generations"  # servers watch it, to cut off devices whose code was revoked
ROUNDS_OVER = "director/progress"  # a server takes a backup whenever it changes
PRESENCE = "director/presence"
PLACE = "place/"  # and an entrant
COPY = "copy"
ANSWERS = "answers"


class CopyPage(TypedDict):
    """How fresh a public server's copy is."""

    club: str  # its address on this server
    live: bool
    as_of: float | None  # when it was last known to be up to date; null while it is live, and before it ever was


# These may have an audience's prefix in front: see `policy.prefixes`.
RANKING_PAGES: dict[str, Any] = {
    "ranking/before": EarlierRanksPage,
    "ranking/{page}": RankingPage,
    "lists/{list}/{page}": RankingPage,
    "matches/{round}": MatchesPage,
    "bracket": BracketPage,
}
PAGES: dict[str, Any] = {
    "event": EventPage,
    "names": Names,
    "seating/{round}": SeatingPage,
    "lists": ListsPage,
    "boards": BoardsPage,
    "fingerprints": list[PublicFingerprint],
    "edition": list[int],  # changes when names, seats, deals or rules do
    "clock": Clock,
    "announcements": list[Announcement],
    "projectors": dict[str, Programme],
    "ceremony": CeremonyPage,
    "reveal": Reveal,
    COPY: CopyPage,  # this and the next are only in a copy
    ANSWERS: str,  # changes when any answer does
    "table/{table}": TablePage,
    PLACE + "{entrant}": PlacePage,
    "played/{entrant}": int,  # rises with each of the entrant's results and corrections; absent before the first
    "director/attention": AttentionPage,
    "director/bridgemates": BridgematesPage,
    "director/calls": CallsPage,
    "director/ceremony": CeremonyStepsPage,
    "director/draft": SeatingPage,
    "director/grid": GridPage,
    "director/revision": RevisionPage,
    "director/suspects": SuspectsPage,
    GENERATIONS: dict[str, int],
    ROUNDS_OVER: RoundsOverPage,
    PRESENCE: PresencePage,
    **RANKING_PAGES,
}


AnyPage: Any = reduce(or_, PAGES.values())
