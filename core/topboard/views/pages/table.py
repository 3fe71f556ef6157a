"""One table's page: all that it needs to play on without a network, and what it has entered."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round
from topboard.views.reveal import table_may_see
from topboard.views.whereabouts import is_left, sittings_of


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    shown = state.part(_Shown)
    if state.form == "teams":  # a round's last result opens the travellers at every table
        complete = {n for n, seated in state.seating.rounds.items() if not seated.missing}
        tables, shown.complete = (tables if complete == shown.complete else None), complete
    fresh, shown.read = state.journal[shown.read :], len(state.journal)
    due = state.seating.tables() if tables is None else dict.fromkeys([*tables, *_tables_left(state, fresh)])
    return {f"table/{table}": _page(state, table) for table in due}


def _tables_left(state: Tournament, fresh: list[Slot]) -> list[str]:
    """The tables whose round these results have ended, or by their removal opened again."""
    shown = state.part(_Shown).left
    now = filter(None, map(state.seating.sitting_for, fresh))
    before = (s for each in now for who in each.entrants for s in sittings_of(state, each.round - 1, who))
    return [s.table_id for s in before if not _is_put_away(state, s) and is_left(state, s) != (_key(s) in shown)]


def _is_put_away(state: Tournament, sitting: Sitting) -> bool:
    """Whether the table itself has finished the sitting, or gone on to a later round."""
    if sitting.round < state.tables.latest_round.get(sitting.table_id, 0):
        return True
    return bool(sitting.slots) and all(slot in state.tables.finished for slot in sitting.slots)


def _is_over(state: Tournament, sitting: Sitting) -> bool:
    if _is_put_away(state, sitting):
        return True
    left, shown = is_left(state, sitting), state.part(_Shown).left
    (shown.add if left else shown.discard)(_key(sitting))
    return left


def _key(sitting: Sitting) -> tuple[int, str, int]:
    return sitting.round, sitting.table_id, sitting.segment


def _page(state: Tournament, table: str) -> dict[str, Any]:
    here = [(seated, sitting) for seated in state.seating.rounds.values() for sitting in seated.tables.get(table, ())]
    entrants = (state.entrants[who] for _, sitting in here for who in sitting.entrants if who in state.entrants)
    holder = state.tables.holder(table)
    return {
        "table": table,
        "holder": holder and {"device": holder.device, "turn": holder.turn},
        "call": _call(state, table),
        "entrants": {
            who.id: {"team": who.team, "players": [{"name": p.name, "member": p.member} for p in who.players]}
            for who in entrants
        },
        "sittings": [_sitting(state, table, seated, sitting) for seated, sitting in here],
    }


def _call(state: Tournament, table: str) -> dict[str, Any] | None:
    calls = state.calls
    call = calls.waiting.get(table) or calls.answered.get(table)
    return {"call": call.call, "answered": table not in calls.waiting, "at": call.at} if call else None


def _sitting(state: Tournament, table: str, seated: Round, sitting: Sitting) -> dict[str, Any]:
    """Outcomes of finished sittings are left out: the pair now at the table may have those boards to come."""
    latest, finished = state.tables.latest_round.get(table, 0), _is_over(state, sitting)
    boards: list[dict[str, Any]] = []
    for slot in sitting.slots:
        boards.append({"board": slot.board})
        if result := state.results.get(slot):
            boards[-1].update(version=result.version, status=result.outcome.status, by=result.by)
            if sitting.round == latest and not finished and slot not in state.tables.finished:
                boards[-1].update(outcome=to_plain(result.outcome), traveller=table_may_see(state, slot))
    return {
        "round": sitting.round,
        "session": sitting.session,
        "segment": sitting.segment,
        "draw": seated.draw,
        "ns": sitting.ns,
        "ew": sitting.ew,
        "boards": boards,
        "finished": finished,
        "line_ups": _line_ups(state, table, sitting) if state.form == "teams" else {},
        "next": _next_seats(state, sitting) if sitting.round >= latest else [],
    }


def _line_ups(state: Tournament, table: str, sitting: Sitting) -> dict[str, Any]:
    given = state.match_book.line_ups
    keys = {team: (sitting.round, table, sitting.segment, team) for team in sitting.entrants}
    return {team: given[key].players for team, key in keys.items() if key in given and given[key].players}


def _next_seats(state: Tournament, sitting: Sitting) -> list[dict[str, Any]]:
    """Where each entrant plays next: later in this round, or in the next. A team goes to two tables."""
    found = []
    for who in sitting.entrants:
        later = [s for s in sittings_of(state, sitting.round, who) if s.segment > sitting.segment]
        later = later or sittings_of(state, sitting.round + 1, who)
        first = min((s.segment for s in later), default=0)
        found += [
            {"entrant": who, "round": s.round, "table": s.table_id, "seat": _seat(s, who)}
            for s in later
            if s.segment == first
        ]
    return found


def _seat(sitting: Sitting, who: str) -> str | None:
    """`NS` or `EW`; one seat for an individual; None for a sit-out."""
    if sitting.sit_out:
        return None
    direction, side = ("NS", sitting.ns) if who in sitting.ns else ("EW", sitting.ew)
    return direction[side.index(who)] if len(side) == 2 else direction


@dataclass(slots=True)
class _Shown:
    complete: set[int] = field(default_factory=set)  # rounds
    left: set[tuple[int, str, int]] = field(default_factory=set)  # sittings
    read: int = 0  # of the journal
