"""Turning the link on, and noting what it is about to send. That comes first, so that a crash only delays it."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Count, record
from topboard.model.sitting import Slot
from topboard.model.units import Load, UnitSitting
from topboard.tournament.bridgemates.layout import Layout, layout_of, load_wanted
from topboard.tournament.results.revision import standing
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units


@record
class UseBridgemates(Command):
    """Let a Bridgemate link work, or stop it. With `reload`, it clears the units and sends them the session again."""

    type: Literal["use_bridgemates"] = "use_bridgemates"
    on: bool = True
    reload: bool = False

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        load, units = load_wanted(state), state.bridgemates.units
        if self.on and load and (self.reload or not (units and units.loaded)):
            _check_playable(layout_of(state, Units(load)))
        pin = state.bridgemates.pin or f"{int(hashlib.sha256(self.id.encode()).hexdigest(), 16) % 10_000:04}"
        return [BridgematesUsed(on=self.on, pin=pin, reload=self.reload)]


@record
class PrepareUnits(Command):
    """For the Bridgemate link: fix the movement and the results that it is to send next.

    If it has started the units, `loaded` is that load's number, and `delivered` the last revision that it has sent.
    """

    type: Literal["prepare_units"] = "prepare_units"
    loaded: Count = 0
    delivered: Count = 0

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if (units := units_wanted(state)) is None:
            return []
        layout, loaded = layout_of(state, units), units.loaded or self.loaded == units.load.number
        if not loaded:
            _check_playable(layout)
        changed = changed_rounds(units, layout)
        sittings = [each for stage in layout.rounds.values() for each in stage]
        forgotten = {each.slot(board) for each in _forgotten(units, changed, sittings) for board in each.boards}
        again = (result.slot for result in standing(state, forgotten))
        return [
            UnitsPrepared(
                load=units.load,
                loaded=loaded,
                delivered=(self.loaded, self.delivered) == (units.load.number, units.revision),
                letters=layout.letters,
                rounds=tuple(UnitRound(number=number, sittings=stage) for number, stage in changed.items()),
                results=tuple(sorted({*unsent(state, units, sittings), *again})),
            )
        ]


@record
class BridgematesUsed(Fact):
    type: Literal["bridgemates_used"] = "bridgemates_used"
    on: bool
    pin: str
    reload: bool

    def apply(self, state: Tournament) -> None:
        used = state.bridgemates
        used.on, used.pin, used.reload = self.on, self.pin, used.reload or self.reload


@record
class UnitRound:
    number: int
    sittings: tuple[UnitSitting, ...] | None  # None if the round is no more


@record
class UnitsPrepared(Fact):
    type: Literal["units_prepared"] = "units_prepared"
    load: Load
    loaded: bool
    delivered: bool  # whether all that was prepared before has been sent
    letters: dict[str, str]
    rounds: tuple[UnitRound, ...]  # those that change
    results: tuple[tuple[int, str, int], ...]

    def apply(self, state: Tournament) -> None:
        used = state.bridgemates
        if used.units is None or used.units.load != self.load:
            used.units, used.reload = Units(self.load), False
        units, changed = used.units, {each.number: each.sittings for each in self.rounds}
        for each in _forgotten(units, changed, list(units.sittings())):
            units.cleared.update(each.unit_slot(board) for board in each.boards if each.slot(board) in units.versions)
            units.overwritten.update(map(each.unit_slot, each.boards))
        rounds = {**{number: tuple(each.values()) for number, each in units.rounds.items()}, **changed}
        units.rounds = {n: _by_table(stage) for n, stage in sorted(rounds.items()) if stage is not None}
        units.loaded, units.letters, units.revision = self.loaded, self.letters, units.revision + 1
        sent = {Slot(*each) for each in self.results}
        units.outbox = sent if self.delivered else units.outbox | sent
        units.versions.update((slot, state.results[slot].version) for slot in sent)
        units.overwritten.update(s.unit_slot(b) for s in units.sittings() for b in s.boards if s.slot(b) in sent)


def units_wanted(state: Tournament) -> Units | None:
    """The units as they are, or empty ones if they are to be cleared."""
    load, units = load_wanted(state), state.bridgemates.units
    if load is None:
        return None
    return units if units and units.load == load else Units(load)


def changed_rounds(units: Units, layout: Layout) -> dict[int, tuple[UnitSitting, ...] | None]:
    changed = {n: stage for n, stage in layout.rounds.items() if units.rounds.get(n) != _by_table(stage)}
    return {**changed, **dict.fromkeys(sorted(units.rounds.keys() - layout.rounds.keys()))}


def unsent(state: Tournament, units: Units, sittings: Sequence[UnitSitting]) -> Iterator[Slot]:
    """Results of which the units hold no version, or an old one. They need no word of one that they never had."""
    for slot in (each.slot(board) for each in sittings for board in each.boards):
        result, held = state.results.get(slot), units.versions.get(slot)
        if result and result.version != held and (held is not None or result.outcome.status != "deleted"):
            yield slot


def _forgotten(
    units: Units, changed: Mapping[int, Sequence[UnitSitting] | None], sittings: Sequence[UnitSitting]
) -> Iterator[UnitSitting]:
    """Those of `sittings` whose results the units drop: at each table, all from the first round that changes."""
    first: dict[tuple[str, int], int] = {}
    for number in sorted(changed):
        before, after = (
            {table: each.shown for table, each in stage.items()}
            for stage in (units.rounds.get(number, {}), _by_table(changed[number] or ()))
        )
        for table, _ in before.items() ^ after.items():
            first.setdefault(table, number)
    return (each for each in sittings if each.round >= first.get((each.letters, each.table), each.round + 1))


def _by_table(stage: Sequence[UnitSitting]) -> dict[tuple[str, int], UnitSitting]:
    return {(each.letters, each.table): each for each in stage}


def _check_playable(layout: Layout) -> None:
    if layout.faults:
        raise RefusalError("not_for_bridgemates", layout.faults[0])
