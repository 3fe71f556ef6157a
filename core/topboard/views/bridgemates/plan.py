"""What the units are to hold. It has cards and scores that are not open yet, since Bridgemate's software needs them."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from topboard.bridge.board import Seat
from topboard.model.deal import Deal
from topboard.model.entrant import Player
from topboard.model.member import has_number
from topboard.model.record import record
from topboard.model.reveal import TableMoment
from topboard.model.units import Load, UnitResult, UnitSeat, UnitSitting
from topboard.tournament.bridgemates.layout import layout_of
from topboard.tournament.bridgemates.nearest import on_units
from topboard.tournament.bridgemates.outgoing import changed_rounds, units_wanted, unsent
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units
from topboard.views.event import planned_rounds
from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import LIVE
from topboard.views.policy import ranking_rule

SEATS_OF: dict[str, tuple[Seat, Seat]] = {"NS": ("N", "S"), "EW": ("E", "W")}


@record
class UnitSettings:
    travellers: TableMoment
    hands: bool  # straight after the board, which is the only moment that units know
    ranking: bool
    pin: str


@record
class UnitSession:
    """As `prepare_units` last fixed it."""

    guid: str
    name: str
    date: str
    load: Load
    loaded: bool
    revision: int
    heard: int  # how many results have come in; it falls only if the log loses its tail
    sections: list[str]  # the letters of all that the units have had
    sittings: list[UnitSitting]
    more_rounds: bool  # are still to be drawn
    seats: list[UnitSeat]
    deals: list[Deal]
    settings: UnitSettings
    results: list[UnitResult]  # to be sent
    calling: list[tuple[str, int]]  # the letters and the number of each table that waits for the director


@record
class UnitPlan:
    edition: str
    on: bool
    final: bool
    seated: bool
    due: bool  # whether `prepare_units` would find something new
    reload: bool  # whether that would be to clear the units
    faults: list[str]
    session: UnitSession | None


def unit_plan(indexes: Indexes, tournament: str, unless: str = "") -> UnitPlan | None:
    """None if its edition would be `unless`."""
    state, used = indexes.state, indexes.state.bridgemates
    edition = f"{indexes.revision}/{next(reversed(state.verdicts), '')}"
    if edition == unless:
        return None
    wanted, faults, due = units_wanted(state), [], False
    if wanted:
        layout = layout_of(state, wanted)
        faults, results = layout.faults, unsent(state, wanted, list(wanted.sittings()))
        due = wanted is not used.units or bool(changed_rounds(wanted, layout)) or any(results)
    return UnitPlan(
        edition=edition,
        on=used.on,
        final=state.final,
        seated=wanted is not None,
        due=due,
        reload=wanted is not None and wanted is not used.units,
        faults=faults,
        session=_session(indexes, used.units, tournament) if used.units else None,
    )


def players_in(state: Tournament, units: Units, sitting: UnitSitting, who: str) -> list[Player]:
    """Units keep a pair's names for the whole session, so a substitute shows while that round is played."""
    number = sitting.event_round if state.form == "individual" else max(sitting.event_round, state.round_in_play)
    return list(state.entrants[who].in_round(units.load.session, number).players) if who in state.entrants else []


def _session(indexes: Indexes, units: Units, tournament: str) -> UnitSession:
    state, load, sittings = indexes.state, units.load, list(units.sittings())
    settings = _settings(state, load)
    slots = ((each, each.slot(board)) for each in sittings for board in each.boards)
    boards = sorted({board for each in sittings for board in each.boards})
    deals = (state.deals.get(load.session, n) for n in boards if (load.session, n) not in indexes.progress.redealt)
    # A playing director would see them in Bridgemate's software.
    gives_deals = settings.hands or state.reveal.playing_director is None
    return UnitSession(
        # Not random: a log that has lost its tail must come to the same one, or the units would be cleared again.
        guid=hashlib.sha256(f"{tournament}/{state.created_at}/{load.number}".encode()).hexdigest()[:32].upper(),
        name=state.name,
        date=state.date_of(load.session),
        load=load,
        loaded=units.loaded,
        revision=units.revision,
        heard=units.times.total(),
        sections=sorted(units.letters.values()),
        sittings=sittings,
        more_rounds=planned_rounds(state) > state.seating.last_round or state.knockout is not None,
        seats=list(_seats(state, units)),
        deals=[replace(each, analysis=None) for each in deals if each and gives_deals],
        settings=settings,
        results=[on_units(state.results[s], each) for each, s in slots if s in units.outbox and s in state.results],
        calling=sorted({(each.letters, each.table) for each in sittings if each.table_id in state.calls.waiting}),
    )


def _settings(state: Tournament, load: Load) -> UnitSettings:
    """Where units cannot wait as long as the reveal rules ask, they show nothing."""
    travellers = "never" if state.matches_are_secret else state.reveal.travellers
    # Bridgemate's software makes its own ranking, from this session's boards alone.
    is_whole = len(state.seating.sessions()) <= 1 and not any(each.carry_over for each in state.entrants.values())
    is_alike = load.method == state.rules.method and state.form != "teams" and not state.rules.matches.pairs_by_vp
    return UnitSettings(
        travellers=travellers,
        hands=travellers == "at_once" and state.reveal.hands == "at_once",
        ranking=ranking_rule(state, "table") == LIVE and is_whole and is_alike,
        pin=state.bridgemates.pin,
    )


def _seats(state: Tournament, units: Units) -> Iterator[UnitSeat]:
    """From the first round the units follow a pair by its number. Individuals are named round by round."""
    for each in units.sittings():
        if each.round == 1 or units.load.form == "individual":
            for direction, side in (("NS", each.ns), ("EW", each.ew)):
                for seat, player in zip(SEATS_OF[direction], _sitters(state, units, each, side), strict=False):
                    member = player.member if has_number(player.member) and not player.private else ""
                    if player.name or member:
                        place = UnitSeat(letters=each.letters, table=each.table, round=each.round, seat=seat)
                        yield replace(place, name=player.shown, member=member)


def _sitters(state: Tournament, units: Units, sitting: UnitSitting, side: tuple[str, ...]) -> list[Player]:
    known = [state.entrants[who] for who in side if who in state.entrants]
    if units.load.form == "teams":  # line-ups change from round to round, and the team's name is always right
        return [Player(name=team.team or ", ".join(team.names)) for team in known for _ in range(2)]
    if units.load.form == "pairs":
        return [player for pair in known for player in players_in(state, units, sitting, pair.id)]
    named = ((who, players_in(state, units, sitting, who)) for who in side)
    return [players[0] if players and players[0].name else Player(name=who) for who, players in named]
