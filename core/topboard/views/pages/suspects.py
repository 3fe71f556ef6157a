"""Results that look wrongly entered. Only the director is told, or a player could probe for a card."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from typing import Any

from topboard.bridge.board import SEATS, direction_of
from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.views.reveal import director_may_see

SHOWN = 50
_AGAINST_ONE = 3  # tables that must declare a strain the other way before a lone result is suspect
_AGAINST_EACH = 10  # the same for each of several, since both sides may fairly play in one strain

_Strain = tuple[int, int, str, str]  # session, board, fouled group, strain


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    watch = state.part(_Watch)
    if tables is None:
        watch.clear()
        slots: Collection[Slot] = state.results
    else:
        rounds = state.seating.rounds.values()
        slots = [slot for table in tables for r in rounds for s in r.tables.get(table, ()) for slot in s.slots]
    for slot in slots:
        watch.note(state, slot)
    cleared, may_see = state.irregularities.cleared_suspects, cache(partial(director_may_see, state))
    found = (r for r in watch.suspects() if r.version not in cleared and may_see(r.session, r.board))
    rows = [watch.row(result) for result in islice(found, SHOWN + 1)]
    return {"director/suspects": {"suspects": rows[:SHOWN], "more": len(rows) > SHOWN}}


@dataclass(slots=True)
class _Watch:
    """Follows the results, so that one more costs the same in any field."""

    noted: dict[Slot, Result] = field(default_factory=dict)
    declared: dict[_Strain, dict[str, dict[Slot, Result]]] = field(default_factory=dict)  # then by direction
    outnumbered: dict[_Strain, str] = field(default_factory=dict)
    wrong_leads: dict[Slot, Result] = field(default_factory=dict)

    def clear(self) -> None:
        for each in (self.noted, self.declared, self.outnumbered, self.wrong_leads):
            each.clear()

    def note(self, state: Tournament, slot: Slot) -> None:
        result = state.results.get(slot)
        if result is self.noted.get(slot):
            return
        if old := self.noted.pop(slot, None):
            del self.declared[_strain(old)][_direction(old)][slot]
            self.wrong_leads.pop(slot, None)
            self._weigh(_strain(old))
        if result is None or not (result.outcome.status == "played" and result.outcome.contract):
            return
        outcome = result.outcome
        if outcome.declarer is None or outcome.ns_award or outcome.ew_award:
            return
        self.noted[slot] = result
        strain = _strain(result)
        self.declared.setdefault(strain, {"NS": {}, "EW": {}})[_direction(result)][slot] = result
        self._weigh(strain)
        if outcome.lead and not outcome.group and (deal := state.deals.get(result.session, result.board)):
            leader = SEATS[(SEATS.index(outcome.declarer) + 1) % 4]  # Law 41A
            if deal.holder(outcome.lead) != leader:
                self.wrong_leads[slot] = result

    def suspects(self) -> Iterator[Result]:
        yield from self.wrong_leads.values()
        for strain, direction in self.outnumbered.items():
            yield from (r for slot, r in self.declared[strain][direction].items() if slot not in self.wrong_leads)

    def row(self, result: Result) -> dict[str, Any]:
        outcome = result.outcome
        reasons = {
            "lead": result.slot in self.wrong_leads,
            "direction": self.outnumbered.get(_strain(result)) == _direction(result),
        }
        return {
            **result.slot._asdict(),
            "version": result.version,
            "ns": result.ns,
            "ew": result.ew,
            "outcome": {name: getattr(outcome, name) for name in ("contract", "declarer", "tricks", "lead", "score")},
            "reasons": [reason for reason, holds in reasons.items() if holds],
        }

    def _weigh(self, strain: _Strain) -> None:
        (few, direction), (many, _) = sorted((len(results), side) for side, results in self.declared[strain].items())
        if few and many >= (_AGAINST_ONE if few == 1 else _AGAINST_EACH * few):
            self.outnumbered[strain] = direction
        else:
            self.outnumbered.pop(strain, None)


def _strain(result: Result) -> _Strain:
    return result.session, result.board, result.outcome.group, (result.outcome.contract or "")[1:2]


def _direction(result: Result) -> str:
    return direction_of(result.outcome.declarer or "N")
