"""Irregularities. They follow the journal of results, so that listing them never takes a search of the event."""

from dataclasses import dataclass, field

from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.state import Tournament

_UNFINISHED = ("skipped", "pending", "late_play")


@dataclass(slots=True)
class Basis:
    """What a round was drawn on, and what has changed in it since."""

    through_round: int
    adjustments: frozenset[str]
    match_changes: int
    corrected: dict[Slot, Result] = field(default_factory=dict)  # with the version that the draw saw


@dataclass(slots=True)
class Watch:
    unfinished: dict[Slot, Result] = field(default_factory=dict)
    left_out: set[Slot] = field(default_factory=set)  # were missing when their table began a later round
    departures: set[tuple[int, str]] = field(default_factory=set)  # rounds and tables reseated as really played
    bases: dict[int, Basis] = field(default_factory=dict)  # by the round drawn
    dismissed: set[str] = field(default_factory=set)
    _read: int = 0  # of the journal
    _rounds: dict[int, dict[Slot, Result]] = field(default_factory=dict)
    _replaced: dict[Slot, int] = field(default_factory=dict)  # how many of its versions have been superseded
    _astray: set[Slot] = field(default_factory=set)
    _checked: dict[int, tuple[Sitting, ...]] = field(default_factory=dict)  # the seating that `_astray` holds for

    @staticmethod
    def of(state: Tournament) -> "Watch":
        """Brought up to date."""
        watch = state.part(Watch)
        for slot in state.journal[watch._read :]:
            watch._note(state, slot)
        watch._read = len(state.journal)
        return watch

    def results(self, round_number: int) -> list[Result]:
        """The results that stand in one round."""
        latest = self._rounds.get(round_number, {})
        return [latest[slot] for slot in sorted(latest) if latest[slot].outcome.status != "deleted"]

    def begun(self, state: Tournament, round_number: int) -> bool:
        entered = (result.outcome.status != "deleted" for result in self._rounds.get(round_number, {}).values())
        return any(entered) or any(slot.round == round_number for slot in state.seating.excused)

    def astray(self, state: Tournament) -> list[Result]:
        """Results with other sides, or on another board, than the seating has."""
        for number, latest in self._rounds.items():
            seated = state.seating.rounds.get(number)
            sittings = seated.sittings if seated else ()
            if self._checked.get(number) is not sittings:
                self._checked[number] = sittings
                for slot, result in latest.items():
                    self._check(state, slot, result)
        return [state.results[slot] for slot in sorted(self._astray)]

    def _note(self, state: Tournament, slot: Slot) -> None:
        latest = self._rounds.setdefault(slot.round, {})
        # Version by version, so that what is noted does not depend on how often the journal is read.
        old, earlier = latest.get(slot), state.replaced.get(slot, ())
        if old is not None:
            self._replaced[slot] = self._replaced.get(slot, 0) + 1
        place = self._replaced.get(slot, 0)
        new = earlier[place] if place < len(earlier) else state.results[slot]
        latest[slot] = new
        self._check(state, slot, new)
        self.unfinished.pop(slot, None)
        if new.outcome.status in _UNFINISHED:
            self.unfinished[slot] = new
        for basis in self.bases.values() if old else ():
            if old and slot.round <= basis.through_round:
                seen = basis.corrected.pop(slot, old)
                if _scored(seen) != _scored(new):
                    basis.corrected[slot] = seen

    def _check(self, state: Tournament, slot: Slot, result: Result) -> None:
        sitting = state.seating.sitting_for(slot)
        fits = sitting is not None and sitting.ns == result.ns and sitting.ew == result.ew
        if fits or result.outcome.status in ("deleted", "not_played"):
            self._astray.discard(slot)
        else:
            self._astray.add(slot)


def _scored(result: Result) -> object:
    got = result.outcome
    return (result.ns, result.ew, got.score, got.ns_award, got.ew_award, got.group) if got.status == "played" else None
