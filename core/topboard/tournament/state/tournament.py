"""The state, field by field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from topboard.draws.knockout import KnockoutPlan
from topboard.draws.plan import MonradPlan
from topboard.errors import RefusalError
from topboard.log.protocol import Note
from topboard.log.state import LogState
from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant
from topboard.model.match import MatchBook
from topboard.model.member import Member
from topboard.model.prize import Prizes
from topboard.model.publication import Publication
from topboard.model.qualifier import Qualifier
from topboard.model.result import Result
from topboard.model.reveal import Reveal
from topboard.model.rules import Form, Rules
from topboard.model.screens import Clock, Programme
from topboard.model.sitting import Slot
from topboard.scoring.choice import new_scorer
from topboard.scoring.scorer import Scorer, Sheet
from topboard.scoring.standings import Place, Standings
from topboard.scoring.teams.fixtures import Fixture, fixtures_of, match_label
from topboard.tournament.state.attendance import Attendance
from topboard.tournament.state.changes import Change
from topboard.tournament.state.deals import Deals
from topboard.tournament.state.drawing import Draft, DrawBasis, Movements
from topboard.tournament.state.handicaps import Handicaps
from topboard.tournament.state.irregularities import Irregularities
from topboard.tournament.state.room import Announcement, Calls, Tables
from topboard.tournament.state.seating import Round, Seating
from topboard.tournament.state.units import Bridgemates


@dataclass(slots=True)
class ScoreCache:
    """Worked out from the state when first needed, so that reading a long log scores nothing on the way.

    Draws need it as well as pages. Emptying it changes no answer.
    """

    scorer: Scorer | None = None
    fixtures: dict[str, Fixture] | None = None


@dataclass(slots=True)
class Tournament(LogState):
    """Only facts change it, and they do so in place, since a copy for each result would cost by the event's size."""

    # The event
    created: bool = False
    name: str = ""
    created_at: float = field(default=0.0, compare=False)
    date: str = ""
    session_dates: dict[int, str] = field(default_factory=dict)  # of those that are not played on `date`
    club: str = ""
    form: Form = "pairs"
    rules: Rules = field(default_factory=Rules)
    final: bool = False
    final_places: tuple[Place, ...] | None = None  # None also if it was made final in format 1, which stored none
    reveal: Reveal = field(default_factory=Reveal)
    publication: Publication = field(default_factory=Publication)
    prizes: tuple[Prizes, ...] = ()
    prize_lot: str = ""  # fixes the drawing of lots
    advice: dict[str, Note] = field(default_factory=dict)  # the latest of each code, for each round
    epoch: int = 0  # raised whenever the seating, the rules or the field change

    # The field
    entrants: dict[str, Entrant] = field(default_factory=dict)
    renamed: list[str] = field(default_factory=list)  # the entrant of each change to players alone, in order
    qualifier: Qualifier | None = None  # if this is a final
    finals: tuple[str, ...] = ()  # the tournaments that this one is the qualifier of
    attendance: Attendance = field(default_factory=Attendance)
    members: dict[str, Member] = field(default_factory=dict)  # by `member_key`
    handicaps: Handicaps = field(default_factory=Handicaps)
    links: dict[str, list[tuple[int, str]]] = field(default_factory=dict)  # the rounds and tables that showed each one

    # The seating, and where it comes from
    seating: Seating = field(default_factory=Seating)
    movements: Movements = field(default_factory=Movements)
    plan: MonradPlan | None = None
    knockout: KnockoutPlan | None = None
    draft: Draft = field(default_factory=Draft)
    draw_bases: dict[int, DrawBasis] = field(default_factory=dict)  # by the round drawn
    adopted_draws: dict[int, str] = field(default_factory=dict)  # rounds whose seating is known only from results

    # Results, matches and deals
    results: dict[Slot, Result] = field(default_factory=dict)  # the latest version, deletions included
    by_round: dict[int, dict[Slot, Result]] = field(default_factory=dict)  # the same results
    replaced: dict[Slot, list[Result]] = field(default_factory=dict)  # earlier versions, oldest first
    journal: list[Slot] = field(default_factory=list)  # the slot of every version recorded, in order
    adjustments: dict[str, Adjustment] = field(default_factory=dict)
    irregularities: Irregularities = field(default_factory=Irregularities)
    match_book: MatchBook = field(default_factory=MatchBook)
    deals: Deals = field(default_factory=Deals)
    changes: dict[str, Change] = field(default_factory=dict)  # by command, oldest first
    authors: dict[str, str] = field(default_factory=dict)  # of the commands that the club's staff have sent

    # The room
    tables: Tables = field(default_factory=Tables)
    calls: Calls = field(default_factory=Calls)
    bridgemates: Bridgemates = field(default_factory=Bridgemates)
    clock: Clock = field(default_factory=Clock)  # as last set; `clock_of` gives it as it runs
    announcements: dict[str, Announcement] = field(default_factory=dict)  # oldest first
    projectors: dict[str, Programme] = field(default_factory=dict)
    ceremony: int | None = None  # how many prizes it has passed, counted from the last

    cache: ScoreCache = field(default_factory=ScoreCache, compare=False, repr=False)

    def entrant(self, entrant_id: str) -> Entrant:
        if entrant_id not in self.entrants:
            raise RefusalError("unknown_entrant", f"There is no entrant {entrant_id}.", entrant=entrant_id)
        return self.entrants[entrant_id]

    def entered(self, round_number: int | None = None) -> list[Result]:
        """The results that stand, of one round or of all."""
        results = self.results if round_number is None else self.by_round.get(round_number, {})
        return [result for result in results.values() if result.outcome.status != "deleted"]

    def versions(self, slot: Slot) -> list[Result]:
        """Of a result, oldest first."""
        return [*self.replaced.get(slot, ()), self.results[slot]]

    def entered_in_order(self, round_number: int) -> list[Result]:
        return sorted(self.entered(round_number), key=lambda result: result.slot)

    def misfits(self) -> list[Result]:
        """Results with other sides, or on another board, than the seating has."""
        return [self.results[slot] for slot in sorted(self.irregularities.misfits)]

    def play_started(self, round_number: int) -> bool:
        """Whether the round has a result, or a match total or a default in place of some."""
        entered = (result.outcome.status != "deleted" for result in self.by_round.get(round_number, {}).values())
        return any(entered) or any(slot.round == round_number for slot in self.seating.excused)

    @property
    def play_has_begun(self) -> bool:
        """A deleted result counts, since undoing the deletion needs its seating."""
        return bool(self.results or self.held or self.match_book.changes)

    @property
    def round_in_play(self) -> int:
        """The round that screens show. A board left out, or deleted to be entered again, does not hold it back."""
        rounds = self.seating.rounds
        for number, seated in rounds.items():
            if seated.missing and not (number + 1 in rounds and rounds[number + 1].mostly_in):
                was_over = all(slot in self.results for slot in seated.missing)
                if not was_over or len(seated.missing) == seated.due:
                    return number
        return self.seating.last_round

    @property
    def matches_are_secret(self) -> bool:
        return self.form == "teams" and not self.reveal.running_scores and not self.final

    @property
    def pending_draft(self) -> Draft | None:
        sittings = self.draft.sittings
        return self.draft if sittings and sittings[0].round == self.seating.last_round + 1 else None

    @property
    def fixtures(self) -> dict[str, Fixture]:
        """The matches of teams, or of pairs who are ranked on victory points, by label."""
        if self.cache.fixtures is None:
            pairs = self.rules.matches.pairs_by_vp
            has_matches = pairs or self.form == "teams"
            self.cache.fixtures = fixtures_of(self.seating.sittings(), pairs=pairs) if has_matches else {}
        return self.cache.fixtures

    def fixture_at(self, slot: Slot) -> Fixture | None:
        """The teams match that a board belongs to."""
        sitting = self.seating.sitting_for(slot) if self.form == "teams" else None
        return self.fixtures[match_label(sitting)] if sitting else None

    def redealt_for(self, slot: Slot) -> str:
        """The label of the match that this board was dealt for, if no other match plays the same cards."""
        sitting = self.seating.sitting_for(slot) if self.form == "teams" else None
        return match_label(sitting) if sitting and sitting.redealt else ""

    def date_of(self, session: int) -> str:
        return self.session_dates.get(session, self.date)

    @property
    def scorer(self) -> Scorer:
        if self.cache.scorer is None:
            self.cache.scorer = self.scorer_for(self.results)
        return self.cache.scorer

    def scorer_for(self, results: Mapping[Slot, Result]) -> Scorer:
        """A new scorer that counts these results, which may be only some of the tournament's."""
        sheet = Sheet(self.rules, list(self.entrants.values()), self.adjustments)
        scorer = new_scorer(self.form, sheet, self.match_book)
        scorer.seat(list(self.seating.sittings()))
        scorer.enter(results)
        return scorer

    def standings(self, through_round: int | None = None) -> Standings:
        return self.scorer.standings(through_round)

    # Facts make the changes below through these methods, which keep all that follows from them up to date.

    def record(self, result: Result) -> None:
        slot = result.slot
        old, seated = self.results.get(slot), self.seating.rounds.get(slot.round)
        sitting = seated.sitting_for(slot.table, slot.board) if seated else None
        self.results[slot] = self.by_round.setdefault(slot.round, {})[slot] = result
        self.journal.append(slot)
        if result.outcome.status == "deleted":
            self.tables.note_deletion(slot)
        self.irregularities.note_status(slot, result)
        self.irregularities.note_fit(slot, result, sitting)
        if old is not None:
            self.replaced.setdefault(slot, []).append(old)
            for basis in self.draw_bases.values():
                basis.note_correction(old, result)
        if self.cache.scorer is not None:
            self.cache.scorer.replace(old, result)
        if seated and sitting:
            if old is None:
                seated.note_entry(slot.table, result.at)
            if result.outcome.status != "deleted":
                seated.missing.discard(slot)
            elif slot not in self.seating.excused:
                seated.missing.add(slot)

    def seat(self, seated: Round) -> None:
        self.seating.put(seated, (result.slot for result in self.entered(seated.number)))
        for slot, result in self.by_round.get(seated.number, {}).items():
            sitting = seated.sitting_for(slot.table, slot.board)
            self.irregularities.note_fit(slot, result, sitting)
            if sitting:
                seated.note_entry(slot.table, (self.replaced.get(slot) or [result])[0].at)
        self._reseated()

    def unseat(self, rounds: Iterable[int]) -> None:
        for number in rounds:
            self.seating.rounds.pop(number, None)
            for slot, result in self.by_round.get(number, {}).items():
                self.irregularities.note_fit(slot, result, None)
        self._recount()

    def set_form(self, form: Form) -> None:
        self.form = form
        self._recount()

    def set_rules(self, rules: Rules) -> None:
        self.rules = rules
        self._recount()

    def change_field(self, *, put: Iterable[Entrant] = (), remove: Iterable[str] = ()) -> None:
        self.entrants.update((entrant.id, entrant) for entrant in put)
        for who in remove:
            self.entrants.pop(who, None)
            self.attendance.absences.pop(who, None)
            self.attendance.fixed.pop(who, None)
        self._recount()

    def rename(self, entrant: Entrant) -> None:
        """Only its players differ, so no score changes."""
        self.entrants[entrant.id] = entrant
        self.renamed.append(entrant.id)

    def forget_advice(self, round_number: int) -> None:
        self.advice = {key: each for key, each in self.advice.items() if each.details.get("round") != round_number}

    def match_changed(self, label: str) -> None:
        """A total or a ruling was entered, which may stand for boards that were due."""
        self.match_book.changes.append(label)
        if fixture := self.fixtures.get(label):
            excused = set(fixture.excused(self.match_book))
            for slot in fixture.deals:
                self._excuse(slot, excused=slot in excused)

    def matches_changed_since(self, position: int) -> list[Fixture]:
        """One for each total or ruling after so many of the match book's changes, if its match is still seated."""
        return [fixture for label in self.match_book.changes[position:] if (fixture := self.fixtures.get(label))]

    def _excuse(self, slot: Slot, *, excused: bool) -> None:
        (self.seating.excused.add if excused else self.seating.excused.discard)(slot)
        if self.seating.sitting_for(slot):
            result, missing = self.results.get(slot), self.seating.rounds[slot.round].missing
            (missing.discard if excused or (result and result.outcome.status != "deleted") else missing.add)(slot)

    def _reseated(self) -> None:
        self.epoch += 1
        self.cache.fixtures = None
        if self.match_book.changes:
            excused = {slot for fixture in self.fixtures.values() for slot in fixture.excused(self.match_book)}
            for slot in excused | self.seating.excused:
                self._excuse(slot, excused=slot in excused)
        if self.cache.scorer is not None:
            self.cache.scorer.seat(list(self.seating.sittings()))

    def _recount(self) -> None:
        """Score from nothing next time."""
        self.cache.scorer = None
        self._reseated()
