"""From who meets whom to who sits where."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from topboard.model.record import record
from topboard.model.sitting import Sitting, TableNumber


@record
class FixedSeat:
    """Where an entrant that cannot move stays. A team keeps its North-South pair there."""

    table: TableNumber
    direction: Literal["NS", "EW"] = "NS"


def meeting(first: Sitting, other_table: int | None) -> list[Sitting]:
    """A meeting's sittings: one for pairs, and for teams, who have another table, its mirror too."""
    if other_table is None:
        return [first]
    first = replace(first, match=first.match or match_label(first.round, first.ns[0], first.ew[0]))
    return [first, replace(first, table=other_table, ns=first.ew, ew=first.ns)]


def match_label(round_number: int, home: str, away: str) -> str:
    return f"{round_number}:{home[:28]}-{away[:28]}"


def next_table(sittings: Iterable[Sitting], section: str = "") -> int:
    return max((sitting.table for sitting in sittings if sitting.section == section), default=0) + 1


def with_fixed_seats(sittings: Sequence[Sitting], seats: Mapping[str, FixedSeat]) -> list[Sitting]:
    """One round's meetings, moved so that these entrants stay put. Whoever had the table takes theirs."""
    placed = list(sittings)
    for who, seat in seats.items():
        own = [s for s in placed if who in (s.ns if s.match else s.entrants)]
        if not own:
            continue
        here = own[0]
        turned = not here.match and (who in here.ns) != (seat.direction == "NS")
        moves = {seat.table: here.table, here.table: seat.table}
        placed = [replace(s, ns=s.ew, ew=s.ns) if turned and s is here else s for s in placed]
        placed = [replace(s, table=moves[s.table]) if s.table in moves else s for s in placed]
    return placed if any(s.match for s in placed) else sorted(placed, key=lambda s: s.table)
