"""Everything that a tournament's facts add up to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, cast

from topboard.errors import RefusalError
from topboard.model.match import MatchBook
from topboard.model.rules import Form, Rules
from topboard.scoring.teams.fixtures import Fixture, fixtures_of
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
    match_book: MatchBook = field(default_factory=MatchBook)
    journal: list[Slot] = field(default_factory=list)  # the slot of every version recorded, in order
    epoch: int = 0  # raised whenever the seating, the rules or the field change
    generations: dict[str, int] = field(default_factory=dict)  # of each table's code, where raised
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    held: dict[str, tuple[Command, Stamp]] = field(default_factory=dict)
    given_up: set[str] = field(default_factory=set)  # held commands that are to wait no longer
    _parts: dict[type, Any] = field(default_factory=dict)
    _scorer: Scorer | None = None
    _fixtures: dict[str, Fixture] | None = None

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
        self.journal.append(slot)
        if old is not None:
            self.replaced.setdefault(slot, []).append(old)
        if self._scorer is not None:
            self._scorer.replace(old, result)
        if seated := self.seating.rounds.get(slot.round):
            if result.outcome.status != "deleted":
                seated.missing.discard(slot)
            elif seated.sitting_for(slot.table, slot.board) and slot not in self.seating.excused:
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

    @property
    def fixtures(self) -> dict[str, Fixture]:
        """The matches of teams, or of pairs who are ranked on victory points, by label."""
        if self._fixtures is None:
            pairs = self.rules.matches.pairs_by_vp
            self._fixtures = fixtures_of(self.seating.sittings(), pairs=pairs) if pairs or self.form == "teams" else {}
        return self._fixtures

    def match_changed(self, label: str) -> None:
        """A total or a ruling was entered, which may stand for boards that were due."""
        self.match_book.changes.append(label)
        if fixture := self.fixtures.get(label):
            excused = set(fixture.excused(self.match_book))
            for slot in fixture.deals:
                self._excuse(slot, excused=slot in excused)

    def _excuse(self, slot: Slot, *, excused: bool) -> None:
        (self.seating.excused.add if excused else self.seating.excused.discard)(slot)
        if self.seating.sitting_for(slot):
            result, missing = self.results.get(slot), self.seating.rounds[slot.round].missing
            (missing.discard if excused or (result and result.outcome.status != "deleted") else missing.add)(slot)

    def play_started(self, round_number: int) -> bool:
        """Whether the round has a result, or a match total or a default in place of some."""
        return any(slot.round == round_number for slot in self.seating.excused) or bool(self.entered(round_number))

    def reseated(self) -> None:
        self.epoch += 1
        self._fixtures = None
        if self.match_book.changes:
            excused = {slot for fixture in self.fixtures.values() for slot in fixture.excused(self.match_book)}
            for slot in excused | self.seating.excused:
                self._excuse(slot, excused=slot in excused)
        if self._scorer is not None:
            self._scorer.seat(list(self.seating.sittings()))

    def recount(self) -> None:
        """Score from nothing next time: the rules, the field or the rounds have changed."""
        self._scorer = None
        self.reseated()
