"""The commands that follow from what a link has polled. It may bring the same batch again, or with more at its end."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple, TypeVar

from annotated_types import Len

from topboard.log.protocol import Command
from topboard.model.entrant import Player
from topboard.model.member import Member, has_number, member_key
from topboard.model.record import Count, record
from topboard.model.rules import MOST_PLAYERS
from topboard.model.units import UnitCall, UnitResult, UnitSeat
from topboard.tournament.bridgemates.incoming import EnterFromUnit
from topboard.tournament.field.entrants import GiveNames
from topboard.tournament.room.calls import CallDirector, CancelCall
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units
from topboard.views.bridgemates.plan import players_in

T = TypeVar("T")

MAX_ITEMS = 50_000
_PREFIX = "unit-"


@record
class UnitBatch:
    """In the order of the Data Connector's queue."""

    load: Count
    position: int = 0  # of its last item there
    everything: bool = False  # whether it holds all that the queue ever had, and not only what is still to be accepted
    results: Annotated[tuple[UnitResult, ...], Len(0, MAX_ITEMS)] = ()
    seats: Annotated[tuple[UnitSeat, ...], Len(0, MAX_ITEMS)] = ()
    calls: Annotated[tuple[UnitCall, ...], Len(0, MAX_ITEMS)] = ()


class FromTable(NamedTuple):
    table: str
    generation: int
    command: Command


def new_results(units: Units, batch: UnitBatch) -> list[EnterFromUnit]:
    """Items have no ids, so a board's last entry is compared with the one that was heard before."""
    commands = []
    for each in last_of_each(batch.results, lambda result: result.slot):
        entered_again = each.slot in units.overwritten and not batch.everything
        if units.heard.get(each.slot) != each.digest or entered_again:
            name = _command_id(batch.load, tuple(each.slot), each.digest, units.times[each.slot])
            commands.append(EnterFromUnit(id=name, load=batch.load, result=each))
    return commands


def naming(
    state: Tournament, units: Units, batch: UnitBatch, seat: UnitSeat, member: Member | None
) -> FromTable | None:
    """`member` is the one whose number was entered. Old entries fill only seats that have no name."""
    sitting = units.rounds.get(seat.round, {}).get((seat.letters, seat.table))
    if sitting is None or not (side := sitting.ns if seat.seat in "NS" else sitting.ew):
        return None
    second = seat.seat in "SW"
    who, place = (side[-1 if second else 0], 0) if state.form == "individual" else (side[0], int(second))
    given = Player(name=member.name, member=member.member) if member else Player(name=seat.name, member=seat.member)
    players = players_in(state, units, sitting, who)
    known = next((at for at, each in enumerate(players) if _is_same(given, each)), None)
    if state.form == "teams":
        if known is not None or not has_number(given.member):
            return None
        place = next((at for at, each in enumerate(players) if not (each.name or each.member)), len(players))
    players += [Player()] * (place + 1 - len(players))
    is_taken = batch.everything and bool(players[place].name or players[place].member)
    is_stand_in = state.form == "individual" and given == Player(name=who)  # as an unnamed player is sent
    if known == place or is_taken or is_stand_in or len(players) > MOST_PLAYERS[state.form]:
        return None
    if known is None:
        same_name = given.name and given.name == players[place].name
        players[place] = replace(players[place], member=given.member) if same_name else given
    else:
        players[known], players[place] = players[place], players[known]
    name = _command_id(batch.load, batch.position, seat)
    return _from(state, sitting.table_id, GiveNames(id=name, entrant=who, players=tuple(players)))


def calling(state: Tournament, units: Units, batch: UnitBatch, call: UnitCall) -> FromTable | None:
    table = next((s.table_id for s in units.sittings() if (s.letters, s.table) == (call.letters, call.table)), None)
    if table is None:
        return None
    name, waiting = _command_id(batch.load, batch.position, call), state.calls.waiting.get(table)
    if call.waiting:
        return _from(state, table, CallDirector(id=name))
    if waiting and waiting.call.startswith(_PREFIX):
        return _from(state, table, CancelCall(id=name, call=waiting.call))
    return None


def last_of_each(items: Iterable[T], key: Callable[[T], object]) -> list[T]:
    """In the order of those last ones."""
    found: dict[object, T] = {}
    for each in items:
        found.pop(key(each), None)
        found[key(each)] = each
    return list(found.values())


def _is_same(given: Player, player: Player) -> bool:
    if has_number(given.member):
        return has_number(player.member) and member_key(given.member) == member_key(player.member)
    return given.name.split() in (player.name.split(), player.shown.split())


def _from(state: Tournament, table: str, command: Command) -> FromTable:
    return FromTable(table, state.tables.generations.get(table, 0), command)


def _command_id(*parts: object) -> str:
    return _PREFIX + hashlib.sha256(repr(parts).encode()).hexdigest()[:20]
