"""A result from a unit. It counts as the table's, although the director's menu there can give averages too."""

from dataclasses import replace
from typing import ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Command, Fact, Stamp, Verdict
from topboard.model.record import Count, record
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.model.units import UnitResult, UnitSitting, UnitSlot
from topboard.tournament.bridgemates.nearest import on_units
from topboard.tournament.event.settings import check_not_final
from topboard.tournament.results.entry import ResultRecorded, ResultRefused, SubmitResult, check_not_directors
from topboard.tournament.results.seen import changed_after_seeing
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units


@record
class EnterFromUnit(Command):
    """For the Bridgemate link: take a result from the units of one `load`. It never replaces a director's version."""

    type: Literal["enter_from_unit"] = "enter_from_unit"
    load: Count
    result: UnitResult

    when_final: ClassVar[bool] = True  # so that it reaches the director's list

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        got, units = self.result, state.bridgemates.units
        if units is None or units.load.number != self.load:
            raise RefusalError("units_cleared", "The Bridgemates have been cleared since this was entered.")
        sitting = units.sitting_for(got.slot)
        current = state.results.get(sitting.slot(got.board)) if sitting else None
        if got.erased and (current is None or current.outcome.status == "deleted"):
            return [self._heard(current)]
        if got.round not in units.rounds and self.id not in state.given_up:  # the log may have lost its last draws
            raise NotYetKnownError("unknown_draw", f"Round {got.round} of the Bridgemates has not been seated.")
        if current and sitting and self._says_nothing_new(units, sitting, current):
            return [self._heard(current)]
        try:
            result = self._as_result(state, stamp, units, sitting, current)
        except RefusalError as error:
            # The command itself succeeds, so that the log notes what the units now hold.
            heard = replace(self._heard(current, holds_it=False), refused=True)
            return [heard, self._refused(state, stamp, error.code, str(error))]
        # A result that has waited may have been dropped from the units meanwhile, along with its round.
        heard = self._heard(result, holds_it=self.id not in state.held)
        return [ResultRecorded(result=result), *changed_after_seeing(state, current, result), heard]

    def if_refused(self, stamp: Stamp, verdict: Verdict) -> list[Fact]:
        return [self._heard(None)]

    def as_submitted(self, state: Tournament) -> SubmitResult:
        """As a tablet would have sent it."""
        got, units = self.result, state.bridgemates.units
        sitting = units.rounds.get(got.round, {}).get((got.letters, got.table)) if units else None
        if sitting is None:
            section = next((name for name, each in units.letters.items() if each == got.letters), "") if units else ""
            table = Sitting(round=1, table=got.table, ns=(), ew=(), boards=(), section=section).table_id
            return SubmitResult(id=self.id, round=got.round, table=table, board=got.board, outcome=got.outcome)
        sent = SubmitResult(
            id=self.id, round=sitting.event_round, table=sitting.table_id, board=got.board, outcome=got.outcome
        )
        if got.erased or not self._names_the_pairs_of(sitting):
            return sent
        return (
            replace(sent, ns=sitting.ew, ew=sitting.ns) if got.swapped else replace(sent, ns=sitting.ns, ew=sitting.ew)
        )

    def _says_nothing_new(self, units: Units, sitting: UnitSitting, current: Result) -> bool:
        """It is the echo of what was sent; or the units insist on what was refused, and would do so for ever."""
        slot = self.result.slot
        insists = slot in units.overruled and units.heard[slot] == self.result.digest and not _is_open(current)
        return insists or self.result.repeats(on_units(current, sitting))

    def _as_result(
        self, state: Tournament, stamp: Stamp, units: Units, sitting: UnitSitting | None, current: Result | None
    ) -> Result:
        check_not_final(state)
        got, sent = self.result, self.as_submitted(state)
        seated = state.seating.sitting_for(sent.slot)
        if sitting is None or seated is None:
            reason = f"Board {sent.board} is not played at table {sent.table} in round {sent.round}."
            raise RefusalError("board_not_in_round", reason)
        if got.erased and got.slot in units.cleared:
            raise RefusalError("erased_by_movement", "A Bridgemate erased it after a change of seating.")
        if (seated.ns, seated.ew) != (sitting.ns, sitting.ew) or not (got.erased or self._names_the_pairs_of(sitting)):
            reason = f"A Bridgemate has it for pairs {got.ns_number} and {got.ew_number}, who are not seated so now."
            raise RefusalError("other_pairs", reason)
        if current and not _is_open(current):
            check_not_directors(current)
            if units.versions.get(sent.slot) != current.version:
                raise RefusalError("two_devices", "A Bridgemate and another device have entered different results.")
        (recorded, *_) = replace(sent, replaces=current.version if current else None).decide(state, stamp)
        assert isinstance(recorded, ResultRecorded)
        return replace(recorded.result, by="table")

    def _names_the_pairs_of(self, sitting: UnitSitting) -> bool:
        return (self.result.ns_number, self.result.ew_number) == (sitting.ns_number, sitting.ew_number)

    def _heard(self, standing: Result | None, *, holds_it: bool = True) -> "UnitHeard":
        got = self.result
        version = standing.version if standing and holds_it else ""
        slot = standing.slot if standing else None
        return UnitHeard(load=self.load, place=got.slot, digest=got.digest, slot=slot, version=version)

    def _refused(self, state: Tournament, stamp: Stamp, code: str, reason: str) -> ResultRefused:
        sent = self.as_submitted(state)
        table = Stamp(role="table", at=stamp.at, table=sent.table)
        return ResultRefused(submitted=sent, stamp=table, code=code, reason=reason)


@record
class UnitHeard(Fact):
    type: Literal["unit_heard"] = "unit_heard"
    load: int
    place: tuple[str, int, int, int]
    digest: str
    slot: tuple[int, str, int] | None  # of the result that stands, if there is one
    version: str  # of that result, if the units hold it
    refused: bool = False

    def apply(self, state: Tournament) -> None:
        units, place = state.bridgemates.units, UnitSlot(*self.place)
        if units is None or units.load.number != self.load:
            return
        units.heard[place] = self.digest
        units.times[place] += 1
        units.overwritten.discard(place)
        units.cleared.discard(place)
        (units.overruled.add if self.refused else units.overruled.discard)(place)
        if self.slot:
            units.versions[Slot(*self.slot)] = self.version
            units.outbox.discard(Slot(*self.slot))


def _is_open(result: Result) -> bool:
    """Whether the board is still to be entered."""
    return result.outcome.status in ("deleted", "late_play")
