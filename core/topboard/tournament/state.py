"""Everything that a tournament's facts add up to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, cast

from topboard.errors import RefusalError
from topboard.model.rules import Form, Rules
from topboard.tournament.scorers import scorer_for
from topboard.tournament.seating import Seating

if TYPE_CHECKING:
    from topboard.draws.plan import MonradPlan
    from topboard.model.adjustment import Adjustment
    from topboard.model.entrant import Entrant
    from topboard.model.result import Result
    from topboard.model.sitting import Slot
    from topboard.scoring.scorer import Scorer
    from topboard.scoring.standings import Standings
    from topboard.tournament.protocol import Command, Stamp, Verdict

Part = TypeVar("Part")


@dataclass(slots=True)
class Tournament:
    """Facts change it in place, since a copy for each result would cost by the size of the event."""

    created: bool = False
    name: str = ""
    date: str = ""
    club: str = ""
    form: Form = "pairs"
    rules: Rules = field(default_factory=Rules)
    final: bool = False
    plan: MonradPlan | None = None
    entrants: dict[str, Entrant] = field(default_factory=dict)
    seating: Seating = field(default_factory=Seating)
    results: dict[Slot, Result] = field(default_factory=dict)  # the latest version, deletions included
    replaced: dict[Slot, list[Result]] = field(default_factory=dict)  # earlier versions, oldest first
    adjustments: dict[str, Adjustment] = field(default_factory=dict)
    advice: dict[str, str] = field(default_factory=dict)
    generations: dict[str, int] = field(default_factory=dict)  # of each table's code, where raised
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    held: dict[str, tuple[Command, Stamp]] = field(default_factory=dict)
    given_up: set[str] = field(default_factory=set)  # held commands that are to wait no longer
    _parts: dict[type, Any] = field(default_factory=dict)
    _scorer: Scorer | None = None

    def part(self, kind: type[Part]) -> Part:
        """A topic's own piece of the state, made empty on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return cast("Part", self._parts[kind])

    def entrant(self, entrant_id: str) -> Entrant:
        if entrant_id not in self.entrants:
            raise RefusalError("unknown_entrant", f"There is no entrant {entrant_id}.", entrant=entrant_id)
        return self.entrants[entrant_id]

    def record(self, result: Result) -> None:
        slot = result.slot
        old = self.results.get(slot)
        self.results[slot] = result
        if old is not None:
            self.replaced.setdefault(slot, []).append(old)
        if self._scorer is not None:
            self._scorer.replace(old, result)
        if seated := self.seating.rounds.get(slot.round):
            if result.outcome.status != "deleted":
                seated.missing.discard(slot)
            elif seated.sitting_for(slot.table, slot.board):
                seated.missing.add(slot)

    def entered(self, round_number: int | None = None) -> list[Result]:
        """The results that stand, of one round or of all."""
        return [
            result
            for result in self.results.values()
            if result.outcome.status != "deleted" and round_number in (None, result.round)
        ]

    @property
    def scorer(self) -> Scorer:
        """Made when first asked for, so that reading a long log scores nothing on the way."""
        if self._scorer is None:
            self._scorer = scorer_for(self, self.results.values())
        return self._scorer

    def standings(self, through_round: int | None = None) -> Standings:
        return self.scorer.standings(through_round)

    def reseated(self) -> None:
        if self._scorer is not None:
            self._scorer.seat(list(self.seating.sittings()))

    def recount(self) -> None:
        """Score from nothing next time: the rules or the field have changed."""
        self._scorer = None
