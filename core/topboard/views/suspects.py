"""Results that look wrongly entered. Only the director is told, or a player could probe for a card."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from typing_extensions import TypedDict

from topboard.bridge.board import Seat, direction_of, left_of, vulnerability
from topboard.bridge.contract import possible_scores
from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.views.indexes import Indexes
from topboard.views.indexes.journal import JournalCursor
from topboard.views.policy import Audience
from topboard.views.results import SlotView, slot_view

SHOWN = 50
_AGAINST_ONE = 3  # tables that must declare a strain the other way before a lone result is suspect
_AGAINST_EACH = 10  # the same for each of several, since both sides may fairly play in one strain

_Strain = tuple[int, int, str, str]  # session, board, fouled group, strain


class SuspectOutcome(TypedDict):
    contract: str | None
    declarer: Seat | None
    tricks: int | None
    lead: str | None
    score: int | None


class Suspect(SlotView):
    version: str
    ns: Sequence[str]
    ew: Sequence[str]
    outcome: SuspectOutcome
    reasons: list[str]  # of lead, direction and score


class SuspectsPage(TypedDict):
    suspects: list[Suspect]
    more: bool


class SuspectFinder:
    """Follows the results, so that one more costs the same in any field. New deals need a new finder."""

    def __init__(self, indexes: Indexes) -> None:
        self._indexes, self._state = indexes, indexes.state
        self._journal = JournalCursor(indexes.state)
        self._noted: dict[Slot, Result] = {}
        self._declared: dict[_Strain, dict[str, set[Slot]]] = defaultdict(lambda: {"NS": set(), "EW": set()})
        self._dirty: set[_Strain] = set()
        self._outnumbered: dict[_Strain, str] = {}
        self._wrong_leads: set[Slot] = set()
        self._odd_scores: set[Slot] = set()  # that no contract gives

    def page(self) -> SuspectsPage:
        """Wrong leads and scores come first, since they are certain."""
        for slot in self._journal.fresh():
            self._note(slot)
        while self._dirty:
            self._weigh(self._dirty.pop())
        lone = {slot for strain, side in self._outnumbered.items() for slot in self._declared[strain][side]}
        director, cleared = Audience.director(self._indexes), self._state.irregularities.cleared_suspects
        certain = self._wrong_leads | self._odd_scores
        results = (self._state.results[slot] for slot in (*sorted(certain), *sorted(lone - certain)))
        found = (r for r in results if r.version not in cleared and director.sees_board_of(r))
        rows = [self._row(result) for result in islice(found, SHOWN + 1)]
        return {"suspects": rows[:SHOWN], "more": len(rows) > SHOWN}

    def _note(self, slot: Slot) -> None:
        if old := self._noted.pop(slot, None):
            self._declared[_strain(old)][_direction(old)].remove(slot)
            self._wrong_leads.discard(slot)
            self._dirty.add(_strain(old))
        result = self._state.results[slot]
        outcome = result.outcome
        self._odd_scores.discard(slot)
        if outcome.status != "played" or outcome.ns_award or outcome.ew_award:
            return
        if outcome.score not in possible_scores(outcome.vulnerable or vulnerability(result.board)):
            self._odd_scores.add(slot)
        # A redealt board has no stored deal, and too few tables, to be checked against.
        if not outcome.contract or not outcome.declarer or self._state.redealt_for(slot):
            return
        self._noted[slot] = result
        strain = _strain(result)
        self._declared[strain][_direction(result)].add(slot)
        self._dirty.add(strain)
        if outcome.lead and not outcome.group and (deal := self._state.deals.get(result.session, result.board)):
            leader = left_of(outcome.declarer)
            if deal.holder(outcome.lead) != leader:
                self._wrong_leads.add(slot)

    def _weigh(self, strain: _Strain) -> None:
        (few, direction), (many, _) = sorted((len(slots), side) for side, slots in self._declared[strain].items())
        if few and many >= (_AGAINST_ONE if few == 1 else _AGAINST_EACH * few):
            self._outnumbered[strain] = direction
        else:
            self._outnumbered.pop(strain, None)

    def _row(self, result: Result) -> Suspect:
        got = result.outcome
        reasons = {
            "lead": result.slot in self._wrong_leads,
            "direction": self._outnumbered.get(_strain(result)) == _direction(result),
            "score": result.slot in self._odd_scores,
        }
        return {
            **slot_view(result.slot),
            "version": result.version,
            "ns": result.ns,
            "ew": result.ew,
            "outcome": {
                "contract": got.contract,
                "declarer": got.declarer,
                "tricks": got.tricks,
                "lead": got.lead,
                "score": got.score,
            },
            "reasons": [reason for reason, holds in reasons.items() if holds],
        }


def _strain(result: Result) -> _Strain:
    return result.session, result.board, result.outcome.group, (result.outcome.contract or "")[1:2]


def _direction(result: Result) -> str:
    return direction_of(result.outcome.declarer or "N")
