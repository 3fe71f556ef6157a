"""Every document that a copy may hold, by name, and its shape. Each is a msgpack value."""

import json
import re
from collections.abc import Mapping
from datetime import date
from typing import Any, Generic, Literal, TypeVar

from typing_extensions import TypedDict

from topboard.errors import InputError, RefusalError
from topboard.model.shapes import check_json
from topboard.review.shapes import Review
from topboard.views.club.events import ClubEvent
from topboard.views.club.front import LadderLeaders
from topboard.views.club.ladders import LadderDetail, LadderPage, SeriesEvents, SeriesList
from topboard.views.club.master_points import PointsTable
from topboard.views.club.players import FoundPlayer, PlayerPage, PlayerResult
from topboard.views.comparisons import Comparisons
from topboard.views.cross_table import CrossTable
from topboard.views.entrant import EntrantSummary
from topboard.views.explanations import Explanation
from topboard.views.handicaps import EventHandicaps
from topboard.views.knockout import KnockoutStages
from topboard.views.matches import MatchCard, MatchesPage
from topboard.views.pages import COPY, PAGES
from topboard.views.policy import VIEWER, may_watch
from topboard.views.ranking import WholeRanking
from topboard.views.scorecards import Scorecard
from topboard.views.travellers import BoardView
from topboard.wire.codec import decode

T = TypeVar("T")

ANSWER = "answer/"  # begins the name of every document that is not a page
_MAX_DOCUMENT_BYTES = 8_000_000
_MAX_EVENT_PAGE_BYTES = 32_000  # a list of tournaments holds this page of every one


class Answered(TypedDict, Generic[T]):
    answer: T


class Refused(TypedDict):
    code: Literal["hidden", "forbidden", "not_found", "malformed"]
    reason: str


class CopiedFile(TypedDict):
    name: str
    text: str


class CopiedEvent(TypedDict):
    """The public server works out the front page itself, since a day goes by without the laptop."""

    row: ClubEvent
    day: date
    days: list[date]
    made: float
    last_result: float


class CopiedLeaders(TypedDict):
    first_day: date | None
    ladder: LadderLeaders


class CopiedClub(TypedDict):
    name: str
    months: list[str]  # that have events
    final_events: int
    ladders: list[CopiedLeaders]
    has_players: bool
    has_master_points: bool


class CopiedPlayers(TypedDict):
    players: list[FoundPlayer]
    merged: dict[str, str]  # the id that each old one leads to


def _answers(shapes: Mapping[str, Any]) -> dict[str, Any]:
    return {ANSWER + name: Answered[shape] | Refused for name, shape in shapes.items()}  # type: ignore[valid-type]


_PUBLIC_PAGES = {name: shape for name, shape in PAGES.items() if may_watch(VIEWER, name) and name != COPY}
_OF_AN_EVENT = {
    "standings/{round}/{list}": WholeRanking,  # the round may be `now`, and the list `all`
    "directory": dict[str, str],
    "entrant/{entrant}": EntrantSummary,
    "scorecard/{entrant}": Scorecard,
    "comparisons/{entrant}": Comparisons,
    "explanation/{entrant}": Explanation,
    "review/{entrant}": Review,
    "board/{session}/{board}": BoardView,
    "matches/{round}": MatchesPage,
    "match/{match}": MatchCard,
    "cross-table": CrossTable,
    "bracket": KnockoutStages,
    "handicaps": EventHandicaps,
    "file/{format}/{language}": CopiedFile,
}
_OF_A_CLUB = {
    "club": CopiedClub,
    "events/{month}": list[CopiedEvent],
    "series": SeriesList,
    "ladder/{series}": LadderPage,  # with all of its lines
    "series-events/{series}": SeriesEvents,
    "line/{series}/{line}": LadderDetail,
    "players": CopiedPlayers,
    "player/{person}": PlayerPage,
    "results/{person}/{part}": list[PlayerResult],  # oldest first, so that a new result changes only the last part
    "points": PointsTable,
    "points/{season}/{kind}": PointsTable,  # with all of its lines
}


def check_size(name: str, body: bytes) -> None:
    if len(body) > (most := _MAX_EVENT_PAGE_BYTES if name == "event" else _MAX_DOCUMENT_BYTES):
        raise RefusalError("too_large", f"{name} holds more than {most:,} bytes.")


class Shapes:
    def __init__(self, shapes: Mapping[str, Any]) -> None:
        self._shapes = list(shapes.values())
        self._names = re.compile("|".join(f"({re.sub(r'{[a-z]+}', '.+', name)})" for name in shapes), re.DOTALL)

    def __contains__(self, name: str) -> bool:
        return bool(self._names.fullmatch(name))

    def check(self, name: str, body: bytes) -> None:
        """It comes from a stranger, and is passed on to viewers as it is."""
        check_size(name, body)
        found = self._names.fullmatch(name)
        if found is None or found.lastindex is None:
            raise InputError(f"A copy holds no document called {name[:80]!r}.")
        try:
            check_json(self._shapes[found.lastindex - 1], json.dumps(decode(body, "msgpack"), allow_nan=False))
        except (ValueError, TypeError) as error:
            raise InputError(f"{name} is not as this Topboard expects it: {error}") from None


PUBLIC_PAGES = Shapes(_PUBLIC_PAGES)
EVENT_SHAPES = Shapes(_PUBLIC_PAGES | _answers(_OF_AN_EVENT))
CLUB_SHAPES = Shapes(_answers(_OF_A_CLUB))
