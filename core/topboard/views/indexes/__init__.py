"""What is worked out from a tournament's state and kept beside it, so that a page or an answer costs little.

Each index catches up when it is asked for. A new `Indexes` gives the same answers as one that has followed all along.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from cachetools import LRUCache

from topboard.model.reveal import RankingRule
from topboard.movements.checker import Fault
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.seating.findings import CheckedRounds, findings
from topboard.tournament.state import Tournament
from topboard.views.indexes.entered import Entered
from topboard.views.indexes.entrant_results import EntrantResults
from topboard.views.indexes.feed import LIVE, Feed, RestrictedFeed
from topboard.views.indexes.lists import Lists
from topboard.views.indexes.members import members_twice
from topboard.views.indexes.progress import Progress
from topboard.views.indexes.whereabouts import Whereabouts

T = TypeVar("T")

_AUDIENCES = 4  # so at most this many reveal rules are in use at once


class Indexes:
    def __init__(self, state: Tournament) -> None:
        self.state = state
        self.whereabouts = Whereabouts(state)
        self.entrant_results = EntrantResults(state)
        self._progress = Progress(state)
        self._feeds: LRUCache[RankingRule, Feed] = LRUCache(_AUDIENCES)
        self._checked = CheckedRounds()
        self._by_epoch = _Memo()
        self._by_revision = _Memo()
        self._by_naming = _Memo()
        self._by_seating = _Memo()
        self._by_inputs: LRUCache[Hashable, _Memo] = LRUCache(_AUDIENCES)

    @property
    def revision(self) -> int:
        """Rises with every fact."""
        return self.state.applied.total()

    @property
    def progress(self) -> Progress:
        self._progress.follow()
        return self._progress

    @property
    def findings(self) -> list[Fault]:
        """The checker runs again only when the seating, the field or the irregular results change."""
        state = self.state
        misfits = [(result.slot, result.version) for result in state.misfits()]
        version = state.epoch, state.draft, state.plan, state.applied[AbsencesSet], misfits
        return self._by_seating.get(version, "", lambda: findings(state, self._checked))

    @property
    def lists(self) -> Lists:
        return self.per_epoch("lists", lambda: Lists(self.state))

    @property
    def members_twice(self) -> dict[str, list[str]]:
        return self._by_naming.get((self.state.epoch, len(self.state.renamed)), "", lambda: members_twice(self.state))

    @property
    def entered(self) -> Entered:
        version = self.state.epoch, len(self.state.renamed)
        return self._by_naming.get(version, "entered", lambda: Entered(self.state))

    def feed(self, rule: RankingRule) -> Feed:
        """Audiences under the same rule share one."""
        feed = self._feeds.get(rule)
        if feed is None or (isinstance(feed, RestrictedFeed) and feed.outdated):
            feed = self._feeds[rule] = (Feed if rule == LIVE else RestrictedFeed)(self.state, rule, self._progress)
        feed.follow()
        return feed

    def per_epoch(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work that is done again only when the field, the rules or the seating have changed."""
        return self._by_epoch.get(self.state.epoch, key, work)

    def per_revision(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work that many viewers ask for, and that is done again after any fact."""
        return self._by_revision.get(self.revision, key, work)

    def while_same(self, key: Hashable, inputs: object, work: Callable[[], T]) -> T:
        """Large work, which is done again only when its inputs differ. Few keys are kept."""
        return self._by_inputs.setdefault(key, _Memo()).get(inputs, "", work)


class _Memo:
    def __init__(self) -> None:
        self._version: object = None
        self._values: dict[Hashable, object] = {}

    def get(self, version: object, key: Hashable, work: Callable[[], T]) -> T:
        if version != self._version:
            self._version, self._values = version, {}
        if key not in self._values:
            self._values[key] = work()
        return cast("T", self._values[key])
