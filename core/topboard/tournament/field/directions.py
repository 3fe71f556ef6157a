"""Two winners: where North-South and East-West are ranked apart, in a session and in the whole event."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from topboard.log.protocol import Fact
from topboard.model.sitting import Sitting
from topboard.movements.plan import Movement
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.state import Tournament

Lines = dict[str, str | None]  # by entrant: the direction that it is ranked with, or None where there is one winner


def lines_by_session(
    state: Tournament, sittings: Iterable[Sitting], movements: Mapping[tuple[int, str], Movement]
) -> dict[int, Lines]:
    """Each follows from that session's own seating and movements, so no later session can change it."""
    sections: dict[tuple[int, str], list[Sitting]] = {}
    for s in sittings:
        sections.setdefault((s.session, s.section), []).append(s)
    sessions: dict[int, Lines] = {}
    for where, seated in sorted(sections.items()):
        # Those who only sit out are kept at a table's North-South side, which says nothing of their line.
        latest_first = sorted(seated, key=lambda s: (not s.sit_out, -s.round))
        lines: Lines = {who: "NS" if who in s.ns else "EW" for s in latest_first for who in s.entrants}
        two = _has_two_winners(state, seated, movements.get(where))
        known = sessions.setdefault(where[0], {})
        playing = {who for s in seated if not s.sit_out for who in s.entrants}
        known.update({who: line if two else None for who, line in lines.items() if who in playing or who not in known})
    return sessions


def fields_set(state: Tournament, sessions: Mapping[int, Lines], seated: Iterable[str]) -> list[Fact]:
    """The whole event has two winners only while every pair keeps its line. Lists of other names are left alone."""
    lines: Lines = {}
    for session in sessions.values():
        if any(lines.setdefault(who, line) != line for who, line in session.items()):
            lines = dict.fromkeys(state.entrants)
            break
    else:
        lines = {who: lines[who] for who in seated}
    changed = []
    for who, line in lines.items():
        entrant = state.entrants[who]
        field = line or entrant.own_field
        if field != entrant.field:
            changed.append(replace(entrant, field=field))
    return [EntrantsSet(entrants=tuple(changed))] if changed else []


def _has_two_winners(state: Tournament, seated: Sequence[Sitting], movement: Movement | None) -> bool:
    played = [s for s in seated if not s.sit_out]
    plan = state.plan
    if state.form != "pairs" or (plan and any(plan.first_round <= s.round <= plan.rounds for s in played)):
        return False
    if movement:
        return movement.two_winners
    # Seated by hand or from a file: those who never sit the same way cannot be compared.
    return len({s.round for s in played}) > 1 and {s.ns for s in played}.isdisjoint(s.ew for s in played)
